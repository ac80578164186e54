"""High Card: the smallest game that has chance and a secret. `docs/adding-a-game.md` walks through it.

Each seat is dealt one card face down. In turn, each sticks with it, or throws it face up and draws
another. Then all cards are shown, and the highest wins.
"""

from collections.abc import Iterator
from random import Random
from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from treering.games.chance import Chance
from treering.games.protocol import Rules
from treering.games.records import Event, Move, PublicEvent, SeatNumber, Value
from treering.games.result import Result, ranked
from treering.games.viewer import Viewer
from treering.games.voice import Voice


class Options(Value, frozen=True):
    """The variants of High Card."""

    highest: Annotated[int, Meta(ge=6, le=99, description="The deck runs from 1 to this")] = 10


class Stick(Move, frozen=True):
    """Keep the card."""


class Swap(Move, frozen=True):
    """Throw the card face up, and draw another."""


class CardDealt(Event, frozen=True):
    """A seat got a card, face down."""

    secret = ("card",)
    chance = ("card",)

    seat: SeatNumber
    card: int | None


class CardThrown(PublicEvent, frozen=True):
    """A seat threw its card face up."""

    reveals = True

    seat: SeatNumber
    card: int


class TurnTaken(PublicEvent, frozen=True):
    """A seat has the card that it will show."""

    seat: SeatNumber


class CardsShown(PublicEvent, frozen=True):
    """Every seat showed its card."""

    reveals = True

    cards: tuple[int, ...]


class State(Struct):
    pile: list[int]
    hands: dict[int, int]
    thrown: tuple[int, ...] = ()
    turns_taken: int = 0
    shown: bool = False


class View(Value, frozen=True):
    """A game of High Card."""

    hands: Annotated[tuple[int | None, ...], Meta(description="By seat. Null if the viewer cannot see it")]
    thrown: tuple[int, ...]
    turns_taken: int


AnyMove = Stick | Swap
AnyEvent = CardDealt | CardThrown | TurnTaken | CardsShown


class HighCard(Rules[Options, State, AnyMove, AnyEvent, View]):
    kind = "high_card"
    title = "High Card"
    seat_counts = range(2, 4)
    reasons = ("showdown",)

    options_type = Options
    state_type = State
    view_type = View
    move_types = get_args(AnyMove)
    event_types = get_args(AnyEvent)

    def initial(self) -> State:
        return State(list(range(1, self.options.highest + 1)), {})

    def begin(self, state: State, chance: Chance) -> Iterator[AnyEvent]:
        for seat in range(self.seats):
            yield CardDealt(seat, chance.pick(state.pile))

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.shown else ((self.first_seat + state.turns_taken) % self.seats,)

    def legal_moves(self, state: State, seat: int) -> list[AnyMove]:
        return [Stick(), Swap()] if seat in self.to_move(state) else []

    def refusal(self, state: State, seat: int, move: AnyMove) -> str | None:
        return None  # A seat on turn may always do either.

    def decide(self, state: State, seat: int, move: AnyMove, chance: Chance) -> Iterator[AnyEvent]:
        if isinstance(move, Swap):
            yield CardThrown(seat, state.hands[seat])
            yield CardDealt(seat, chance.pick(state.pile))
        yield TurnTaken(seat)
        if state.turns_taken == self.seats:
            yield CardsShown(tuple(state.hands[each] for each in range(self.seats)))

    def fold(self, state: State, event: AnyEvent) -> None:
        match event:
            case CardDealt(card=int(card)):
                state.pile.remove(card)
                state.hands[event.seat] = card
            case CardThrown():
                state.thrown += (state.hands.pop(event.seat),)
            case TurnTaken():
                state.turns_taken += 1
            case CardsShown():
                state.shown = True

    def copy(self, state: State) -> State:
        return replace(state, pile=state.pile[:], hands=dict(state.hands))

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(state.hands[seat] if state.shown else 0 for seat in range(self.seats))

    def result(self, state: State) -> Result | None:
        return ranked(self.scores(state), "showdown") if state.shown else None

    def audit(self, state: State) -> str | None:
        if sorted([*state.pile, *state.hands.values(), *state.thrown]) != self.initial().pile:
            return "the cards on the table are not those of the deck"
        if len(state.hands) != self.seats or len(state.thrown) > state.turns_taken:
            return "a seat has no card, or threw two"
        if state.turns_taken > self.seats or state.shown != (state.turns_taken == self.seats):
            return "the cards are shown once every seat has had its one turn"
        return None

    def view(self, state: State, viewer: Viewer) -> View:
        hands = [state.hands.get(s) if state.shown or viewer.sees(s) else None for s in range(self.seats)]
        return View(tuple(hands), state.thrown, state.turns_taken)

    def sample(self, view: View, seat: int, rng: Random) -> State:
        unseen = [card for card in self.initial().pile if card not in view.hands + view.thrown]
        rng.shuffle(unseen)
        hands = {each: card or unseen.pop() for each, card in enumerate(view.hands)}
        return State(unseen, hands, view.thrown, view.turns_taken, view.turns_taken == self.seats)

    @classmethod
    def tell_rules(cls, voice: Voice) -> str:
        return voice.say(
            "Keep your card or swap it, once. The highest card wins.",
            "Gardez votre carte ou changez-la, une seule fois. La plus haute gagne.",
        )

    def tell_event(self, event: AnyEvent, voice: Voice) -> str:
        if isinstance(event, CardsShown):
            cards = voice.join([str(card) for card in event.cards])
            return voice.say(f"The cards are {cards}.", f"Les cartes sont {cards}.")
        who = voice.name(event.seat)
        match event:
            case CardDealt(card=None):
                return voice.say(f"{who} gets a card.", f"{who} reçoit une carte.")
            case CardDealt():
                return voice.say(f"{who} gets the {event.card}.", f"{who} reçoit le {event.card}.")
            case CardThrown():
                return voice.say(f"{who} throws the {event.card}.", f"{who} jette le {event.card}.")
            case TurnTaken():
                return voice.say(f"{who} is ready.", f"{who} a fini son tour.")

    def tell_move(self, view: View, seat: int, move: AnyMove, voice: Voice) -> str:
        return voice.say("Stick", "Garder") if isinstance(move, Stick) else voice.say("Swap", "Changer")

    def tell_view(self, view: View, voice: Voice) -> str:
        hands = "   ".join(f"{voice.name(seat)} [{card or '?'}]" for seat, card in enumerate(view.hands))
        thrown = ", ".join(map(str, view.thrown)) or "-"
        return voice.say(f"{hands}\nThrown: {thrown}", f"{hands}\nJetées : {thrown}")
