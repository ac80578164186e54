"""What the index of games is given, and what it is asked."""

from typing import NamedTuple

from msgspec import Struct


class IndexRow(NamedTuple):
    id: str
    kind: str
    status: str
    visibility: str
    rated: bool
    created_at: int
    ended_at: int | None
    """When it ended on this server: an import of an old game ends as it is made."""
    entry: str
    """The game as a list shows it, in JSON."""
    terms: frozenset[str]
    """What it can be found by, such as `tag:season-1` or `bot:<id>`."""


class GameFilter(Struct, frozen=True, kw_only=True):
    """A game must pass every part that is set."""

    public_only: bool = True
    ended_only: bool = False
    kind: str | None = None
    status: str | None = None
    rated: bool | None = None
    since: int | None = None
    until: int | None = None
    terms: tuple[str, ...] = ()
    """The search starts from the first, so put the rarest there."""


class Position(NamedTuple):
    """A game's place in a list that is newest first."""

    created_at: int
    id: str
