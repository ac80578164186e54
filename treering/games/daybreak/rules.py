"""Daybreak behind the game protocol. The round is in `rounds`, and what a move leads to is in `turns`."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from treering.games.chance import Chance
from treering.games.daybreak import climate, legality, rounds, turns
from treering.games.daybreak.audit import audit
from treering.games.daybreak.box import Box
from treering.games.daybreak.display import Display
from treering.games.daybreak.effects import Play
from treering.games.daybreak.events import AnyEvent
from treering.games.daybreak.fold import fold
from treering.games.daybreak.moves import AnyMove
from treering.games.daybreak.names import Ending
from treering.games.daybreak.options import Options, resolve_options
from treering.games.daybreak.pack import PACKS
from treering.games.daybreak.state import State, set_up
from treering.games.daybreak.view import View, state_of
from treering.games.daybreak.words import story, table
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

    options_type = Options
    state_type = State
    view_type = View
    move_types = get_args(AnyMove)
    event_types = get_args(AnyEvent)

    resolve_options = staticmethod(resolve_options)
    to_move = staticmethod(legality.to_move)
    fold = staticmethod(fold)
    tell_rules = staticmethod(table.tell_rules)

    def __init__(self, seats: int, options: Options, first_seat: int = 0) -> None:
        super().__init__(seats, options, first_seat)
        self.box = Box(seats, options)
        self._display = Display(self.box)

    def initial(self) -> State:
        return set_up(self.box)

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        play = Play(self.box, state, chance)
        yield from rounds.set_challenges(play)
        yield from rounds.global_phase(play, self.first_seat)

    def legal_moves(self, state: State, seat: int) -> list[AnyMove]:
        return legality.legal_moves(self.box, state, seat)

    def refusal(self, state: State, seat: int, move: AnyMove) -> str | None:
        return legality.refusal(self.box, state, seat, move)

    def decide(self, state: State, seat: int, move: AnyMove, chance: Chance) -> Iterator[AnyEvent]:
        play = Play(self.box, state, chance)
        return rounds.watched(play, turns.follow(play, seat, move))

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
        return audit(self.box, state)

    def view(self, state: State, viewer: Viewer) -> View:
        return self._display.view(state)

    def sample(self, view: View, seat: int, rng: Random) -> State:
        return state_of(view)

    def tell_event(self, event: AnyEvent, voice: Voice) -> str:
        return story.tell_event(self.box, event, voice)

    def tell_move(self, view: View, seat: int, move: AnyMove, voice: Voice) -> str:
        return table.tell_move(self.box, view, seat, move, voice)

    def tell_view(self, view: View, voice: Voice) -> str:
        return table.tell_view(self.box, view, voice)
