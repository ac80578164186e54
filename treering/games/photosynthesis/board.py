"""The 37 hexes, and the tables that make sets of them cheap to work with.

A set of hexes is an integer with one bit a hex: `a & b` is the hexes in both, `a & ~b` those only in `a`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

RADIUS = 3

Coordinate = Annotated[int, Meta(ge=-RADIUS, le=RADIUS)]
Cell = Annotated[tuple[Coordinate, Coordinate], Meta(description="A hex as `[q, r]`; `[0, 0]` is the centre")]
Hexes = int

CENTRE: Cell = (0, 0)
DIRECTIONS: tuple[Cell, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def distance(a: Cell, b: Cell) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


_SPAN = range(-RADIUS, RADIUS + 1)
CELLS: tuple[Cell, ...] = tuple((q, r) for q in _SPAN for r in _SPAN if distance((q, r), CENTRE) <= RADIUS)
HEX: dict[Cell, Hexes] = {cell: 1 << number for number, cell in enumerate(CELLS)}
LEAVES: dict[Cell, int] = {cell: RADIUS + 1 - distance(cell, CENTRE) for cell in CELLS}


def hexes(cells: Iterable[Cell]) -> Hexes:
    """The set of those `cells` that are on the board."""
    return sum(HEX.get(cell, 0) for cell in set(cells))


@lru_cache(maxsize=1 << 14)
def cells(chosen: Hexes) -> tuple[Cell, ...]:
    """The cells in a set, in board order."""
    found = []
    while chosen:
        lowest = chosen & -chosen
        found.append(CELLS[lowest.bit_length() - 1])
        chosen ^= lowest
    return tuple(found)


OUTER_RING = hexes(cell for cell in CELLS if LEAVES[cell] == 1)
CORNERS = hexes((q * RADIUS, r * RADIUS) for q, r in DIRECTIONS)

REACH: list[dict[Cell, Hexes]] = [
    {tree: hexes(cell for cell in CELLS if 0 < distance(tree, cell) <= height) for tree in CELLS}
    for height in range(4)
]
"""`REACH[height][cell]`: where a tree can drop a seed."""

SHADOW: dict[Cell, list[dict[Cell, Hexes]]] = {
    (dq, dr): [
        {(q, r): hexes((q + dq * step, r + dr * step) for step in range(1, height + 1)) for q, r in CELLS}
        for height in range(4)
    ]
    for dq, dr in DIRECTIONS
}
"""`SHADOW[direction][height][cell]`: the hexes that a tree darkens."""
