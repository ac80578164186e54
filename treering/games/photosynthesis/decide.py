"""The events that each move leads to, and the order of play."""

from collections.abc import Iterator

from treering.games.photosynthesis.board import LEAVES
from treering.games.photosynthesis.events import (
    AnyEvent,
    PieceBought,
    RoundStarted,
    SeedPlanted,
    TreeCollected,
    TreeGrown,
    TreePlaced,
    TurnEnded,
    TurnStarted,
)
from treering.games.photosynthesis.light import light_earned
from treering.games.photosynthesis.moves import AnyMove, Buy, Collect, EndTurn, Grow, Place, Plant
from treering.games.photosynthesis.pieces import (
    COLLECT_COST,
    HEIGHT,
    LARGE,
    MAX_LIGHT,
    PIECES,
    PLANT_COST,
    SEED,
    SET_UP_TREES,
    pile_for,
)
from treering.games.photosynthesis.state import State, shadow_direction


def decide(state: State, seat: int, move: AnyMove, first_seat: int, rounds: int) -> Iterator[AnyEvent]:
    player, seats = state.players[seat], len(state.players)
    following = (seat + 1) % seats
    match move:
        case EndTurn():
            yield TurnEnded(seat)
            if following != opener(state.round, first_seat, seats):
                yield TurnStarted(following)
            elif state.round < rounds:
                yield from _next_round(state, first_seat)
        case Buy():
            yield PieceBought(seat, move.piece, player.price(HEIGHT[move.piece]) or 0)
        case Plant():
            yield SeedPlanted(seat, move.source, move.target, PLANT_COST)
        case Grow():
            height = state.height_at(move.cell) or SEED
            yield TreeGrown(seat, move.cell, PIECES[height + 1], height + 1, player.has_room_for(height))
        case Collect():
            pile = pile_for(state.piles, LEAVES[move.cell])
            points = state.piles[pile][0] if pile else 0
            yield TreeCollected(seat, move.cell, COLLECT_COST, pile, points, player.has_room_for(LARGE))
        case Place():
            yield TreePlaced(seat, move.cell)
            if state.occupied.bit_count() < SET_UP_TREES * seats:
                yield TurnStarted(following)
            else:
                yield from _next_round(state, first_seat)


def _next_round(state: State, first_seat: int) -> Iterator[AnyEvent]:
    number = state.round + 1
    earned = light_earned(state.by_height, [p.pieces for p in state.players], shadow_direction(number))
    gains = [min(light, MAX_LIGHT - p.light) for light, p in zip(earned, state.players, strict=True)]
    yield RoundStarted(number, tuple(gains))
    yield TurnStarted(opener(number, first_seat, len(state.players)))


def opener(round_number: int, first_seat: int, seats: int) -> int:
    """The seat that plays first in a round."""
    return (first_seat + round_number - 1) % seats
