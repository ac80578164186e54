"""The rules of Mariposas, put together from the other modules here."""

from collections.abc import Iterator
from random import Random

from treering.games.chance import Chance
from treering.games.mariposas import scoring
from treering.games.mariposas.audit import audit
from treering.games.mariposas.decide import seasons, turns
from treering.games.mariposas.events import AnyEvent
from treering.games.mariposas.fold import fold
from treering.games.mariposas.legality import choices
from treering.games.mariposas.legality.refusals import refusal
from treering.games.mariposas.moves import AnyMove
from treering.games.mariposas.options import Options, resolve_options
from treering.games.mariposas.pack.content import content_of
from treering.games.mariposas.pack.format import PACKS
from treering.games.mariposas.state import State, initial_state
from treering.games.mariposas.view import View, sample, view_of
from treering.games.mariposas.words.events import tell_event
from treering.games.mariposas.words.moves import tell_move
from treering.games.mariposas.words.rules import tell_rules
from treering.games.mariposas.words.view import tell_view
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
    opponent_type = "treering.ai.games.mariposas:OPPONENT"
    checksums = False

    resolve_options = staticmethod(resolve_options)
    fold = staticmethod(fold)
    tell_rules = staticmethod(tell_rules)

    def __init__(self, seats: int, options: Options, first_seat: int = 0) -> None:
        super().__init__(seats, options, first_seat)
        self.content = content_of(PACKS.resolve(options.pack))

    def initial(self) -> State:
        return initial_state(self.content, self.seats, self.first_seat)

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        return seasons.set_up(self.content, state, chance)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn.seat,)

    def legal_moves(self, state: State, seat: int) -> list[AnyMove]:
        return choices.legal_moves(self.content, state, seat)

    def refusal(self, state: State, seat: int, move: AnyMove) -> str | None:
        return refusal(self.content, state, seat, move)

    def decide(self, state: State, seat: int, move: AnyMove, chance: Chance) -> Iterator[AnyEvent]:
        if state.turn is None:
            raise ValueError("nobody is to move")
        return turns.decide(self.content, state, state.turn, move, chance)

    def copy(self, state: State) -> State:
        return state.copy()

    def scores(self, state: State) -> tuple[int, ...]:
        if state.finished:
            return tuple(player.score for player in state.players)
        return tuple(player.score + scoring.tally(self.content, player).points for player in state.players)

    def result(self, state: State) -> Result | None:
        return ranked(self.scores(state), "end_of_autumn") if state.finished else None

    def audit(self, state: State) -> str | None:
        return audit(self.content, state)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(self.content, state, viewer)

    def sample(self, view: View, seat: int, rng: Random) -> State:
        return sample(self.content, view, rng)

    def tell_event(self, event: AnyEvent, voice: Voice) -> str:
        return tell_event(self.content, event, voice)

    def tell_move(self, view: View, seat: int, move: AnyMove, voice: Voice) -> str:
        return tell_move(self.content, view, seat, move, voice)

    def tell_view(self, view: View, voice: Voice) -> str:
        return tell_view(self.content, view, voice)
