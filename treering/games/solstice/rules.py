"""The rules of Solstice, put together from the other modules here."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from treering.games.chance import Chance
from treering.games.protocol import Rules
from treering.games.result import Result, ranked
from treering.games.solstice import legality, words
from treering.games.solstice.audit import audit
from treering.games.solstice.decide import deal, decide
from treering.games.solstice.events import (
    AnyEvent,
)
from treering.games.solstice.fold import fold
from treering.games.solstice.moves import AnyMove
from treering.games.solstice.options import Options
from treering.games.solstice.state import State, initial_state
from treering.games.solstice.view import View, sample, view_of
from treering.games.voice import Voice


class Solstice(Rules[Options, State, AnyMove, AnyEvent, View]):
    kind = "solstice"
    title = "Solstice"
    seat_counts = range(2, 5)
    reasons = ("target_reached",)
    ai_names = ("Hedgehog", "Fox", "Owl", "Badger")
    short_options: ClassVar = {"target": 100}
    opponent_type = "treering.ai.games.solstice:OPPONENT"
    checksums = False

    fold = staticmethod(fold)
    audit = staticmethod(audit)
    view = staticmethod(view_of)

    def initial(self) -> State:
        return initial_state(self.seats)

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        return deal(state, chance, self.options, self.first_seat)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal_moves(self, state: State, seat: int) -> list[AnyMove]:
        return legality.legal_moves(state, seat, self.options)

    def refusal(self, state: State, seat: int, move: AnyMove) -> str | None:
        return legality.refusal(state, seat, move, self.options)

    def decide(self, state: State, seat: int, move: AnyMove, chance: Chance) -> Iterator[AnyEvent]:
        return decide(state, seat, move, chance, self.options, self.first_seat)

    def copy(self, state: State) -> State:
        return state.copy()

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(player.score for player in state.players)

    def result(self, state: State) -> Result | None:
        if state.turn is not None or max(self.scores(state)) < self.options.target:
            return None
        return ranked(self.scores(state), "target_reached")

    def sample(self, view: View, seat: int, rng: Random) -> State:
        return sample(view, rng)

    @classmethod
    def tell_rules(cls, voice: Voice) -> str:
        return words.tell_rules(voice)

    def tell_event(self, event: AnyEvent, voice: Voice) -> str:
        return words.tell_event(event, voice)

    def tell_move(self, view: View, seat: int, move: AnyMove, voice: Voice) -> str:
        return words.tell_move(view, move, voice)

    def tell_view(self, view: View, voice: Voice) -> str:
        return words.tell_view(view, self.options.target, voice)
