"""Mariposas behind the protocol that every game shares."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import get_args

from treering.games.chance import Chance
from treering.games.mariposas import checks, choices, legality, scoring, seasons, seeing, story, turns, words
from treering.games.mariposas.audit import audit
from treering.games.mariposas.box import box_of
from treering.games.mariposas.events import AnyEvent
from treering.games.mariposas.fold import fold
from treering.games.mariposas.moves import AnyMove
from treering.games.mariposas.pack import PACKS, Options
from treering.games.mariposas.state import State
from treering.games.mariposas.view import View
from treering.games.protocol import Rules
from treering.games.result import Result, ranked
from treering.games.viewer import Viewer
from treering.games.voice import Voice


class Mariposas(Rules[Options, State, AnyMove, AnyEvent, View]):
    kind = "mariposas"
    title = "Mariposas"
    seat_counts = range(2, 6)
    reasons = ("end_of_autumn",)
    ai_names = ("Oyamel", "Zinnia", "Cosmos", "Dahlia", "Salvia")
    packs = PACKS

    options_type = Options
    state_type = State
    view_type = View
    move_types = get_args(AnyMove)
    event_types = get_args(AnyEvent)

    fold = staticmethod(fold)

    def __init__(self, seats: int, options: Options, first_seat: int = 0) -> None:
        super().__init__(seats, options, first_seat)
        self.box = box_of(PACKS.resolve(options.pack))

    @classmethod
    def resolve_options(cls, options: Options, seats: int) -> Options:
        PACKS.check(options.pack, partial(checks.faults, seats=seats))
        return options

    def initial(self) -> State:
        return seasons.empty_table(self.box, self.seats, self.first_seat)

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        return seasons.set_up(self.box, state, chance)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn.seat,)

    def legal_moves(self, state: State, seat: int) -> list[AnyMove]:
        return choices.legal_moves(self.box, state, seat)

    def refusal(self, state: State, seat: int, move: AnyMove) -> str | None:
        return legality.refusal(self.box, state, seat, move)

    def decide(self, state: State, seat: int, move: AnyMove, chance: Chance) -> Iterator[AnyEvent]:
        if state.turn is None:
            raise ValueError("nobody is to move")
        return turns.decide(self.box, state, state.turn, move, chance)

    def copy(self, state: State) -> State:
        return state.copy()

    def scores(self, state: State) -> tuple[int, ...]:
        if state.finished:
            return tuple(player.score for player in state.players)
        return tuple(player.score + scoring.tally(self.box, player).points for player in state.players)

    def result(self, state: State) -> Result | None:
        return ranked(self.scores(state), "end_of_autumn") if state.finished else None

    def audit(self, state: State) -> str | None:
        return audit(self.box, state)

    def view(self, state: State, viewer: Viewer) -> View:
        return seeing.view_of(self.box, state, viewer)

    def sample(self, view: View, seat: int, rng: Random) -> State:
        return seeing.sample(self.box, view, rng)

    @classmethod
    def tell_rules(cls, voice: Voice) -> str:
        return words.tell_rules(voice)

    def tell_event(self, event: AnyEvent, voice: Voice) -> str:
        return story.tell_event(self.box, event, voice)

    def tell_move(self, view: View, seat: int, move: AnyMove, voice: Voice) -> str:
        return words.tell_move(self.box, view, seat, move, voice)

    def tell_view(self, view: View, voice: Voice) -> str:
        return words.tell_view(self.box, view, voice)
