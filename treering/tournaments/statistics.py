"""Points, and the intervals of win rates."""

import math
from collections.abc import Collection, Sequence
from statistics import NormalDist, fmean
from typing import TypeVar

T = TypeVar("T")

_Z = NormalDist().inv_cdf(0.975)


def points_of(winners: Collection[T]) -> dict[T, float]:
    """Split a game's one point between its winners."""
    return {winner: 1 / len(set(winners)) for winner in winners}


def wilson_interval(wins: float, games: float) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the normal approximation, it holds near 0 and 1."""
    if not games:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def duplicate_interval(deals: Sequence[Sequence[bool]]) -> tuple[float, float]:
    """The 95% interval of a win rate, given the wins in each deal, whose games are not independent.

    It is Wilson's for as many independent games as would tell as much.
    """
    games = sum(map(len, deals))
    rate = sum(map(sum, deals)) / games
    observed = sum((sum(deal) - rate * len(deal)) ** 2 for deal in deals)
    # A few deals say little of how they vary, so a deal at each extreme is assumed besides.
    size = fmean(map(len, deals))
    worth = games * (games * rate * (1 - rate) + size / 2) / (observed + size**2 / 2)
    return wilson_interval(rate * worth, worth)
