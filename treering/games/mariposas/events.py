"""What can happen. Each event carries its outcome, so that folding it needs neither a rule nor the pack."""

from typing import Annotated, Literal

from msgspec import Meta, field

from treering.games.mariposas.grid import Space
from treering.games.mariposas.moves import ButterflyId, FlightLength
from treering.games.mariposas.pack.format import Generation, Season
from treering.games.packs import Id
from treering.games.records import Event, PublicEvent, SeatNumber, Value


class AbilitiesDealt(PublicEvent, frozen=True):
    """Each life cycle got its ability, in the pack's order of life cycles."""

    chance = ("abilities",)

    abilities: tuple[Id, ...]


class GoalRevealed(PublicEvent, frozen=True):
    """A season's goal was drawn and turned face up. Any markers on it went to their owners' supplies."""

    chance = ("goal",)

    season: Season
    goal: Id


class SeasonStarted(PublicEvent, frozen=True):
    """A season began."""

    season: Season


class CardsDrawn(Event, frozen=True):
    """A seat drew action cards."""

    secret = ("cards",)
    chance = ("cards",)

    seat: SeatNumber
    count: Annotated[int, Meta(ge=1)]
    cards: tuple[Id, ...] | None


class DeckRefilled(PublicEvent, frozen=True):
    """The discards became the deck."""


class TurnStarted(PublicEvent, frozen=True):
    """A seat's turn began."""

    seat: SeatNumber
    round: Annotated[int, Meta(ge=1, description="Which of its turns in the season this is")]


class PairShown(PublicEvent, frozen=True):
    """A seat showed two identical cards, to swap `count` of them. It draws before it discards."""

    seat: SeatNumber
    card: Id
    count: Annotated[int, Meta(ge=1, le=2)]


class CardsDiscarded(PublicEvent, frozen=True):
    """A seat discarded the cards that it swapped."""

    seat: SeatNumber
    cards: tuple[Id, ...]


class CardPlayed(PublicEvent, frozen=True):
    """A seat played its card for the turn."""

    seat: SeatNumber
    card: Id
    bonus: Annotated[bool, Meta(description="Whether it is a bonus card")]
    acts_as: Id | None = field(name="as")
    flights: tuple[FlightLength, ...]
    forages: bool


class FlightBoosted(PublicEvent, frozen=True):
    """A bonus card added `spaces` to a flight."""

    seat: SeatNumber
    card: Id
    flight: FlightLength
    spaces: Annotated[int, Meta(ge=1)]


class ButterflyChosen(PublicEvent, frozen=True):
    """A seat said which butterfly flies next."""

    seat: SeatNumber
    butterfly: ButterflyId


class ButterflyFlew(PublicEvent, frozen=True):
    """A butterfly used a flight, landed, and took the `flower` there if it could."""

    seat: SeatNumber
    butterfly: ButterflyId
    generation: Generation
    source: Space = field(name="from")
    target: Space = field(name="to")
    flight: FlightLength
    flower: Id | None


class WaystationTurned(PublicEvent, frozen=True):
    """A city's first visitor turned its token: a life cycle card, a bonus card, or `any` flower."""

    chance = ("token",)

    seat: SeatNumber
    city: Id
    token: Id


class DieRolled(PublicEvent, frozen=True):
    """A city's first visitor rolled a flower, or `any`."""

    chance = ("face",)

    seat: SeatNumber
    face: Id


class FlowersOffered(PublicEvent, frozen=True):
    """A seat is owed flowers of its choice."""

    seat: SeatNumber
    count: Annotated[int, Meta(ge=1)]


class FlowerTaken(PublicEvent, frozen=True):
    """A seat took a flower that it rolled or chose."""

    seat: SeatNumber
    flower: Id
    by: Literal["die", "choice"]


class FlowerForaged(PublicEvent, frozen=True):
    """The butterfly that had just landed took the flower of a neighbouring space."""

    seat: SeatNumber
    butterfly: ButterflyId
    space: Space
    flower: Id


class CardGained(PublicEvent, frozen=True):
    """A waystation gave a seat a life cycle card or a bonus card."""

    seat: SeatNumber
    card: Id
    bonus: Annotated[bool, Meta(description="Whether it is a bonus card")]


class AbilityGained(PublicEvent, frozen=True):
    """A seat completed a life cycle. Any `flights` join those left in its turn."""

    seat: SeatNumber
    life_cycle: Id
    ability: Id
    flights: tuple[FlightLength, ...]


class ButterflyHatched(PublicEvent, frozen=True):
    """A butterfly bred, and the newborn stands on its space."""

    seat: SeatNumber
    butterfly: ButterflyId
    generation: Generation
    space: Space
    paid: tuple[Id, ...]
    marker: Literal["goal", "supply"]


class ButterflyDoubled(PublicEvent, frozen=True):
    """A generation 4 bred: it now counts as two."""

    seat: SeatNumber
    butterfly: ButterflyId
    space: Space
    paid: tuple[Id, ...]


class BreedingDeclined(PublicEvent, frozen=True):
    """A seat chose not to breed on this landing."""

    seat: SeatNumber


class GoalScored(PublicEvent, frozen=True):
    """A seat scored one line of the season's goal."""

    seat: SeatNumber
    goal: Id
    line: Annotated[int, Meta(ge=0, description="Counted from 0")]
    points: int


class TurnEnded(PublicEvent, frozen=True):
    """A seat's turn ended."""

    ends_turn = True

    seat: SeatNumber


class SeasonEnded(PublicEvent, frozen=True):
    """The action cards played were discarded, and the bonus cards played went back to their supply."""

    season: Season
    opener: Annotated[SeatNumber, Meta(description="Who opens the next season, if there is one")]


class GenerationLeft(PublicEvent, frozen=True):
    """Every butterfly of a generation left the map."""

    generation: Generation
    hatch_sites: Annotated[
        tuple[tuple[Space, ...], ...], Meta(description="By seat, where its free butterfly may stand")
    ]


class HatchOffered(PublicEvent, frozen=True):
    """A seat is to choose where its free butterfly stands."""

    seat: SeatNumber


class FreeButterflyHatched(PublicEvent, frozen=True):
    """Between seasons, a seat got its free butterfly, with a marker from its supply."""

    seat: SeatNumber
    butterfly: ButterflyId
    generation: Generation
    space: Space


class Tally(Value, frozen=True):
    """What a seat scores at the end, beside its goals."""

    butterflies_home: int
    homecoming: int
    life_cycle_cards: int
    abilities: int

    @property
    def points(self) -> int:
        return self.homecoming + self.life_cycle_cards + self.abilities


class MigrationEnded(PublicEvent, frozen=True):
    """The final scoring, by seat."""

    tallies: tuple[Tally, ...]


TableEvent = (
    AbilitiesDealt
    | GoalRevealed
    | SeasonStarted
    | CardsDrawn
    | DeckRefilled
    | TurnStarted
    | GoalScored
    | TurnEnded
    | SeasonEnded
    | GenerationLeft
    | HatchOffered
    | FreeButterflyHatched
    | MigrationEnded
)
TurnEvent = (
    PairShown
    | CardsDiscarded
    | CardPlayed
    | FlightBoosted
    | ButterflyChosen
    | ButterflyFlew
    | WaystationTurned
    | DieRolled
    | FlowersOffered
    | FlowerTaken
    | FlowerForaged
    | CardGained
    | AbilityGained
    | ButterflyHatched
    | ButterflyDoubled
    | BreedingDeclined
)
AnyEvent = TableEvent | TurnEvent
