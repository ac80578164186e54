"""What can happen. Each event carries its outcome, so that folding it needs neither a rule nor the pack."""

from typing import Annotated, Literal

from msgspec import Meta

from treering.games.daybreak.moves import Chosen, Helped
from treering.games.daybreak.terms import (
    BoardCount,
    CardId,
    Cards,
    Deck,
    Ending,
    Phase,
    PlanetCount,
    Resilience,
    StackNumber,
    Track,
)
from treering.games.records import PublicEvent, SeatNumber, Value

Number = Annotated[int, Meta(ge=0)]
BySeat = Annotated[tuple[Number, ...], Meta(description="By seat")]


class Question(Value, frozen=True):
    """What a seat must settle before it does anything else, a card or a resilience at a time."""

    ask: Annotated[
        Literal["pay", "give", "recover", "discard", "lose"],
        Meta(description="The move that answers it. `pay`, for an action's cost, is answered by `discard`"),
    ]
    left: Annotated[int, Meta(ge=1, description="How many answers are still owed")]
    stack: Annotated[StackNumber, Meta(description="For an action: the stack that was used")] = 0
    to: Helped = None
    kind: Chosen = None


class ChallengesDrawn(PublicEvent, frozen=True):
    """Challenges of one colour were drawn."""

    chance = ("challenges",)

    challenges: Cards


class LotDrawn(PublicEvent, frozen=True):
    """A seat was picked at random: for a challenge, or among those that a crisis could strike."""

    chance = ("drawn",)

    card: CardId
    drawn: SeatNumber


class ChallengeSet(PublicEvent, frozen=True):
    """A challenge came into play for these seats."""

    challenge: CardId
    seats: tuple[SeatNumber, ...]


class RoundStarted(PublicEvent, frozen=True):
    """A round opened with its global phase, and every limit was fresh."""

    round: Annotated[int, Meta(ge=1)]
    chooser: Annotated[SeatNumber, Meta(description="The seat that chooses the global project")]


class PhaseBegan(PublicEvent, frozen=True):
    """The round moved on, for every seat."""

    ends_turn = True

    phase: Phase


class CrisesDealt(PublicEvent, frozen=True):
    """The crises that the temperature calls for were dealt face down. Each is picked when it is turned."""

    count: Number


class CrisisTurned(PublicEvent, frozen=True):
    """A face-down crisis was turned up."""

    chance = ("crisis",)

    crisis: CardId


class DeckRefilled(PublicEvent, frozen=True):
    """An empty deck took back its discards."""

    deck: Deck


class GlobalProjectsOffered(PublicEvent, frozen=True):
    """Global projects were drawn for the chooser."""

    chance = ("projects",)

    projects: Cards


class GlobalProjectKept(PublicEvent, frozen=True):
    """The chooser kept one. The rest of the offer was discarded, as was a replaced one, with its cards."""

    seat: SeatNumber
    project: CardId
    replaced: CardId | None


class GlobalProjectCompleted(PublicEvent, frozen=True):
    """A global project has all its cards, and helps every seat from now on."""

    project: CardId


class InfluenceFelt(PublicEvent, frozen=True):
    """A challenge or a complete global project brought the changes that follow."""

    card: CardId


class CardsDrawn(PublicEvent, frozen=True):
    """A seat drew local projects."""

    chance = ("cards",)

    seat: SeatNumber
    cards: Cards


class ActionUsed(PublicEvent, frozen=True):
    """A seat used the top card of a stack. The payment and the effects follow."""

    seat: SeatNumber
    stack: StackNumber
    card: CardId
    to: Helped
    kind: Chosen


class ProjectStarted(PublicEvent, frozen=True):
    """A card from the hand covered a stack."""

    seat: SeatNumber
    stack: StackNumber
    card: CardId


class ProjectSupported(PublicEvent, frozen=True):
    """A card from the hand went under the top card of a stack."""

    seat: SeatNumber
    stack: StackNumber
    card: CardId


