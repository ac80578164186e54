"""What a check is, and how it fails."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from treering.conformance.sample_game import SampleGame

Check = Callable[["SampleGame"], int | None]
"""Raises `Broken` if a game, finished or not, breaks the rule that is its docstring.

One that a game may give nothing to examine returns how much it did examine.
"""


class Broken(Exception):
    """A game breaks a rule of the protocol. The message says what was seen."""


def require(holds: object, seen: str) -> None:
    if not holds:
        raise Broken(seen)


def require_same(one: object, other: object, seen: str) -> None:
    if one != other:
        raise Broken(f"{seen}\n  one:   {one!r:.300}\n  other: {other!r:.300}")
