"""What can happen. Each event carries its costs and gains, so that folding it needs no rule."""

from typing import Annotated, Literal

from msgspec import Meta, field

from treering.games.photosynthesis.board import Cell
from treering.games.photosynthesis.pieces import MAX_LIGHT, Piece
from treering.games.records import PublicEvent, SeatNumber

Light = Annotated[int, Meta(ge=0, le=MAX_LIGHT)]
Returned = Annotated[bool, Meta(description="Whether the old piece went back to the store, or left the game")]


class RoundStarted(PublicEvent, frozen=True):
    """The sun moved on, and the trees earned their light."""

    round: Annotated[int, Meta(ge=1)]
    light: Annotated[tuple[Light, ...], Meta(description="What each seat gained, within the limit of 20")]


class TurnStarted(PublicEvent, frozen=True):
    """A seat's turn began, with every hex free."""

    seat: SeatNumber


class TreePlaced(PublicEvent, frozen=True):
    """A seat put down a set-up tree."""

    seat: SeatNumber
    cell: Cell


class PieceBought(PublicEvent, frozen=True):
    """A piece left a seat's store and became available."""

    seat: SeatNumber
    piece: Piece
    cost: Light


class SeedPlanted(PublicEvent, frozen=True):
    """A tree dropped a seed."""

    seat: SeatNumber
    source: Cell = field(name="from")
    target: Cell = field(name="to")
    cost: Light


class TreeGrown(PublicEvent, frozen=True):
    """A piece grew by one size, into `piece`."""

    seat: SeatNumber
    cell: Cell
    piece: Piece
    cost: Light
    returned: Returned


class TreeCollected(PublicEvent, frozen=True):
    """A large tree was felled."""

    seat: SeatNumber
    cell: Cell
    cost: Light
    pile: Annotated[Literal[1, 2, 3, 4] | None, Meta(description="The leaves of the token taken, if any")]
    points: int
    returned: Returned


class TurnEnded(PublicEvent, frozen=True):
    """A seat ended its turn."""

    seat: SeatNumber


AnyEvent = (
    RoundStarted
    | TurnStarted
    | TreePlaced
    | PieceBought
    | SeedPlanted
    | TreeGrown
    | TreeCollected
    | TurnEnded
)
