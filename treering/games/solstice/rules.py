"""Solstice: the deal, what each move and card leads to, and the score."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar, get_args

from treering.games.chance import Chance
from treering.games.protocol import Rules
from treering.games.result import Result, ranked
from treering.games.solstice import legality, words
from treering.games.solstice.audit import audit
from treering.games.solstice.cards import CAUGHT_DRAWS, HAND_SIZE, PENALTY, SEASON, SYMBOL, worth
from treering.games.solstice.events import (
    AnyEvent,
    CardKept,
    CardPlayed,
    CardsDrawn,
    CardTurned,
    DealEnded,
    DealStarted,
    DirectionChanged,
    DrawReason,
    PenaltyStacked,
    PileRefilled,
    SeasonChosen,
    SeatCaught,
    SolsticeCalled,
    TurnMissed,
    TurnPassed,
    TurnStarted,
)
from treering.games.solstice.moves import AnyMove, Call, Catch, ChooseSeason, Draw, Keep, Play
from treering.games.solstice.options import Options
from treering.games.solstice.state import State, before_the_deal, fold
from treering.games.solstice.view import View, sample, view_of
from treering.games.voice import Voice


class Solstice(Rules[Options, State, AnyMove, AnyEvent, View]):
    kind = "solstice"
    title = "Solstice"
    seat_counts = range(2, 5)
    reasons = ("target_reached",)
    ai_names = ("Hedgehog", "Fox", "Owl", "Badger")
    short_options: ClassVar = {"target": 100}

    options_type = Options
    state_type = State
    view_type = View
    move_types = get_args(AnyMove)
    event_types = get_args(AnyEvent)

    fold = staticmethod(fold)
    audit = staticmethod(audit)
    view = staticmethod(view_of)

    def initial(self) -> State:
        return before_the_deal(self.seats)

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        return self._deal(state, chance)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal_moves(self, state: State, seat: int) -> list[AnyMove]:
        return legality.legal_moves(state, seat, self.options)

    def refusal(self, state: State, seat: int, move: AnyMove) -> str | None:
        return legality.refusal(state, seat, move, self.options)

    def decide(self, state: State, seat: int, move: AnyMove, chance: Chance) -> Iterator[AnyEvent]:
        match move:
            case Play():
                return self._play_card(state, seat, move, chance)
            case Draw():
                return _draw_on_turn(state, seat, chance)
            case Keep():
                return iter([CardKept(seat), TurnStarted(state.after(seat))])
            case Call():
                return iter([SolsticeCalled(seat)])
            case Catch():
                return _catch(state, seat, move.target, chance)
            case ChooseSeason():
                return iter([SeasonChosen(seat, move.season)])

    def _deal(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        opener = (self.first_seat + state.deal) % self.seats
        yield DealStarted(state.deal + 1, opener)
        for seat in range(self.seats):
            yield from _draw(state, seat, HAND_SIZE, "deal", chance)

        # A turned storm would go back for another card, which comes to the same as never turning one.
        card = chance.pick([card for card in state.draw_pile if card != "storm"])
        yield CardTurned(card)
        match SYMBOL[card]:
            case "sleep" | "shower":
                yield from _draw(state, opener, PENALTY[card], "penalty", chance)
                yield from _miss_turn(state, opener)
            case "whirlwind":
                yield DirectionChanged(-1)
                yield TurnStarted(state.after(opener))
            case _:
                yield TurnStarted(opener)

    def _play_card(self, state: State, seat: int, move: Play, chance: Chance) -> Iterator[AnyEvent]:
        player, card = state.players[seat], move.card
        season = move.season or SEASON[card]
        assert season, "a wild card is refused unless it names a season"
        forgot = len(player.hand) == 2 and not player.called and not self.options.auto_call
        yield CardPlayed(seat, card, season, forgot)

        following = state.after(seat)
        total = state.pending_draw + PENALTY[card]
        if not player.hand:
            yield from _draw(state, following, total, "penalty", chance)
            yield from self._score(state, seat, chance)
        elif total and self.options.stacking:
            yield PenaltyStacked(following, total)
            yield TurnStarted(following)
        elif total or SYMBOL[card] == "sleep":
            yield from _draw(state, following, total, "penalty", chance)
            yield from _miss_turn(state, following)
        elif SYMBOL[card] == "whirlwind":
            yield DirectionChanged(-1 if state.direction == 1 else 1)
            yield TurnStarted(seat if self.seats == 2 else state.after(seat))
        else:
            yield TurnStarted(following)

    def _score(self, state: State, seat: int, chance: Chance) -> Iterator[AnyEvent]:
        hand_points = tuple(worth(player.hand) for player in state.players)
        yield DealEnded(seat, sum(hand_points), hand_points)
        if state.players[seat].score < self.options.target:
            yield from self._deal(state, chance)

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


def _draw_on_turn(state: State, seat: int, chance: Chance) -> Iterator[AnyEvent]:
    if state.pending_draw:
        yield from _draw(state, seat, state.pending_draw, "penalty", chance)
        yield from _miss_turn(state, seat)
    elif state.draw_pile or state.discards:
        yield from _draw(state, seat, 1, "turn", chance)
    else:
        yield TurnPassed(seat)
        yield TurnStarted(state.after(seat))


def _catch(state: State, seat: int, target: int, chance: Chance) -> Iterator[AnyEvent]:
    yield SeatCaught(seat, target)
    yield from _draw(state, target, CAUGHT_DRAWS, "caught", chance)


def _draw(state: State, seat: int, count: int, reason: DrawReason, chance: Chance) -> Iterator[AnyEvent]:
    """Draw `count` cards, refilling the pile if it runs out, or as many as there are."""
    while count and (state.draw_pile or state.discards):
        if not state.draw_pile:
            yield PileRefilled(seat, len(state.discards))
        cards = chance.draw(state.draw_pile, count)
        yield CardsDrawn(seat, len(cards), cards, reason)
        count -= len(cards)


def _miss_turn(state: State, seat: int) -> tuple[AnyEvent, ...]:
    return TurnMissed(seat), TurnStarted(state.after(seat))
