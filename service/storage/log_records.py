"""What the event store is asked and what it answers. It deals in bytes, and knows no rules."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from service.idempotency import IdempotencyRecord
from service.storage.feed_records import StoredChange
from service.storage.records import Job, RatedResult, Schedule
from service.tokens import Role
from treering.table.document import GameMetadata

PAGE = 500
"""The most events that one call reads or writes, so that no game holds up the store for long."""

GAME_FORMAT = 1
"""The version of what is stored of a game beside its log."""


class StoredEvent(NamedTuple):
    format: int
    time: int
    json: bytes


class GameRecord(NamedTuple):
    """What is stored of a game beside its log, as read for one request. It needs no fold."""

    metadata: GameMetadata
    status: str
    seed: bytes
    length: int
    role: Role | None = None
    """What the request's token stands for."""
    idempotency_record: bytes | None = None
    """What is stored under the request's idempotency key."""
    archived: bool = False

    @property
    def metadata_is_lost(self) -> bool:
        """True for a damaged game of which not even the visibility is known."""
        return self.metadata.created_at == 0

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "aborted")


class ReadRequest(Struct, omit_defaults=True):
    """The point of a log that a reader wants, and what the reader has already."""

    page: int
    snapshot_every: int | None = None
    """Without it, no snapshot is looked for."""
    cached_version: int | None = None
    cached_time: int | None = None
    at: int | None = None
    at_time: int | None = None
    token: str | None = None
    idempotency_id: str | None = None


class ReadResult(NamedTuple):
    record: GameRecord
    target: int
    """The version that was asked for, or the nearest before it. It is 0 for a time before the game."""
    first: StoredEvent | None
    """The log's first event, unless the reader's cache is still valid."""
    snapshot: bytes | None
    events: list[StoredEvent]
    """A page at most, from after the snapshot, or else the cache, or else the start."""


class Append(Struct, kw_only=True):
    """One command, and all that must be stored with it or not at all."""

    record: GameRecord
    """The game as the command read it. If `version` is 0, this is stored as a new game."""
    version: int
    """The length that the log must have."""
    last_time: int | None = None
    """The time that its last event must have."""
    now: int
    events: Sequence[StoredEvent]
    status: str | None = None
    snapshots: Mapping[int, bytes] = {}
    granted: Mapping[str, Role] = {}
    """Tokens, by their hashes."""
    revoked: Sequence[str] = ()
    idempotency: tuple[str, IdempotencyRecord] | None = None
    jobs_added: Schedule = {}
    jobs_removed: Sequence[Job] = ()
    result: RatedResult | None = None
    changes: Sequence[StoredChange] = ()
    """What it adds to the feed, if that is on."""
    players_to_wake: Collection[str] = ()
    """Those whose turns or challenges it may change."""
    reindex: bool = False
    """The change shows in a list of games, so the archiver is to index the game again."""
    damaged: bool = False
    """The log may have gaps, so `version` is the id of its last event and not its length."""
