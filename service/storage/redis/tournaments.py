"""Tournaments: for each a stream for its log and a hash, its head, and for all of them an index.

The index is in another slot, so an entry is added before its tournament and removed after it.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from redis import Redis

from service.idempotency import KEPT_MS, IdempotencyRecord
from service.storage.log_records import PAGE, StoredEvent
from service.storage.records import Schedule
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.slots import Slots
from service.tokens import is_id, new_id

FORMAT = 1
"""The version of all that is stored of a tournament."""

_READ, _APPEND = Script("read_tournament"), Script("append_tournament")
_SNAPSHOT = Script("snapshot_tournament")


class StoredTournament(NamedTuple):
    setup: bytes
    snapshot: bytes | None
    version: int
    events: list[StoredEvent]
    """A page at most, from after the snapshot."""


class TournamentAppend(Struct, kw_only=True):
    id: str
    version: int
    """The version that the log must have."""
    now: int
    events: Sequence[bytes]
    status: str
    setup: bytes | None = None
    """Only for a new tournament."""
    snapshot: bytes | None = None
    """Of the state after these events."""
    kept_from: int | None = None
    """The events before this one are cut."""
    jobs: Schedule = {}
    idempotency: tuple[str, IdempotencyRecord] | None = None


class TournamentDump(NamedTuple):
    """A tournament's stored values, unparsed. Its events are the last ones up to the head's `version`."""

    id: str
    head: dict[str, str]
    events: list[StoredEvent]


class Listing(NamedTuple):
    """Where a tournament stands in the index."""

    cursor: str
    kind: str
    public: bool


@raises_storage_errors
class TournamentStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.running = Slots(redis, keys.RUNNING_TOURNAMENTS, lambda one: keys.of_tournament(one).head)

    def new_id(self, idempotency_id: str | None) -> str:
        """Return an id for a tournament that can be stored together with this idempotency record."""
        return keys.new_id_in_shard_of(idempotency_id) if idempotency_id else new_id()

    def idempotency_id_for(self, tournament_id: str, idempotency_id: str) -> str:
        """Return the id under which a request's record can be stored together with a change."""
        return keys.name_in_shard_of(tournament_id, idempotency_id)

    def idempotency_record(self, idempotency_id: str) -> bytes | None:
        stored: Any = self._redis.get(keys.creation_record(idempotency_id))
        return stored  # type: ignore[no-any-return]

    def ids(self) -> list[str]:
        """Return the id of every tournament. It scans the whole store, so it is for upkeep alone."""
        return keys.ids_of(self._redis, "tournament")

    def exists(self, tournament_id: str) -> bool:
        return bool(self._redis.exists(keys.of_tournament(tournament_id).head))

    def read(self, tournament_id: str) -> StoredTournament | None:
        found = _READ(self._redis, keys.of_tournament(tournament_id), PAGE) if is_id(tournament_id) else None
        if found is None:
            return None
        setup, snapshot, version, events = found
        return StoredTournament(
            setup, snapshot, int(version), [StoredEvent(int(f[1]), int(f[3]), f[5]) for _, f in events]
        )

    def events(self, tournament_id: str, after: int, upto: int) -> Iterator[StoredEvent]:
        """Yield those of the events with `after < seq <= upto` that are kept."""
        log = keys.of_tournament(tournament_id).log
        while after < upto:
            page: Any = self._redis.xrange(log, after + 1, upto, count=PAGE)
            yield from (StoredEvent(int(f[b"format"]), int(f[b"time"]), f[b"event"]) for _, f in page)
            after = int(page[-1][0].partition(b"-")[0]) if page else upto

    def append(self, append: TournamentAppend) -> bool:
        """Store it all, or nothing if the log has moved on or the request's record is there already."""
        shard = keys.shard_of(append.id)
        touched = [*keys.of_tournament(append.id), keys.outbox(shard)]
        head = {"status": append.status}
        if append.setup:
            head |= {"format": str(FORMAT), "setup": append.setup.decode()}
        if append.snapshot:
            version = append.version + len(append.events)
            head |= {"snapshot": append.snapshot.decode(), "snapshot_at": str(version)}
        plan: dict[str, object] = {
            "version": -1 if append.setup else append.version,
            "now": str(append.now),
            "format": FORMAT,
            "events": [event.decode() for event in append.events],
            "set": head,
            "jobs": {job.encode(): str(due) for job, due in append.jobs.items()},
            "channel": keys.tournament_channel(append.id),
            "outbox_channel": keys.OUTBOX_CHANNEL,
            "shard": shard,
        }
        if append.kept_from:
            plan["kept_from"] = str(append.kept_from)
        if append.idempotency:
            touched.append(keys.creation_record(append.idempotency[0]))
            plan |= {"idempotency": msgspec.json.encode(append.idempotency[1]).decode(), "kept_ms": KEPT_MS}
        return bool(_APPEND(self._redis, touched, msgspec.json.encode(plan)))

    def replace_snapshot(self, tournament_id: str, snapshot: bytes, version: int) -> None:
        """Store the state at a version, which need not be the latest."""
        _SNAPSHOT(self._redis, [keys.of_tournament(tournament_id).head], snapshot, version)

    def delete(self, tournament_id: str) -> None:
        self._redis.unlink(*keys.of_tournament(tournament_id))
        self.running.release(tournament_id)
        self._redis.publish(keys.tournament_channel(tournament_id), 0)

    def dump(self, tournament_id: str) -> TournamentDump | None:
        """Return a tournament as it stood at one version. None if it has been deleted."""
        while True:
            stored: Any = self._redis.hgetall(keys.of_tournament(tournament_id).head)
            if not stored:
                return None
            head = {field.decode(): value.decode() for field, value in stored.items()}
            version = int(head["version"])
            events = list(self.events(tournament_id, 0, version))
            # A cut while the pages were read leaves a gap, and shows as a later snapshot.
            latest: Any = self._redis.hget(keys.of_tournament(tournament_id).head, "snapshot_at")
            if len(events) == version or (
                latest == stored.get(b"snapshot_at") and self.exists(tournament_id)
            ):
                return TournamentDump(tournament_id, head, events)

    def restore(self, dump: TournamentDump) -> None:
        """Store a tournament in place of any that has its id."""
        own = keys.of_tournament(dump.id)
        self.delete(dump.id)
        numbered = list(enumerate(dump.events, int(dump.head["version"]) - len(dump.events) + 1))
        for start in range(0, len(numbered), PAGE):
            with self._redis.pipeline(transaction=False) as batch:
                for seq, event in numbered[start : start + PAGE]:
                    fields: Any = {"format": event.format, "time": event.time, "event": event.json}
                    batch.xadd(own.log, fields, id=f"{seq}-0")
                batch.execute()
        self._redis.hset(own.head, mapping=dict[Any, str](dump.head))

    def index(self, listing: Listing) -> None:
        for key in _lists_of(listing):
            self._redis.zadd(key, {listing.cursor: 0})

    def unindex(self, listing: Listing) -> None:
        for key in _lists_of(listing):
            self._redis.zrem(key, listing.cursor)

    def page(self, kind: str | None, public_only: bool, cursor: str | None, count: int) -> list[str]:
        """Return the cursors of the tournaments after `cursor`, newest first."""
        key, start = keys.tournament_index(kind, public_only), f"({cursor}" if cursor else "+"
        found: Any = self._redis.zrevrangebylex(key, start, "-", 0, count)
        return [entry.decode() for entry in found]


def _lists_of(listing: Listing) -> set[str]:
    return {
        keys.tournament_index(kind, only) for kind in (None, listing.kind) for only in (False, listing.public)
    }
