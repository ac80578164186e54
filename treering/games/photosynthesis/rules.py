"""The rules of Photosynthesis, put together from the other modules here."""

from collections.abc import Iterator
from random import Random

from treering.games.chance import Chance
from treering.games.photosynthesis import legality, words
from treering.games.photosynthesis.audit import audit
from treering.games.photosynthesis.board import DIRECTIONS
from treering.games.photosynthesis.decide import decide
from treering.games.photosynthesis.events import (
    AnyEvent,
    TurnStarted,
)
from treering.games.photosynthesis.fold import fold
from treering.games.photosynthesis.moves import AnyMove
from treering.games.photosynthesis.options import Options
from treering.games.photosynthesis.pieces import (
    LIGHT_PER_POINT,
)
from treering.games.photosynthesis.state import State, initial_state
from treering.games.photosynthesis.view import View, state_of, view_of
from treering.games.protocol import Rules
from treering.games.result import Result, ranked
from treering.games.viewer import Viewer
from treering.games.voice import Voice


class Photosynthesis(Rules[Options, State, AnyMove, AnyEvent, View]):
    kind = "photosynthesis"
    title = "Photosynthesis"
    seat_counts = range(2, 5)
    reasons = ("last_round",)
    ai_names = ("Oak", "Birch", "Rowan", "Spruce")
    opponent_type = "treering.ai.games.photosynthesis:OPPONENT"
    checksums = False

    fold = staticmethod(fold)
    audit = staticmethod(audit)

    @property
    def rounds(self) -> int:
        return self.options.revolutions * len(DIRECTIONS)

    def initial(self) -> State:
        return initial_state(self.seats)

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        yield TurnStarted(self.first_seat)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal_moves(self, state: State, seat: int) -> list[AnyMove]:
        return legality.legal_moves(state, seat, self.options)

    def refusal(self, state: State, seat: int, move: AnyMove) -> str | None:
        return legality.refusal(state, seat, move, self.options)

    def decide(self, state: State, seat: int, move: AnyMove, chance: Chance) -> Iterator[AnyEvent]:
        return decide(state, seat, move, self.first_seat, self.rounds)

    def copy(self, state: State) -> State:
        return state.copy()

    def scores(self, state: State) -> tuple[int, ...]:
        if not self.options.light_scores:
            return tuple(sum(player.tokens) for player in state.players)
        return tuple(sum(player.tokens) + player.light // LIGHT_PER_POINT for player in state.players)

    def result(self, state: State) -> Result | None:
        if state.turn is not None or state.round < self.rounds:
            return None
        scores = self.scores(state)
        if self.options.tie_break == "shared":
            return ranked(scores, "last_round")
        pieces = [player.pieces.bit_count() for player in state.players]
        return ranked(scores, "last_round", list(zip(scores, pieces, strict=True)))

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, self.rounds)

    def sample(self, view: View, seat: int, rng: Random) -> State:
        return state_of(view)

    @classmethod
    def tell_rules(cls, voice: Voice) -> str:
        return words.tell_rules(voice)

    def tell_event(self, event: AnyEvent, voice: Voice) -> str:
        return words.tell_event(event, voice)

    def tell_move(self, view: View, seat: int, move: AnyMove, voice: Voice) -> str:
        return words.tell_move(view, seat, move, voice)

    def tell_view(self, view: View, voice: Voice) -> str:
        return words.tell_view(view, voice)
