"""Building a turn step by step. A step is a move, or a purchase together with a move that it allows."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct

from treering.ai.games.photosynthesis.evaluation import Evaluator, lead_of
from treering.games.chance import Chance
from treering.games.photosynthesis.moves import AnyMove, Buy, EndTurn, Plant
from treering.games.photosynthesis.pieces import HEIGHT
from treering.games.photosynthesis.state import State

END_TURN = EndTurn()
_NO_CHANCE = Chance(0)
_SET_UP_NOISE = 4.0
_NOISE = 0.2


class Turn(Struct):
    """A turn so far, judged as if it ended here."""

    seat: int
    moves: tuple[AnyMove, ...]
    state: State
    points: list[float]
    lead: float

    @property
    def first_move(self) -> AnyMove:
        return self.moves[0] if self.moves else END_TURN

    @property
    def is_over(self) -> bool:
        """A set-up tree ends the turn by itself."""
        return bool(self.moves) and self.moves[-1].ends_turn


def noise(state: State, rng: Random) -> float:
    """A few points to add to a choice, or the same opponents would always play the same game."""
    return rng.random() * (_NOISE if state.round else _SET_UP_NOISE)


class TurnBuilder:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator, self.rules = evaluator, evaluator.rules

    def begin(self, state: State, seat: int) -> Turn:
        points = self.evaluator.points(state, seat)
        return Turn(seat, (), state, points, lead_of(seat, points))

    def steps(self, turn: Turn, *, every_source: bool = False) -> Iterator[Turn]:
        """The turn with each further step. Unless asked, a hex is planted only from the lowest tree."""
        if turn.is_over:
            return
        moves = self.rules.legal_moves(turn.state, turn.seat)
        available = turn.state.players[turn.seat].available
        for move in moves if every_source else _one_source_each(moves):
            if type(move) is EndTurn:
                continue
            after = self.then(turn, move)
            yield after
            if type(move) is Buy and not available[HEIGHT[move.piece]]:
                before = set(moves)
                allowed = [use for use in self.rules.legal_moves(after.state, turn.seat) if use not in before]
                yield from (self.then(after, use) for use in _one_source_each(allowed))

    def then(self, turn: Turn, move: AnyMove) -> Turn:
        state, seat = turn.state.copy(), turn.seat
        self.rules.play(state, seat, move, _NO_CHANCE)
        points = self.evaluator.points(state, seat if state.round == turn.state.round else None)
        return Turn(seat, (*turn.moves, move), state, points, lead_of(seat, points))

    def improved(self, turn: Turn) -> Turn | None:
        """The turn with the step that gains most, if any gains."""
        best = max(self.steps(turn), key=lambda step: step.lead, default=None)
        must_place = turn.state.round == 0
        return best if best and (best.lead > turn.lead or must_place) else None

    def following(self, turn: Turn) -> Turn | None:
        """End the turn and begin the next, unless the game is over."""
        state = turn.state.copy()
        if not turn.is_over:
            self.rules.play(state, turn.seat, END_TURN, _NO_CHANCE)
        return None if state.turn is None else self.begin(state, state.turn)


def _one_source_each(moves: list[AnyMove]) -> Iterator[AnyMove]:
    planted = set()
    for move in moves:
        if type(move) is not Plant:
            yield move
        elif move.target not in planted:
            planted.add(move.target)
            yield move
