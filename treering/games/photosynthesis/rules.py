"""Photosynthesis: the order of play, what each move leads to, and the score."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from treering.games.chance import Chance
from treering.games.photosynthesis import legality, words
from treering.games.photosynthesis.audit import audit
from treering.games.photosynthesis.board import DIRECTIONS, LEAVES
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
from treering.games.photosynthesis.options import Options
from treering.games.photosynthesis.pieces import (
    COLLECT_COST,
    HEIGHT,
    LARGE,
    LIGHT_PER_POINT,
    MOST_LIGHT,
    PIECES,
    PLANT_COST,
    SEED,
    SET_UP_TREES,
    pile_for,
)
from treering.games.photosynthesis.state import State, empty_forest, fold, shadow_direction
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

    options_type = Options
    state_type = State
    view_type = View
    move_types = get_args(AnyMove)
    event_types = get_args(AnyEvent)

    fold = staticmethod(fold)
    audit = staticmethod(audit)

    @property
    def rounds(self) -> int:
        return self.options.revolutions * len(DIRECTIONS)

    def opener(self, round_number: int) -> int:
        return (self.first_seat + round_number - 1) % self.seats

    def initial(self) -> State:
        return empty_forest(self.seats)

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        yield TurnStarted(self.first_seat)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal_moves(self, state: State, seat: int) -> list[AnyMove]:
        return legality.legal_moves(state, seat, self.options)

    def refusal(self, state: State, seat: int, move: AnyMove) -> str | None:
        return legality.refusal(state, seat, move, self.options)

    def decide(self, state: State, seat: int, move: AnyMove, chance: Chance) -> Iterator[AnyEvent]:
        player = state.players[seat]
        following = (seat + 1) % self.seats
        match move:
            case EndTurn():
                yield TurnEnded(seat)
                if following != self.opener(state.round):
                    yield TurnStarted(following)
                elif state.round < self.rounds:
                    yield from self._next_round(state)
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
                if state.occupied.bit_count() < SET_UP_TREES * self.seats:
                    yield TurnStarted(following)
                else:
                    yield from self._next_round(state)

    def _next_round(self, state: State) -> Iterator[AnyEvent]:
        number = state.round + 1
        earned = light_earned(state.by_height, [p.pieces for p in state.players], shadow_direction(number))
        gains = [min(light, MOST_LIGHT - p.light) for light, p in zip(earned, state.players, strict=True)]
        yield RoundStarted(number, tuple(gains))
        yield TurnStarted(self.opener(number))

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