class CardContributed(PublicEvent, frozen=True):
    """A card from the hand went under a global project."""

    seat: SeatNumber
    card: CardId
    project: CardId


class CrisisMitigated(PublicEvent, frozen=True):
    """A card from the hand went under a face-up crisis."""

    seat: SeatNumber
    card: CardId
    crisis: CardId


class SeatAsked(PublicEvent, frozen=True):
    """A seat has a choice to make."""

    seat: SeatNumber
    question: Question


class CardDiscarded(PublicEvent, frozen=True):
    """A card left a hand for the discards."""

    seat: SeatNumber
    card: CardId


class CardGiven(PublicEvent, frozen=True):
    """A card passed from one hand to another."""

    seat: SeatNumber
    card: CardId
    to: SeatNumber


class CardRecovered(PublicEvent, frozen=True):
    """A card came back from a stack into the hand."""

    seat: SeatNumber
    stack: StackNumber
    card: CardId


class ResilienceLost(PublicEvent, frozen=True):
    """A seat gave up one resilience to a crisis that left it the choice."""

    seat: SeatNumber
    resilience: Resilience


class BoardChanged(PublicEvent, frozen=True):
    """A count on a seat's board rose or fell."""

    seat: SeatNumber
    what: BoardCount
    by: int


class PlanetChanged(PublicEvent, frozen=True):
    """A count that all seats share rose or fell."""

    what: PlanetCount
    by: int


class SeatFinished(PublicEvent, frozen=True):
    """A seat is done with the local phase."""

    seat: SeatNumber


class SeatRecalled(PublicEvent, frozen=True):
    """A seat that was done got a card or a new use of an action, and is asked again."""

    seat: SeatNumber


class DemandUnmet(PublicEvent, frozen=True):
    """A seat had less energy than demand, and gained communities in crisis."""

    seat: SeatNumber
    communities: Number


class EmissionsSettled(PublicEvent, frozen=True):
    """Recent emissions were absorbed or went on the thermometer."""

    emitted: Annotated[Number, Meta(description="With the cubes that were waiting")]
    capacity: Annotated[Number, Meta(description="Trees, oceans and air capture")]
    thermometer: Annotated[int, Meta(description="The cubes that it gained or, if negative, lost")]


class DrawdownReached(PublicEvent, frozen=True):
    """No emissions were left over. The team wins if it survives this round's crises."""


class DieRolled(PublicEvent, frozen=True):
    """The planetary die advanced a track."""

    chance = ("track",)

    track: Track
    position: Number


class TippingPointReached(PublicEvent, frozen=True):
    """A track reached a tipping point, or repeated its last. The effects follow."""

    track: Track


class CrisisResolved(PublicEvent, frozen=True):
    """A crisis struck, and was discarded with the cards under it. The effects follow."""

    crisis: CardId
    severity: Annotated[BySeat, Meta(description="By seat, once softened; 0 for those that it spared")]


class DemandGrew(PublicEvent, frozen=True):
    """Each power's demand for energy grew."""

    growth: BySeat


class FateSealed(PublicEvent, frozen=True):
    """The team won, by drawdown, or lost."""

    reason: Ending


AnyEvent = (
    ChallengesDrawn
    | LotDrawn
    | ChallengeSet
    | RoundStarted
    | PhaseBegan
    | CrisesDealt
    | CrisisTurned
    | DeckRefilled
    | GlobalProjectsOffered
    | GlobalProjectKept
    | GlobalProjectCompleted
    | InfluenceFelt
    | CardsDrawn
    | ActionUsed
    | ProjectStarted
    | ProjectSupported
    | CardContributed
    | CrisisMitigated
    | SeatAsked
    | CardDiscarded
    | CardGiven
    | CardRecovered
    | ResilienceLost
    | BoardChanged
    | PlanetChanged
    | SeatFinished
    | SeatRecalled
    | DemandUnmet
    | EmissionsSettled
    | DrawdownReached
    | DieRolled
    | TippingPointReached
    | CrisisResolved
    | DemandGrew
    | FateSealed
)
