"""The shape of a content pack. Every number and list is bounded, which bounds the work of any move."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from treering.games.mariposas.grid import Space
from treering.games.packs import BuiltInPacks, ContentPack, Id, Text
from treering.games.records import Value, matching, snake_case

Season = Literal["spring", "summer", "autumn"]
SEASONS: tuple[Season, ...] = get_args(Season)

LAST_GENERATION = 4
Generation = Annotated[int, Meta(ge=1, le=LAST_GENERATION)]

ANY_FLOWER = "any"
"""On a waystation token or the die: a flower of the seat's choice."""

Colour = Annotated[
    str,
    matching("#[0-9a-fA-F]{6}", "a colour such as `#f08a24`"),
    Meta(description="For drawing, as `#rrggbb`"),
]
Length = Annotated[int, Meta(ge=1, le=12)]
Lengths = Annotated[tuple[Length, ...], Meta(min_length=1, max_length=6)]
Copies = Annotated[int, Meta(ge=1, le=60)]
Points = Annotated[int, Meta(ge=-99, le=99)]
Few = Annotated[int, Meta(ge=1, le=6)]


class Flower(Value, frozen=True):
    """A kind of nectar flower, and the letter that stands for it on the map."""

    id: Id
    name: Text
    letter: Annotated[str, matching("[a-z]", "one small letter, a to z")]
    colour: Colour


class Region(Value, frozen=True):
    """The spaces of one colour, and the letter that stands for them on the map."""

    id: Id
    name: Text
    letter: Annotated[str, matching("[A-Z]", "one capital letter, A to Z")]
    colour: Colour


class City(Value, frozen=True):
    """A space that hides a waystation."""

    id: Id
    name: Text
    space: Space


class Card(Value, frozen=True, tag_field="type", tag=lambda name: snake_case(name).removesuffix("_card")):
    id: Id
    name: Text
    copies: Copies


class FlightsCard(Card, frozen=True):
    """A card with one or more flights."""

    flights: Lengths


class ForageCard(Card, frozen=True):
    """One flight, after which the butterfly also takes the flower of a neighbouring space."""

    flight: Length


class RepeatCard(Card, frozen=True):
    """It acts as an action card that its seat played this season or, without one, as one `flight`."""

    flight: Length


class CopyCard(Card, frozen=True):
    """It acts as an action card that another seat played this season or, without one, as one `flight`."""

    flight: Length


class BoostCard(Card, frozen=True):
    """A bonus card that adds `spaces` to one flight."""

    spaces: Few


ActionCard = FlightsCard | ForageCard | RepeatCard | CopyCard
BonusCard = FlightsCard | BoostCard


class LifeCycleCard(Value, frozen=True):
    """One stage in one colour."""

    id: Id
    name: Text


class LifeCycle(Value, frozen=True):
    """A colour of life cycle cards. A seat that holds them all gains the ability dealt to it."""

    id: Id
    name: Text
    colour: Colour
    copies: Annotated[Copies, Meta(description="Of each card")]
    cards: Annotated[tuple[LifeCycleCard, ...], Meta(min_length=1, max_length=6)]


class Ability(Value, frozen=True, omit_defaults=True):
    """What a whole life cycle gives: flowers or flights at once, or points at the end."""

    id: Id
    name: Text
    flowers: Annotated[int, Meta(ge=0, le=10, description="At once, of the seat's choice")] = 0
    flights: Annotated[tuple[Length, ...], Meta(max_length=6, description="At once")] = ()
    points: Annotated[int, Meta(ge=0, le=99, description="At the end")] = 0
    per: Annotated[
        Literal["butterfly_home", "butterfly_away", "flower", "life_cycle_card"] | None,
        Meta(description="What the points are given for each of. Butterflies are those of generation 4"),
    ] = None
    most: (
        Annotated[int, Meta(ge=1, le=99, description="A limit on the points given `per` something")] | None
    ) = None


