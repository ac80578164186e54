"""The format of a content pack: every number, board and card of the game."""

from typing import Annotated, Literal

from msgspec import Meta

from treering.games.daybreak.pack.effects import (
    Action,
    Amount,
    Criterion,
    Effects,
    Influence,
    Request,
    Tags,
)
from treering.games.daybreak.terms import STACKS, BoardCount, Colour, Power, Resilience, Track
from treering.games.packs import BuiltInPacks, ContentPack, Id, Text
from treering.games.records import Value

Count = Annotated[int, Meta(ge=0, le=99)]
Powers = Annotated[tuple[Power, ...], Meta(min_length=1, max_length=4)]


class Card(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What every card has."""

    id: Id
    name: Text
    copies: Annotated[int, Meta(ge=1, le=9)] = 1
    solo: Annotated[bool, Meta(description="False leaves it out of solo games")] = True


class LocalProject(Card, frozen=True, kw_only=True):
    """A card for the hand and the stacks."""

    tags: Tags
    action: Action


class GlobalProject(Card, frozen=True, kw_only=True):
    """A project that helps every seat, once the cards that it asks for are under it."""

    asks: Request
    influence: Influence


class Crisis(Card, frozen=True, kw_only=True):
    """A hazard. Its effects happen to a struck seat once for each point of severity that is left."""

    strikes: Annotated[Criterion | None, Meta(description="Without one, it strikes every seat")] = None
    severity: Amount
    softened_by: Annotated[tuple[Resilience, ...], Meta(max_length=3)] = ()
    asks: Request = Request()
    relief: Annotated[Amount, Meta(description="The severity that each card under it takes away")] = 1
    effects: Effects


class Challenge(Card, frozen=True, kw_only=True):
    """A twist for the whole game."""

    colour: Colour
    affects: Literal["one", "all"]
    influence: Influence


class Board(Value, frozen=True):
    """How a power starts."""

    counts: Annotated[dict[BoardCount, Count], Meta(description="Those left out start at 0")]
    growth: Annotated[int, Meta(ge=0, le=9, description="What demand gains each round")]
    projects: Annotated[tuple[LocalProject, ...], Meta(min_length=STACKS, max_length=STACKS)]


class Seating(Value, frozen=True):
    """What depends on the number of seats."""

    powers: Annotated[Powers, Meta(description="The default, by seat")]
    cubes_in_band: Annotated[int, Meta(ge=1, le=99)]
    crises: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=12)], ...],
        Meta(min_length=1, max_length=20, description="A round's crises, by the number of full bands"),
    ]


class Sinks(Value, frozen=True):
    """The trees and oceans that a set of powers starts with. The empty set stands for solo play."""

    powers: Annotated[tuple[Power, ...], Meta(max_length=4)]
    trees: Count
    oceans: Count


class Thermometer(Value, frozen=True):
    """The scale, in °C. The team loses when all its bands are full."""

    start: Annotated[float, Meta(ge=0, le=10)]
    step: Annotated[float, Meta(ge=0.01, le=1)]
    bands: Annotated[int, Meta(ge=1, le=20)]


class PlanetaryTrack(Value, frozen=True):
    """One face of the planetary die."""

    tipping_points: Annotated[
        tuple[Amount, ...],
        Meta(min_length=1, max_length=20, description="Rising positions; the last one ends the track"),
    ]
    effects: Effects
    for_each_seat: bool


class Pack(ContentPack, frozen=True):
    """The contents of a box of Daybreak."""

    kind: Literal["daybreak"]
    rounds: Annotated[int, Meta(ge=1, le=12)]
    thermometer: Thermometer
    draws: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=9)], ...],
        Meta(
            min_length=1,
            max_length=40,
            description="Cards drawn each round, by communities in crisis. Past its end, the game is lost",
        ),
    ]
    global_projects_offered: Annotated[int, Meta(ge=1, le=4)]
    global_projects_in_play: Annotated[int, Meta(ge=1, le=8)]
    seatings: Annotated[tuple[Seating, ...], Meta(min_length=4, max_length=4, description="For 1 to 4 seats")]
    sinks: Annotated[tuple[Sinks, ...], Meta(max_length=12)]
    tracks: dict[Track, PlanetaryTrack]
    tags: Annotated[dict[Id, Text], Meta(max_length=32)]
    powers: dict[Power, Board]
    solo: Board
    local_projects: Annotated[tuple[LocalProject, ...], Meta(max_length=300)]
    global_projects: Annotated[tuple[GlobalProject, ...], Meta(max_length=100)]
    crises: Annotated[tuple[Crisis, ...], Meta(max_length=100)]
    challenges: Annotated[tuple[Challenge, ...], Meta(max_length=100)]


PACKS = BuiltInPacks("treering.games.daybreak", Pack, "earth")
