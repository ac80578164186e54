"""One seat's position, cut down to what its evaluation depends on.

Many positions in a search give the same summary, so its evaluation can be cached.
"""

from functools import lru_cache

from msgspec import Struct

from treering.games.photosynthesis.board import CELLS, DIRECTIONS, LEAVES, REACH, Hexes, cells, hexes
from treering.games.photosynthesis.decide import opener
from treering.games.photosynthesis.light import blocked_by_shade, light_earned, shadows
from treering.games.photosynthesis.pieces import HEIGHTS, MAX_LIGHT, MEDIUM, RICHEST_FIRST, SEED, SMALL
from treering.games.photosynthesis.rules import Photosynthesis
from treering.games.photosynthesis.state import State, shadow_direction

_RINGS = [hexes(cell for cell in CELLS if LEAVES[cell] == leaves) for leaves in RICHEST_FIRST]
_INNER = hexes(cell for cell in CELLS if LEAVES[cell] >= 3)
_SUNS = len(DIRECTIONS)
_EVERY_SUN = sum(1 << sun * len(CELLS) for sun in range(_SUNS))
"""A set of hexes times this is six copies side by side, so that one count covers every direction."""


class SeatSummary(Struct, frozen=True, gc=False):
    turns_left: int
    waiting: bool
    """Whether its turn in this round is still to come."""
    light: int
    """The light that it will have on its next turn, if no tree changes."""
    income: tuple[int, ...]
    """What its trees would earn in each of the six rounds after that turn."""
    pieces: tuple[tuple[int, ...], ...]
    """By height, how many it has on each ring, from the centre outwards."""
    lit_if_grown: tuple[int, ...]
    """By height up to medium, the rounds in six that its pieces would be lit if they grew, summed."""
    available: tuple[int, ...]
    in_store: tuple[int, ...]
    room: int
    """How many empty hexes its trees could plant on."""
    inner_room: bool
    blocked: int
    """How many of its pieces `shade_blocks` would hold back on its next turn."""
    piles: tuple[tuple[int, tuple[int, ...]], ...]


def summarise(rules: Photosynthesis, state: State, mover: int | None) -> list[SeatSummary]:
    """Each seat's summary if `mover` ended its turn here, or before the round's first turn if it is None."""
    seeds, small, medium, large = state.by_height
    trees = small | medium | large
    empty = ~(trees | seeds)
    incomes, lit = _sunlight(small, medium, large, *[player.pieces & trees for player in state.players])
    piles = tuple(state.piles.items())
    number, seats = state.round, rules.seats
    first = opener(number, rules.first_seat, seats)
    last_to_have_moved = -1 if mover is None else (mover - first) % seats
    rounds_left = rules.rounds - number
    shade_blocks = rules.options.shade_blocks != "none"

    found = []
    for seat, player in enumerate(state.players):
        own = player.pieces
        waiting = number > 0 and (seat - first) % seats > last_to_have_moved
        next_round = number + (not waiting)
        income = incomes[seat][next_round % _SUNS]
        pieces, reach = _pieces_and_reach(own & seeds, own & small, own & medium, own & large)
        blocked = 0
        if shade_blocks:
            blocked = blocked_by_shade(state, seat, shadow_direction(next_round), rules.options)
        everywhere = own * _EVERY_SUN
        found.append(
            SeatSummary(
                turns_left=rounds_left + waiting,
                waiting=waiting,
                # The sun comes round again, so the last of the six is also the light of `next_round`.
                light=player.light if waiting else min(player.light + income[-1], MAX_LIGHT),
                income=income,
                pieces=pieces,
                lit_if_grown=(
                    (everywhere & lit[SEED] & seeds * _EVERY_SUN).bit_count(),
                    (everywhere & lit[SMALL]).bit_count(),
                    (everywhere & lit[MEDIUM]).bit_count(),
                ),
                available=tuple(player.available),
                in_store=tuple(player.in_store),
                room=(reach & empty).bit_count(),
                inner_room=reach & empty & _INNER != 0,
                blocked=(blocked & own & ~large).bit_count(),
                piles=piles,
            )
        )
    return found


@lru_cache(maxsize=1 << 12)
def _sunlight(
    small: Hexes, medium: Hexes, large: Hexes, *by_seat: Hexes
) -> tuple[list[list[tuple[int, ...]]], list[int]]:
    """Each seat's six incomes, starting from each direction of the sun; and by height, where a piece would
    be lit once it had grown. Seeds cast no shadow, so they are left out and planting one is no miss."""
    by_height = (0, small, medium, large)
    earned = zip(*[light_earned(by_height, by_seat, direction) for direction in DIRECTIONS], strict=True)
    incomes = [[income[sun:] + income[:sun] for sun in range(_SUNS)] for income in earned]

    lit = [-1, small * _EVERY_SUN, medium * _EVERY_SUN]
    for sun, direction in enumerate(DIRECTIONS):
        shaded = shadows(by_height, direction)
        for height in (SEED, SMALL, MEDIUM):
            lit[height] &= ~(shaded[height + 1] << sun * len(CELLS))
    return incomes, lit


@lru_cache(maxsize=1 << 12)
def _pieces_and_reach(*by_height: Hexes) -> tuple[tuple[tuple[int, ...], ...], Hexes]:
    """One seat's pieces counted by height and ring, and the hexes within reach of its trees."""
    reach = 0
    for height in HEIGHTS:
        for tree in cells(by_height[height]):
            reach |= REACH[height][tree]
    return tuple(map(_by_ring, by_height)), reach


@lru_cache(maxsize=1 << 12)
def _by_ring(pieces: Hexes) -> tuple[int, ...]:
    return tuple([(pieces & ring).bit_count() for ring in _RINGS])
