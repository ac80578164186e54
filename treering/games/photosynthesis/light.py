"""Shadows, and the light that trees earn."""

from treering.games.photosynthesis.board import SHADOW, Cell, Hexes, cells
from treering.games.photosynthesis.options import Options
from treering.games.photosynthesis.pieces import LARGE, MEDIUM, SEED, SMALL
from treering.games.photosynthesis.state import State, shadow_direction

EVERY_TREE: Hexes = -1


def shadows(state: State, direction: Cell, casters: Hexes = EVERY_TREE) -> list[Hexes]:
    """By height, the hexes in the shadow of a tree at least that high. A tree in shadow still casts one."""
    darkened = [0, 0, 0, 0]
    shade = 0
    for height in (LARGE, MEDIUM, SMALL):
        cast_from = SHADOW[direction][height]
        for tree in cells(state.by_height[height] & casters):
            shade |= cast_from[tree]
        darkened[height] = shade
    darkened[SEED] = shade
    return darkened


def light_earned(state: State, direction: Cell) -> list[int]:
    """What each seat's trees earn: their heights, unless in the shadow of a tree at least as high."""
    darkened = shadows(state, direction)
    small = state.by_height[SMALL] & ~darkened[SMALL]
    medium = state.by_height[MEDIUM] & ~darkened[MEDIUM]
    large = state.by_height[LARGE] & ~darkened[LARGE]
    return [
        SMALL * (player.pieces & small).bit_count()
        + MEDIUM * (player.pieces & medium).bit_count()
        + LARGE * (player.pieces & large).bit_count()
        for player in state.players
    ]


def blocked_by_shade(state: State, seat: int, options: Options) -> Hexes:
    """Where a piece of `seat` can neither grow nor be planted from, as the board stands now."""
    if options.shade_blocks == "none":
        return 0
    direction = shadow_direction(state.round)
    if options.shade_blocks == "opponents":
        return shadows(state, direction, casters=~state.players[seat].pieces)[SEED]
    darkened = shadows(state, direction)
    return sum(pieces & shade for pieces, shade in zip(state.by_height, darkened, strict=True))
