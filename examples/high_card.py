"""High Card: the smallest game that has chance and a secret. `docs/adding-a-game.md` walks through it."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from treering.sdk import Chance, Event, Meta, Move, PublicEvent, Rules, Struct, Value, Viewer


class Options(Value, frozen=True):
    highest: Annotated[int, Meta(ge=6, le=99, description="The deck runs from 1 to this")] = 10


class Stick(Move, frozen=True):
    """Keep the card."""


class Swap(Move, frozen=True):
    """Throw the card face up, and draw another."""


class CardDealt(Event, frozen=True):
    secret = ("card",)
    chance = ("card",)
    seat: int
    card: int | None


class CardThrown(PublicEvent, frozen=True):
    reveals = True
    seat: int
    card: int


class TurnTaken(PublicEvent, frozen=True):
    seat: int


class CardsShown(PublicEvent, frozen=True):
    reveals = True
    cards: tuple[int | None, ...]


class State(Struct):
    hands: list[int | None]  # By seat. In a view, None for a card that the viewer cannot see.
    thrown: tuple[int, ...] = ()
    turns_taken: int = 0
    shown: bool = False


AnyEvent = CardDealt | CardThrown | TurnTaken | CardsShown


class HighCard(Rules[Options, State, Stick | Swap, AnyEvent, State]):
    """Each seat is dealt a card face down, and may swap it once. The highest card wins."""

    kind = "high_card"
    seat_counts = range(2, 4)
    reasons = ("showdown",)

    def initial(self) -> State:
        return State([None] * self.seats)

    def pile(self, state: State) -> list[int]:
        return [
            card for card in range(1, self.options.highest + 1) if card not in (*state.hands, *state.thrown)
        ]

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        for seat in range(self.seats):
            yield CardDealt(seat, chance.pick(self.pile(state)))

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.shown else ((self.first_seat + state.turns_taken) % self.seats,)

    def legal_moves(self, state: State, seat: int) -> list[Stick | Swap]:
        return [Stick(), Swap()]

    def decide(self, state: State, seat: int, move: Stick | Swap, chance: Chance) -> Iterator[AnyEvent]:
        if isinstance(move, Swap):
            yield CardThrown(seat, state.hands[seat] or 0)
            yield CardDealt(seat, chance.pick(self.pile(state)))
        yield TurnTaken(seat)
        if state.turns_taken == self.seats:
            yield CardsShown(tuple(state.hands))

    def fold(self, state: State, event: AnyEvent) -> None:
        match event:
            case CardDealt():
                state.hands[event.seat] = event.card
            case CardThrown():
                state.hands[event.seat], state.thrown = None, (*state.thrown, event.card)
            case TurnTaken():
                state.turns_taken += 1
            case CardsShown():
                state.shown = True

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(card if card and state.shown else 0 for card in state.hands)

    def view(self, state: State, viewer: Viewer) -> State:
        hands = [card if state.shown or viewer.sees(seat) else None for seat, card in enumerate(state.hands)]
        return State(hands, state.thrown, state.turns_taken, state.shown)

    def sample(self, view: State, seat: int, rng: Random) -> State:
        unseen = rng.sample(self.pile(view), view.hands.count(None))
        return State([card or unseen.pop() for card in view.hands], view.thrown, view.turns_taken, view.shown)
