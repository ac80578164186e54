"""What the other seats' play says about their hands.

Each unseen card gets odds for being each card of the deck, even when it is drawn. Whatever its holder
then does makes some cards less likely. No odds reach zero, since a seat may draw when it could play.
"""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random

from treering.ai.games.solstice.heuristic import KIND
from treering.games.solstice.cards import CARDS, GOES_ON, SEASON, STACKS_ON, WILD, Card, Season, in_order
from treering.games.solstice.events import (
    AnyEvent,
    CardKept,
    CardPlayed,
    CardsDrawn,
    CardTurned,
    DealStarted,
    PenaltyStacked,
    SeasonChosen,
)
from treering.games.solstice.state import State
from treering.games.solstice.view import View, unseen

Odds = dict[Card, float]

# How the odds of a card change when it would have fitted and its holder did something else.
_DREW_INSTEAD = 0.03
_DREW_TO_SAVE_WILD = 0.45
_PLAYED_WILD_INSTEAD = 0.25
_OTHER_NUMBER_PLAYED = 0.63
_OTHER_ACTION_PLAYED = 0.38
# And when it is of the season that its holder followed, or named.
_SEASON_FOLLOWED = 1.25
_SEASON_NAMED = 1.7


def this_deal(events: Sequence[AnyEvent]) -> Sequence[AnyEvent]:
    starts = [index for index, event in enumerate(events) if isinstance(event, DealStarted)]
    return events[starts[-1] :] if starts else events


def lacking(events: Sequence[AnyEvent], seats: int) -> list[Season | None]:
    """By seat, the season on which it last chose to draw, unless it has had to draw more since."""
    lacked: list[Season | None] = [None] * seats
    season = None
    for event in this_deal(events):
        match event:
            case CardTurned():
                season = SEASON[event.card]
            case CardPlayed() | SeasonChosen():
                season = event.season
            case CardsDrawn():
                lacked[event.seat] = season if event.reason == "turn" else None
    return lacked


class Beliefs:
    """The odds of every card held, oldest card first, from the events that a seat recalls."""

    def __init__(self, events: Sequence[AnyEvent], seats: int) -> None:
        self.hands: list[list[Odds]] = [[] for _ in range(seats)]
        self._top: Card | None = None
        self._fitting: frozenset[Card] = frozenset()
        self._facing_total = self._just_drew = False
        for event in this_deal(events):
            self._note(event)

    def _note(self, event: AnyEvent) -> None:
        match event:
            case CardTurned():
                self._show(event.card, SEASON[event.card])
            case SeasonChosen():
                self._show("rainbow", event.season)
            case CardPlayed():
                self._note_play(self.hands[event.seat], event.card, event.season)
                self._show(event.card, event.season)
            case PenaltyStacked():
                self._facing_total = True
            case CardsDrawn():
                self._note_draw(self.hands[event.seat], event)
            case CardKept():
                self._passed_over(self.hands[event.seat][-1:], self._fitting)
                self._just_drew = False

    def _show(self, top: Card, season: Season | None) -> None:
        self._top, self._fitting = top, GOES_ON[top][season] if season else frozenset()
        self._facing_total = self._just_drew = False

    def _note_draw(self, hand: list[Odds], event: CardsDrawn) -> None:
        if event.reason == "turn":
            self._passed_over(hand, self._fitting)
            self._just_drew = True
        elif event.reason == "penalty" and self._facing_total and self._top:
            self._passed_over(hand, STACKS_ON[self._top])
            self._facing_total = False
        hand += [dict.fromkeys(CARDS, 1.0) for _ in range(event.count)]

    def _note_play(self, hand: list[Odds], card: Card, season: Season) -> None:
        if not hand:
            return
        chances = [odds[card] / sum(odds.values()) for odds in hand]
        del hand[-1 if self._just_drew else chances.index(max(chances))]
        if not self._just_drew and not self._facing_total:
            numbers = [other for other in self._fitting if KIND[other] == "number"]
            actions = self._fitting.difference(numbers, WILD)
            _scale(hand, numbers, _PLAYED_WILD_INSTEAD if card in WILD else _OTHER_NUMBER_PLAYED)
            _scale(hand, actions, _PLAYED_WILD_INSTEAD if card in WILD else _OTHER_ACTION_PLAYED)
        if card in WILD or not self._just_drew:
            of_season = [other for other in CARDS if SEASON[other] == season]
            _scale(hand, of_season, _SEASON_NAMED if card in WILD else _SEASON_FOLLOWED)

    @staticmethod
    def _passed_over(hand: list[Odds], fitting: frozenset[Card]) -> None:
        _scale(hand, fitting - WILD, _DREW_INSTEAD)
        _scale(hand, fitting & WILD, _DREW_TO_SAVE_WILD)


def _scale(hand: list[Odds], cards: Iterable[Card], factor: float) -> None:
    for card in cards:
        for odds in hand:
            odds[card] *= factor


class HandSampler:
    """Deals the unseen cards in proportion to the odds in `Beliefs`."""

    _TRIES = 20

    def __init__(self, view: View, beliefs: Beliefs) -> None:
        self.pool = unseen(view)
        self.hidden: dict[int, list[list[float]]] = {}
        """By seat and card held, the running total of its odds over the pool."""
        even = dict.fromkeys(CARDS, 1.0)
        for seat, player in enumerate(view.players):
            if player.hand is None:
                # The events may not reach back to the deal, or may hold a move that was undone.
                hand = ([even] * player.cards + beliefs.hands[seat])[len(beliefs.hands[seat]) :]
                self.hidden[seat] = [list(accumulate(odds[card] for card in self.pool)) for odds in hand]

    def redeal(self, state: State, rng: Random) -> None:
        """Replace the hidden hands and the draw pile, which comes out shuffled."""
        free = set(range(len(self.pool)))
        for seat, hand in self.hidden.items():
            cards = [self.pool[self._take(totals, free, rng)] for totals in hand]
            state.players[seat].hand = in_order(cards)
            if state.drawn and state.turn == seat:
                state.drawn = cards[-1]
        state.draw_pile = [self.pool[place] for place in sorted(free)]
        rng.shuffle(state.draw_pile)

    def _take(self, totals: list[float], free: set[int], rng: Random) -> int:
        for _ in range(self._TRIES):
            if (place := bisect(totals, rng.random() * totals[-1])) in free:
                break
        else:
            place = rng.choice(sorted(free))
        free.remove(place)
        return place
