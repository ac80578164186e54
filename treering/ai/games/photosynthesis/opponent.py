"""The levels for Photosynthesis."""

from random import Random
from typing import Any

from treering.ai.opponent import Opponent
from treering.ai.search import Playout
from treering.ai.sight import Sight
from treering.games.photosynthesis.board import LEAVES
from treering.games.photosynthesis.events import AnyEvent
from treering.games.photosynthesis.moves import AnyMove, Buy, Collect, EndTurn, Grow, Place, Plant
from treering.games.photosynthesis.pieces import HEIGHT, LARGE, SEED
from treering.games.photosynthesis.state import State
from treering.games.photosynthesis.view import View, state_of
from treering.games.protocol import Rules

ForestSight = Sight[View, AnyMove, AnyEvent]


def appeal(state: State, seat: int, move: AnyMove, rounds_left: int) -> float:
    """How good a move looks at a glance. Ending the turn is 0."""
    player = state.players[seat]
    match move:
        case Collect():
            return 9 + LEAVES[move.cell] if rounds_left < 6 or not player.in_store[LARGE] else -1
        case Grow():
            height = state.height_at(move.cell) or SEED
            return 4 + height + LEAVES[move.cell] / 4 if rounds_left >= LARGE - height else -1
        case Plant():
            has_seed = player.pieces & state.by_height[SEED]
            return LEAVES[move.target] if rounds_left > 4 and not has_seed else -1
        case Buy():
            height = HEIGHT[move.piece]
            has_use = height == SEED or player.pieces & state.by_height[height - 1]
            in_time = rounds_left > LARGE - height
            return 1 + height if has_use and in_time and not player.available[height] else -1
        case Place() | EndTurn():
            return 0


class _ByHabit(Playout[State, AnyMove]):
    def __init__(self, rules: Rules[Any, State, AnyMove, Any, Any]) -> None:
        super().__init__(rules)
        self.rounds = rules.options.revolutions * 6

    def move(self, state: State, seat: int, rng: Random) -> AnyMove:
        left = self.rounds - state.round
        moves = self.rules.legal_moves(state, seat)
        return max(moves, key=lambda move: appeal(state, seat, move, left) + rng.random() / 2)


class Forester(Opponent[State, AnyMove, AnyEvent, View]):
    def easy(self, sight: ForestSight, rng: Random) -> AnyMove:
        return rng.choice(sight.legal_moves) if rng.random() < 0.3 else self.medium(sight, rng)

    def medium(self, sight: ForestSight, rng: Random) -> AnyMove:
        return self.playout().move(state_of(sight.view), sight.seat, rng)

    def playout(self) -> Playout[State, AnyMove]:
        return _ByHabit(self.rules)
