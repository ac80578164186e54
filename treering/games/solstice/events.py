"""What can happen. Only the cards that a seat draws are secret."""

from typing import Annotated, Literal

from msgspec import Meta

from treering.games.records import Event, PublicEvent, SeatNumber
from treering.games.solstice.cards import DECK, Card, Season

Count = Annotated[int, Meta(ge=0, le=len(DECK))]
Points = Annotated[int, Meta(ge=0)]
Direction = Annotated[Literal[1, -1], Meta(description="1 in seat order, -1 against it")]
DrawReason = Literal["deal", "turn", "penalty", "caught"]


class DealStarted(PublicEvent, frozen=True):
    """Every card went back to the draw pile, and play runs in seat order again."""

    deal: Annotated[int, Meta(ge=1)]
    opener: Annotated[SeatNumber, Meta(description="The seat on which the turned card acts")]


class CardsDrawn(Event, frozen=True):
    """A seat took cards from the draw pile. A call that it had made no longer stands."""

    secret = ("cards",)
    chance = ("cards",)

    seat: SeatNumber
    count: Count
    cards: Annotated[tuple[Card, ...] | None, Meta(description="Null unless the viewer may see that hand")]
    reason: Annotated[
        DrawReason,
        Meta(description="Its opening hand, its own choice, a shower or storm, or a forgotten call"),
    ]


class CardTurned(PublicEvent, frozen=True):
    """A card from the draw pile started the discards."""

    chance = ("card",)

    card: Card


class PileRefilled(PublicEvent, frozen=True):
    """A seat had to draw from an empty pile, so the discards under the top card became the pile."""

    seat: SeatNumber
    count: Count


class TurnStarted(PublicEvent, frozen=True):
    """A seat's turn began."""

    seat: SeatNumber


class SeasonChosen(PublicEvent, frozen=True):
    """The opener named the season of a turned rainbow."""

    seat: SeatNumber
    season: Season


class CardPlayed(PublicEvent, frozen=True):
    """A seat put a card on the discards."""

    seat: SeatNumber
    card: Card
    season: Annotated[Season, Meta(description="The season from now on: the card's own, or the one named")]
    can_be_caught: Annotated[bool, Meta(description="Whether this left it one card, with no call made")]


class CardKept(PublicEvent, frozen=True):
    """A seat kept the card that it drew, and its turn ended."""

    seat: SeatNumber


class TurnPassed(PublicEvent, frozen=True):
    """A seat could neither play nor draw, and its turn ended."""

    seat: SeatNumber


class TurnMissed(PublicEvent, frozen=True):
    """A sleep, shower or storm cost a seat its turn. Any stacked total is settled."""

    seat: SeatNumber


class DirectionChanged(PublicEvent, frozen=True):
    """A whirlwind turned play around."""

    direction: Direction


class PenaltyStacked(PublicEvent, frozen=True):
    """With stacking, a shower or storm left a seat facing a total, to answer or to draw."""

    seat: SeatNumber
    total: Count


class SolsticeCalled(PublicEvent, frozen=True):
    """A seat called "Solstice!", and is safe until its hand grows."""

    seat: SeatNumber


class SeatCaught(PublicEvent, frozen=True):
    """A seat caught `target`, which had not called."""

    seat: SeatNumber
    target: SeatNumber


class DealEnded(PublicEvent, frozen=True):
    """A seat played its last card and scored the other hands, whose cards stay secret."""

    reveals = True

    seat: SeatNumber
    points: Points
    hand_points: Annotated[tuple[Points, ...], Meta(description="What each seat's hand was worth")]


AnyEvent = (
    DealStarted
    | CardsDrawn
    | CardTurned
    | PileRefilled
    | TurnStarted
    | SeasonChosen
    | CardPlayed
    | CardKept
    | TurnPassed
    | TurnMissed
    | DirectionChanged
    | PenaltyStacked
    | SolsticeCalled
    | SeatCaught
    | DealEnded
)
