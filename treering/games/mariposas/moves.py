"""What a seat can do. A turn is a card, then for each flight a landing and the choices that it brings."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import force_setattr

from treering.games.mariposas.grid import Space
from treering.games.packs import Id
from treering.games.records import Move

ButterflyId = Annotated[int, Meta(ge=0, le=23, description="Among its seat's, in order of hatching from 0")]
FlightLength = Annotated[int, Meta(ge=1, le=99)]


class Swap(Move, frozen=True):
    """Before playing, once a turn, exchange one or both of two identical action cards."""

    card: Id
    count: Annotated[int, Meta(ge=1, le=2)]


class Play(Move, frozen=True):
    """Play an action card, or a bonus card with flights. A repeat or copy names the card it acts `as`."""

    card: Id
    acts_as: Id | None = field(name="as", default=None)


class Boost(Move, frozen=True):
    """Use a bonus card to lengthen one of the flights left, which is named by its present length."""

    card: Id
    flight: FlightLength


class ChooseButterfly(Move, frozen=True):
    """Say which butterfly flies next. It is asked only when there would be over 400 flights to list."""

    butterfly: ButterflyId


class Fly(Move, frozen=True):
    """Move a butterfly, using the shortest flight left that reaches the space."""

    butterfly: ButterflyId
    to: Space


class TakeFlower(Move, frozen=True):
    """Take a flower of the seat's choice, owed by a waystation, the die or an ability."""

    flower: Id


class Forage(Move, frozen=True):
    """After a foraging flight, take the flower of a neighbouring space."""

    space: Space


class Breed(Move, frozen=True):
    """Pay flowers, in any order, for the butterfly that has just landed beside milkweed to breed."""

    flowers: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=12)]

    def __post_init__(self) -> None:
        force_setattr(self, "flowers", tuple(sorted(self.flowers)))


class DeclineBreeding(Move, frozen=True):
    """Keep the flowers, and do not breed on this landing."""


class EndTurn(Move, frozen=True):
    """Give up the flights that are left. After its last flight a turn ends by itself."""

    ends_turn = True


class Hatch(Move, frozen=True):
    """Between seasons, put the free butterfly where one of those that left had stood."""

    ends_turn = True

    space: Space


AnyMove = (
    Swap
    | Play
    | Boost
    | ChooseButterfly
    | Fly
    | TakeFlower
    | Forage
    | Breed
    | DeclineBreeding
    | EndTurn
    | Hatch
)
