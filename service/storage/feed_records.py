"""What is stored of the feed. Field names, and the order of an array's fields, are part of the format."""

from typing import NamedTuple

from msgspec import Struct


class Asked(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A seat whose turn a command starts."""

    seat: int
    deadline: int | None = None
    bot: str | None = None
    player: str | None = None


class Deleted(Struct, frozen=True, array_like=True):
    """What the filters need to know of a game that can no longer be read."""

    kind: str | None
    """None if its log was damaged."""
    tags: tuple[str, ...]


class StoredChange(Struct, frozen=True, array_like=True, omit_defaults=True):
    """An entry of the feed. There is one for each command, so it is small, and its events stay in the log."""

    game_id: str
    after: int
    upto: int
    """Its events are those with `after < seq <= upto`. A rematch and a deletion have none."""
    asked: tuple[Asked, ...] = ()
    rematch: str | None = None
    deleted: Deleted | None = None


class Position(NamedTuple):
    """The id of an entry in one shard's stream."""

    time: int
    sequence: int


Positions = tuple[Position, ...]
"""For each shard, the last entry that a reader has passed."""


class FeedEntry(NamedTuple):
    position: Position
    shard: int
    change: StoredChange | None
    """None for a damaged entry, and for a marker, which only gives cursors an entry to point at."""


class EntriesMissing(Exception):
    """A position's entry is gone: it was trimmed, or lost in a restore or a failover."""


class FeedFilter(Struct, frozen=True):
    kind: str | None = None
    tags: tuple[str, ...] = ()
    """A game must have all of them."""
    types: tuple[str, ...] = ()
    """A change must have any of them."""


class FeedSubscription(Struct, frozen=True, kw_only=True):
    """A cursor on the feed, and the URL that is sent the changes after it."""

    format: int = 1
    id: str
    url: str
    secret: str
    created_at: int
    filter: FeedFilter
    delivered: str
    sending_upto: str | None = None
    """The end of a batch that failed. A retry sends that same batch, under the same `webhook-id`."""
    gap: bool = False
    """Its cursor had expired, which the next call must say."""
    failing_since: int | None = None
    error: str | None = None
    active: bool = True
    retry_at: int | None = None
    """The time before which its URL asked not to be called again."""
