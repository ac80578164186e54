"""What a seat can do."""

from msgspec import field

from treering.games.photosynthesis.board import Cell
from treering.games.photosynthesis.pieces import Piece
from treering.games.records import Move


class Place(Move, frozen=True):
    """During set-up, put a small tree on an empty outer hex, free of charge."""

    ends_turn = True

    cell: Cell


class Buy(Move, frozen=True):
    """Pay for the cheapest piece of a kind in the store, which becomes available."""

    piece: Piece


class Plant(Move, frozen=True):
    """For 1 light, put a seed on an empty hex no farther from a tree than that tree is high."""

    source: Cell = field(name="from")
    target: Cell = field(name="to")


class Grow(Move, frozen=True):
    """Replace a piece with an available one a size up, for its new height in light."""

    cell: Cell


class Collect(Move, frozen=True):
    """For 4 light, fell a large tree and take a score token."""

    cell: Cell


class EndTurn(Move, frozen=True):
    """End the turn."""

    ends_turn = True


AnyMove = Place | Buy | Plant | Grow | Collect | EndTurn