class Area(Value, frozen=True, omit_defaults=True):
    """The spaces that meet every condition given. Directions and `near` name a city."""

    north_of: Id | None = None
    south_of: Id | None = None
    east_of: Id | None = None
    west_of: Id | None = None
    near: Id | None = None
    within: Annotated[int, Meta(ge=0, le=20, description="The most spaces from the city `near`")] = 0
    regions: Annotated[tuple[Id, ...], Meta(max_length=8, description="In any one of these")] = ()
    on: Literal["city", "milkweed"] | None = None


Counted = Literal[
    "butterflies", "hatchings", "spaces", "regions", "flock", "flower_kinds", "life_cycle_cards"
]


class GoalLine(Value, frozen=True, omit_defaults=True):
    """One way to score: `points` for each thing counted, or once for `at_least` so many."""

    count: Counted
    points: Points
    at_least: Annotated[int, Meta(ge=1, le=20)] | None = None
    where: Area = Area()
    generation: Generation | None = None
    immediate: Annotated[bool, Meta(description='Marked "!": it scores at the moment that it is met')] = False


class Goal(Value, frozen=True):
    """A goal card."""

    id: Id
    name: Text
    lines: Annotated[tuple[GoalLine, ...], Meta(min_length=1, max_length=4)]


class SeasonPlan(Value, frozen=True):
    """The length of a season, and the goals of which one is dealt for it."""

    turns: Annotated[int, Meta(ge=1, le=12)]
    goals: Annotated[tuple[Goal, ...], Meta(min_length=1, max_length=40)]


class GenerationPlan(Value, frozen=True):
    """A seat's markers of one generation, and the flowers that one of them pays to breed."""

    markers: Few
    on_goal: Annotated[int, Meta(ge=0, le=6, description="How many wait on a face-down goal")]
    alike: Few
    any: Few


class Pack(ContentPack, frozen=True):
    """The map, cards and numbers of a game of Mariposas."""

    kind: Literal["mariposas"]
    name: Text
    home: Annotated[Text, Meta(description="The name of the space `@@`")]
    flowers: Annotated[tuple[Flower, ...], Meta(min_length=1, max_length=6)]
    regions: Annotated[tuple[Region, ...], Meta(min_length=1, max_length=8)]
    map: Annotated[
        tuple[Annotated[str, Meta(max_length=200)], ...],
        Meta(
            min_length=1,
            max_length=40,
            description="Rows of hexes from the north, even rows half a hex further east. A hex is `..` for "
            "water, `@@` for home, or a region's letter and then a flower's, or `#` for a city. A `^` or "
            "`_` after it puts milkweed on its top or bottom corner",
        ),
    ]
    cities: Annotated[tuple[City, ...], Meta(max_length=40)]
    waystations: Annotated[
        tuple[Id, ...], Meta(max_length=60, description="Tokens: a life cycle card, a bonus card or `any`")
    ]
    die: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=20, description="Faces: a flower or `any`")]
    generations: Annotated[tuple[GenerationPlan, ...], Meta(min_length=4, max_length=4)]
    hand: Annotated[int, Meta(ge=1, le=4, description="How many action cards a seat holds")]
    action_cards: Annotated[tuple[ActionCard, ...], Meta(min_length=1, max_length=16)]
    bonus_cards: Annotated[tuple[BonusCard, ...], Meta(max_length=6)]
    life_cycles: Annotated[tuple[LifeCycle, ...], Meta(max_length=6)]
    life_cycle_points: Annotated[int, Meta(ge=0, le=99, description="At the end, for each card")]
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=20)]
    homecoming: Annotated[
        tuple[Points, ...],
        Meta(
            min_length=1, max_length=12, description="For 1, 2... butterflies home. The last is for more too"
        ),
    ]
    spring: SeasonPlan
    summer: SeasonPlan
    autumn: SeasonPlan

    def season(self, season: Season) -> SeasonPlan:
        plan: SeasonPlan = getattr(self, season)
        return plan


PACKS = BuiltInPacks("treering.games.mariposas", Pack, "monarch-1")
