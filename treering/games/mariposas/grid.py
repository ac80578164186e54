"""The grid of pointy-topped hexes, and the text in which a pack draws its map on it.

A space is named by its column's letter and its row's number, from `A1` in the north-west. Even rows sit
half a hex further east than odd ones.
"""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Annotated, NamedTuple

from msgspec import Meta

from treering.games.records import matching

Space = Annotated[
    str,
    matching("[A-Z][1-9][0-9]?", "a column's capital letter and a row's number, such as `C12`"),
    Meta(description="A hex, by column and row: `A1` is north-west"),
]

COLUMNS = ascii_uppercase
WATER = ".."
HOME = "@@"
CITY = "#"

_TOKEN = re.compile(r"(\.\.|@@|[A-Z][a-z#])(\^?)(_?)")


class Point(NamedTuple):
    """The centre of a hex: `x` counts half hexes eastwards, and `y` rows southwards."""

    x: int
    y: int

    @property
    def space(self) -> Space:
        return f"{COLUMNS[self.x // 2]}{self.y + 1}"

    def above(self) -> tuple["Point", "Point"]:
        return Point(self.x - 1, self.y - 1), Point(self.x + 1, self.y - 1)

    def below(self) -> tuple["Point", "Point"]:
        return Point(self.x - 1, self.y + 1), Point(self.x + 1, self.y + 1)

    def around(self) -> tuple["Point", ...]:
        return *self.above(), Point(self.x - 2, self.y), Point(self.x + 2, self.y), *self.below()


class Hex(NamedTuple):
    """One word of a drawn map, such as `Pa^`: a region, a flower, and milkweed on its corners."""

    point: Point
    ground: str
    milkweed_on_top: bool
    milkweed_on_bottom: bool

    def milkweed_points(self) -> Iterator[Point]:
        """The three hexes that meet at each of its planted corners."""
        if self.milkweed_on_top:
            yield from (self.point, *self.point.above())
        if self.milkweed_on_bottom:
            yield from (self.point, *self.point.below())


def is_hex(word: str) -> bool:
    return _TOKEN.fullmatch(word) is not None


def read_map(rows: Sequence[str]) -> list[Hex]:
    """The hexes of a drawn map, water included, in reading order."""
    return [
        Hex(Point(2 * column + y % 2, y), word[:2], "^" in word, "_" in word)
        for y, row in enumerate(rows)
        for column, word in enumerate(row.split())
    ]
