"""The rules of Daybreak, put together from the other modules here."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from treering.games.chance import Chance
from treering.games.daybreak import climate
from treering.games.daybreak.audit import audit
from treering.games.daybreak.decide import rounds, turns
from treering.games.daybreak.decide.effects import Context
from treering.games.daybreak.events import AnyEvent
from treering.games.daybreak.fold import fold
from treering.games.daybreak.legality import choices
from treering.games.daybreak.legality.refusals import refusal
from treering.games.daybreak.moves import AnyMove
from treering.games.daybreak.options import Options, resolve_options
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.format import PACKS
from treering.games.daybreak.state import State, initial_state
from treering.games.daybreak.terms import Ending
from treering.games.daybreak.view.builder import ViewBuilder
from treering.games.daybreak.view.records import View, state_of
from treering.games.daybreak.words.events import tell_event
from treering.games.daybreak.words.moves import tell_move
from treering.games.daybreak.words.rules import tell_rules
from treering.games.daybreak.words.view import tell_view
from treering.games.protocol import Rules
from treering.games.result import Result
from treering.games.viewer import Viewer
from treering.games.voice import Voice


class Daybreak(Rules[Options, State, AnyMove, AnyEvent, View]):
    kind = "daybreak"
    title = "Daybreak"
    seat_counts = range(1, 5)
    reasons = get_args(Ending)
    cooperative = True
    ai_names = ("Aurora", "Zephyr", "Terra", "Marina")
    packs = PACKS
    opponent_type = "treering.ai.games.daybreak:OPPONENT"
    checksums = False

    resolve_options = staticmethod(resolve_options)
    to_move = staticmethod(choices.to_move)
    fold = staticmethod(fold)
    tell_rules = staticmethod(tell_rules)

    def __init__(self, seats: int, options: Options, first_seat: int = 0) -> None:
        super().__init__(seats, options, first_seat)
        self.content = Content(seats, options)
        self._views = ViewBuilder(self.content)

    def initial(self) -> State:
        return initial_state(self.content)

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        context = Context(self.content, state, chance)
        yield from rounds.set_challenges(context)
        yield from rounds.global_phase(context, self.first_seat)

    def legal_moves(self, state: State, seat: int) -> list[AnyMove]:
        return choices.legal_moves(self.content, state, seat)

    def refusal(self, state: State, seat: int, move: AnyMove) -> str | None:
        return refusal(self.content, state, seat, move)

    def decide(self, state: State, seat: int, move: AnyMove, chance: Chance) -> Iterator[AnyEvent]:
        context = Context(self.content, state, chance)
        return rounds.with_triggers(context, turns.decide(context, seat, move))

    def copy(self, state: State) -> State:
        return state.copy()

    def scores(self, state: State) -> tuple[int, ...]:
        """The team's score, the same for each seat: how far net emissions have fallen since the start."""
        return (climate.net_emissions(self.initial()) - climate.net_emissions(state),) * self.seats

    def result(self, state: State) -> Result | None:
        if state.ending is None:
            return None
        winners = tuple(range(self.seats)) if state.ending == "drawdown" else ()
        return Result(self.scores(state), (1,) * self.seats, winners, state.ending)

    def audit(self, state: State) -> str | None:
        return audit(self.content, state)

    def view(self, state: State, viewer: Viewer) -> View:
        return self._views.view(state)

    def sample(self, view: View, seat: int, rng: Random) -> State:
        return state_of(view)

    def tell_event(self, event: AnyEvent, voice: Voice) -> str:
        return tell_event(self.content, event, voice)

    def tell_move(self, view: View, seat: int, move: AnyMove, voice: Voice) -> str:
        return tell_move(self.content, view, seat, move, voice)

    def tell_view(self, view: View, voice: Voice) -> str:
        return tell_view(self.content, view, voice)
