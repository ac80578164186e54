"""Shadows, and the light that trees earn."""

from collections.abc import Sequence
from functools import lru_cache

from treering.games.photosynthesis.board import SHADOW, Cell, Hexes, cells
from treering.games.photosynthesis.options import Options
from treering.games.photosynthesis.pieces import LARGE, MEDIUM, SEED, SMALL
from treering.games.photosynthesis.state import State


@lru_cache(maxsize=1 << 12)
def _shadows_of(trees: Hexes, height: int, direction: Cell) -> Hexes:
    shade = 0
    for tree in cells(trees):
        shade |= SHADOW[direction][height][tree]
    return shade


def shadows(by_height: Sequence[Hexes], direction: Cell) -> tuple[Hexes, ...]:
    """By height, the hexes in the shadow of a tree at least that high. A tree in shadow still casts one."""
    large = _shadows_of(by_height[LARGE], LARGE, direction)
    medium = _shadows_of(by_height[MEDIUM], MEDIUM, direction) | large
    small = _shadows_of(by_height[SMALL], SMALL, direction) | medium
    return small, small, medium, large


def light_earned(by_height: Sequence[Hexes], by_seat: Sequence[Hexes], direction: Cell) -> list[int]:
    """What each seat's trees earn: their heights, unless in the shadow of a tree at least as high."""
    shaded = shadows(by_height, direction)
    small = by_height[SMALL] & ~shaded[SMALL]
    medium = by_height[MEDIUM] & ~shaded[MEDIUM]
    large = by_height[LARGE] & ~shaded[LARGE]
    return [
        SMALL * (pieces & small).bit_count()
        + MEDIUM * (pieces & medium).bit_count()
        + LARGE * (pieces & large).bit_count()
        for pieces in by_seat
    ]


def blocked_by_shade(state: State, seat: int, direction: Cell, options: Options) -> Hexes:
    """Where a piece of `seat` can neither grow nor be planted from, as the board stands now."""
    if options.shade_blocks == "none":
        return 0
    if options.shade_blocks == "opponents":
        own = state.players[seat].pieces
        return shadows([pieces & ~own for pieces in state.by_height], direction)[SEED]
    shaded = shadows(state.by_height, direction)
    return sum(pieces & shade for pieces, shade in zip(state.by_height, shaded, strict=True))
