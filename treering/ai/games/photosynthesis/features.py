"""The features of a seat's position. Each has a weight in points for each stage of the game."""

from functools import lru_cache
from operator import mul

from msgspec import Struct
from msgspec.structs import astuple

from treering.ai.games.photosynthesis.summary import SeatSummary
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
_USUAL_LIT_ROUNDS = 4


class _Economy(Struct):
    """Light now and to come, and what it can be spent on. Squares and products let a weight bend."""

    constant: float
    waiting: float
    light: float
    light_squared: float
    first_income: float
    second_income: float
    third_income: float
    income: float
    income_squared: float
    income_by_light: float
    income_by_young: float
    income_by_medium: float
    income_by_large: float
    collectable: float
    """The tokens that it can afford to collect on its next turn."""
    last_light: float
    """The points for the light that is left after that, if it is the last turn."""
    growable: float
    """How many medium trees it can afford to grow on its next turn."""
    seed_sun: float
    """How much more often than is usual its seeds would be lit if they grew."""
    small_sun: float
    medium_sun: float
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


def features(summary: SeatSummary, light_scores: bool) -> tuple[float, ...]:
    """The features of a seat that has a turn left, in the order of `NAMES`."""
    turns, light = summary.turns_left, summary.light
    seeds, small, medium, large = map(sum, summary.pieces)
    income = sum(summary.income) / len(summary.income) if turns > 1 else 0
    collected = min(large, light // COLLECT_COST)
    economy = _Economy(
        constant=1,
        waiting=summary.waiting,
        light=light,
        light_squared=light * light,
        first_income=summary.income[0] if turns > 1 else 0,
        second_income=summary.income[1] if turns > 2 else 0,
        third_income=summary.income[2] if turns > 3 else 0,
        income=income,
        income_squared=income * income,
        income_by_light=income * light,
        income_by_young=income * (seeds + small),
        income_by_medium=income * medium,
        income_by_large=income * large,
        collectable=_collection_points(summary.pieces[LARGE], collected, summary.piles) if collected else 0,
        last_light=(light - collected * COLLECT_COST) // LIGHT_PER_POINT * light_scores * (turns == 1),
        growable=min(medium, _large_afforded(light, summary.available[LARGE], summary.in_store[LARGE])),
        seed_sun=summary.lit_if_grown[SEED] - _USUAL_LIT_ROUNDS * seeds if turns > 2 else 0,
        small_sun=summary.lit_if_grown[SMALL] - _USUAL_LIT_ROUNDS * small if turns > 2 else 0,
        medium_sun=summary.lit_if_grown[MEDIUM] - _USUAL_LIT_ROUNDS * medium if turns > 2 else 0,
        room=summary.room,
        inner_room=summary.inner_room,
        blocked=summary.blocked,
    )
    return astuple(economy) + _sizes(summary.pieces, summary.available, summary.in_store, summary.piles)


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
def _collection_points(by_ring: tuple[int, ...], count: int, piles: Piles) -> int:
    """The points for collecting the `count` trees nearest the centre."""
    trees = [leaves for leaves, number in zip(RICHEST_FIRST, by_ring, strict=True) for _ in range(number)]
    left, points = dict(piles), 0
    for leaves in trees[:count]:
        if pile := pile_for(left, leaves):
            points += left[pile][0]
            left[pile] = left[pile][1:]
    return points


@lru_cache(maxsize=1 << 8)
def _large_afforded(light: int, available: int, in_store: int) -> int:
    """How many large trees `light` can grow, with any that must be bought first."""
    prices = [0] * available + list(STORE_PRICES[LARGE][len(STORE_PRICES[LARGE]) - in_store :])
    return sum(sum(prices[:count]) + count * LARGE <= light for count in range(1, len(prices) + 1))
