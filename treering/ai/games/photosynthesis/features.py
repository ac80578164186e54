"""What is measured in a holding. Each measure has a weight in points, for each stage of the game."""

from functools import lru_cache
from operator import mul

from msgspec import Struct
from msgspec.structs import astuple

from treering.ai.games.photosynthesis.holding import Holding
from treering.games.photosynthesis.pieces import (
    COLLECT_COST,
    HEIGHTS,
    LARGE,
    LIGHT_PER_POINT,
    MEDIUM,
    PIECES,
    RICHEST_FIRST,
    SEED,
    SMALL,
    STORE_PRICES,
    pile_for,
)

Piles = tuple[tuple[int, tuple[int, ...]], ...]

_PLAIN_TOKEN = 14
_USUAL_SKY = 4


class _Economy(Struct):
    """Light now and to come, and what it can be spent on. Squares and products let a weight bend."""

    constant: float
    waiting: float
    purse: float
    purse_squared: float
    first_income: float
    second_income: float
    third_income: float
    income: float
    income_squared: float
    income_by_purse: float
    income_by_young: float
    income_by_medium: float
    income_by_large: float
    harvest: float
    """The tokens that it can afford to collect on its next turn."""
    last_light: float
    """The points for the light that is left after that, if it is the last turn."""
    ripening: float
    """How many medium trees it can afford to grow on its next turn."""
    seed_sky: float
    """How much more often than is usual its seeds would be lit if they grew."""
    small_sky: float
    medium_sky: float
    room: float
    inner_room: float
    blocked: float


class _Size(Struct):
    """The pieces of one height."""

    standing: float
    standing_squared: float
    leaves: float
    tokens: float
    """How far the tokens now on offer for their hexes are above a plain one."""
    available: float
    any_available: float
    in_store: float
    ready: float
    """How many of the available pieces have a piece to replace."""


NAMES = (
    *_Economy.__struct_fields__,
    *(f"{piece}_{name}" for piece in PIECES for name in _Size.__struct_fields__),
)


def features(holding: Holding, light_scores: bool) -> tuple[float, ...]:
    """The measures of a holding with a turn left, in the order of `NAMES`."""
    turns, purse = holding.turns_left, holding.purse
    seeds, small, medium, large = map(sum, holding.pieces)
    income = sum(holding.income) / len(holding.income) if turns > 1 else 0
    collected = min(large, purse // COLLECT_COST)
    economy = _Economy(
        constant=1,
        waiting=holding.waiting,
        purse=purse,
        purse_squared=purse * purse,
        first_income=holding.income[0] if turns > 1 else 0,
        second_income=holding.income[1] if turns > 2 else 0,
        third_income=holding.income[2] if turns > 3 else 0,
        income=income,
        income_squared=income * income,
        income_by_purse=income * purse,
        income_by_young=income * (seeds + small),
        income_by_medium=income * medium,
        income_by_large=income * large,
        harvest=_harvest(holding.pieces[LARGE], collected, holding.piles) if collected else 0,
        last_light=(purse - collected * COLLECT_COST) // LIGHT_PER_POINT * light_scores * (turns == 1),
        ripening=min(medium, _large_afforded(purse, holding.available[LARGE], holding.in_store[LARGE])),
        seed_sky=holding.open_sky[SEED] - _USUAL_SKY * seeds if turns > 2 else 0,
        small_sky=holding.open_sky[SMALL] - _USUAL_SKY * small if turns > 2 else 0,
        medium_sky=holding.open_sky[MEDIUM] - _USUAL_SKY * medium if turns > 2 else 0,
        room=holding.room,
        inner_room=holding.inner_room,
        blocked=holding.blocked,
    )
    return astuple(economy) + _sizes(holding.pieces, holding.available, holding.in_store, holding.piles)


@lru_cache(maxsize=1 << 12)
def _sizes(
    pieces: tuple[tuple[int, ...], ...], available: tuple[int, ...], in_store: tuple[int, ...], piles: Piles
) -> tuple[float, ...]:
    extra_points = _extra_points(piles)
    measures: tuple[float, ...] = ()
    one_size_down = 0
    for height in HEIGHTS:
        standing = sum(pieces[height])
        size = _Size(
            standing=standing,
            standing_squared=standing * standing,
            leaves=sum(map(mul, pieces[height], RICHEST_FIRST)) - standing,
            tokens=sum(map(mul, pieces[height], extra_points)),
            available=available[height],
            any_available=available[height] > 0,
            in_store=in_store[height],
            ready=min(one_size_down, available[height]),
        )
        measures += astuple(size)
        one_size_down = standing
    return measures


@lru_cache(maxsize=1 << 10)
def _extra_points(piles: Piles) -> tuple[int, ...]:
    left = dict(piles)
    tops = (left[pile][0] if (pile := pile_for(left, leaves)) else 0 for leaves in RICHEST_FIRST)
    return tuple(top - _PLAIN_TOKEN for top in tops)


@lru_cache(maxsize=1 << 12)
def _harvest(by_ring: tuple[int, ...], count: int, piles: Piles) -> int:
    """The points for collecting the `count` trees nearest the centre."""
    trees = [leaves for leaves, number in zip(RICHEST_FIRST, by_ring, strict=True) for _ in range(number)]
    left, points = dict(piles), 0
    for leaves in trees[:count]:
        if pile := pile_for(left, leaves):
            points += left[pile][0]
            left[pile] = left[pile][1:]
    return points


@lru_cache(maxsize=1 << 8)
def _large_afforded(purse: int, available: int, in_store: int) -> int:
    """How many large trees the purse can grow, with any that must be bought first."""
    prices = [0] * available + list(STORE_PRICES[LARGE][len(STORE_PRICES[LARGE]) - in_store :])
    return sum(sum(prices[:count]) + count * LARGE <= purse for count in range(1, len(prices) + 1))
