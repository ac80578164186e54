"""How each event changes the state."""

from treering.games.photosynthesis.board import HEX, Cell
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
from treering.games.photosynthesis.pieces import (
    HEIGHT,
    LARGE,
    SEED,
    SMALL,
)
from treering.games.photosynthesis.state import Player, State


def fold(state: State, event: AnyEvent) -> None:
    match event:
        case TurnStarted():
            state.turn = event.seat
        case TurnEnded():
            state.turn = None
            state.used_this_turn = 0
        case PieceBought():
            player = state.players[event.seat]
            player.light -= event.cost
            player.in_store[HEIGHT[event.piece]] -= 1
            player.available[HEIGHT[event.piece]] += 1
        case SeedPlanted():
            player = state.players[event.seat]
            player.light -= event.cost
            _put(state, player, event.target, SEED)
            state.used_this_turn |= HEX[event.source] | HEX[event.target]
        case TreeGrown():
            player = state.players[event.seat]
            player.light -= event.cost
            _lift(state, player, event.cell, HEIGHT[event.piece] - 1, event.returned)
            _put(state, player, event.cell, HEIGHT[event.piece])
            state.used_this_turn |= HEX[event.cell]
        case RoundStarted():
            state.round = event.round
            for player, gain in zip(state.players, event.light, strict=True):
                player.light += gain
        case TreeCollected():
            player = state.players[event.seat]
            player.light -= event.cost
            _lift(state, player, event.cell, LARGE, event.returned)
            state.used_this_turn |= HEX[event.cell]
            if event.pile is not None:
                state.piles[event.pile] = state.piles[event.pile][1:]
                player.tokens += (event.points,)
        case TreePlaced():
            _put(state, state.players[event.seat], event.cell, SMALL)


def _put(state: State, player: Player, cell: Cell, height: int) -> None:
    player.available[height] -= 1
    player.pieces |= HEX[cell]
    state.by_height[height] |= HEX[cell]


def _lift(state: State, player: Player, cell: Cell, height: int, returned: bool) -> None:
    player.in_store[height] += returned
    player.pieces &= ~HEX[cell]
    state.by_height[height] &= ~HEX[cell]
