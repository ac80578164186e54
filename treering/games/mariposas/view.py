"""The migration as one viewer sees it. The map is not repeated here: it is in the pack."""

from typing import Annotated

from msgspec import Meta

from treering.games.mariposas.choices import Step
from treering.games.mariposas.events import Tally
from treering.games.mariposas.grid import Space
from treering.games.mariposas.moves import ButterflyId, FlightLength
from treering.games.mariposas.pack import Season
from treering.games.mariposas.state import Butterfly, Hatching, Visit
from treering.games.packs import Id
from treering.games.records import SeatNumber, Value

Markers = Annotated[tuple[int, ...], Meta(description="Markers of generations 1 to 4")]


class Description(Value, frozen=True):
    """What a part of the pack does, in words made from its data."""

    en: str
    fr: str


class LineView(Value, frozen=True):
    """One way to score on a goal."""

    text: Description
    immediate: bool
    spaces: Annotated[tuple[Space, ...] | None, Meta(description="Those that it counts; null if anywhere")]


class GoalView(Value, frozen=True):
    """A goal that has been revealed."""

    id: Id
    season: Season
    lines: tuple[LineView, ...]


class AbilityView(Value, frozen=True):
    """The ability that a whole life cycle gives in this game."""

    life_cycle: Id
    ability: Id
    text: Description


class PlayerView(Value, frozen=True):
    """All that a seat has."""

    score: Annotated[int, Meta(description="Its points from goals so far and, at the end, its total")]
    hand: Annotated[
        tuple[Id, ...] | None, Meta(description="Action cards; null unless the viewer may see them")
    ]
    hand_size: int
    shown: Annotated[tuple[Id, ...], Meta(description="Cards in its hand that everyone saw in a swap")]
    played: Annotated[tuple[Id, ...], Meta(description="Action cards played this season")]
    bonus_cards: tuple[Id, ...]
    bonus_played: tuple[Id, ...]
    life_cycle_cards: tuple[Id, ...]
    abilities: tuple[Id, ...]
    flowers: dict[str, int]
    butterflies: tuple[Butterfly, ...]
    supply: Markers
    on_goals: Markers
    hatchings: Annotated[tuple[Hatching, ...], Meta(description="This season's")]
    lines_scored: Annotated[tuple[int, ...], Meta(description="Lines of this season's goal, once a scoring")]
    hatch_sites: Annotated[tuple[Space, ...], Meta(description="Between seasons, where it may hatch free")]
    tally: Annotated[Tally | None, Meta(description="The final scoring")]


class TurnView(Value, frozen=True):
    """The turn in progress."""

    seat: SeatNumber
    step: Annotated[Step | None, Meta(description="What the seat is to decide; null as its turn ends")]
    swapped: bool
    card: Id | None
    flights: Annotated[tuple[FlightLength, ...], Meta(description="The lengths of those left")]
    forages: Annotated[bool, Meta(description="Whether the next flight also takes a neighbouring flower")]
    chosen: Annotated[ButterflyId | None, Meta(description="The butterfly that must make the next flight")]
    landed: Annotated[ButterflyId | None, Meta(description="The last to fly, until it breeds or declines")]
    foraging: Annotated[bool, Meta(description="Whether that butterfly has yet to forage")]
    flowers_owed: int
    visits: tuple[Visit, ...]
    new_bonus_cards: Annotated[tuple[Id, ...], Meta(description="Gained this turn, so not yet usable")]


class View(Value, frozen=True):
    """A game of Mariposas."""

    season: Season
    round: Annotated[int, Meta(description="Which turn of the season this is, from 1")]
    rounds: Annotated[int, Meta(description="How many turns a seat has this season")]
    opener: SeatNumber
    turn: TurnView | None
    players: tuple[PlayerView, ...]
    goals: Annotated[tuple[GoalView, ...], Meta(description="Those revealed so far, in order of season")]
    abilities: tuple[AbilityView, ...]
    waystations: Annotated[dict[str, Id], Meta(description="By city, the tokens that have been turned")]
    deck: Annotated[int, Meta(description="How many action cards are left to draw")]
    discards: tuple[Id, ...]
    supply: Annotated[dict[str, int], Meta(description="The copies left of life cycle and bonus cards")]
    cards: Annotated[dict[str, Description], Meta(description="What each action and bonus card does")]
