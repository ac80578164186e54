"""The event store: a Redis stream for each game's log, and beside it a hash, the head, for its record."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import msgspec
from redis import Redis

from service.idempotency import KEPT_MS
from service.storage.dump import DamagedData, Fields, parse_events, parse_record, tokens_in
from service.storage.feed_records import StoredChange
from service.storage.log_records import (
    GAME_FORMAT,
    PAGE,
    Append,
    ReadRequest,
    ReadResult,
    StoredEvent,
)
from service.storage.records import Job, JobType
from service.storage.redis import keys, replicas
from service.storage.redis.batcher import Batcher
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.outbox import SWEEP_MS
from service.tokens import Role, new_id
from treering.table.log import FORMAT

_STAGED_MS = 10 * 60 * 1000
_READ, _APPEND, _SET_IF_GAME_EXISTS = Script("read"), Script("append"), Script("set_if_game_exists")
_READ_FOLLOWING, _LINK_REMATCH = Script("read_following"), Script("link_rematch")
_HEAD_FIELDS = (b"heading", b"status", b"seed", b"rematch")
"""In the order in which `read.lua` gives them."""


@raises_storage_errors
class Logs:
    """The games that are in Redis. The part named `logs` is a `GameStore`, which adds the archive."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._batcher = Batcher(redis)

    def new_id(self, idempotency_id: str | None = None) -> str:
        """Return an id for a game that can be stored together with this idempotency record."""
        return keys.new_id_in_shard_of(idempotency_id) if idempotency_id else new_id()

    def ids(self) -> list[str]:
        """Return the id of every game. It scans the whole store, so it is for upkeep alone."""
        return keys.ids_of(self._redis, "game")

    def ids_in_batches(self, size: int) -> Iterator[list[str]]:
        """Like `ids`, without holding them all. One may come twice."""
        ids = keys.scan_ids(self._redis, "game")
        while batch := list(islice(ids, size)):
            yield batch

    def in_redis(self, game_id: str) -> bool:
        return bool(self._redis.exists(keys.of_game(game_id).head))

    def read(self, game_id: str, request: ReadRequest) -> ReadResult | None:
        answer = self._batcher.run(_READ, keys.of_game(game_id)[:4], msgspec.json.encode(request))
        if answer is None:
            return None
        (*fields, role), length, target, first, snapshot, events, earlier, has_gap = answer
        record = parse_record(game_id, dict(zip(_HEAD_FIELDS, fields, strict=True)), length, role, earlier)
        if has_gap:
            raise DamagedData("its log has a gap", record)
        try:
            first, events = _event(first[0][1]) if first else None, [_event(fields) for _, fields in events]
        except (IndexError, ValueError):
            raise DamagedData("an event cannot be read", record) from None
        return ReadResult(record, target, first, snapshot and snapshot.partition(b" ")[2], events)

    def events(self, game_id: str, after: int, upto: int) -> list[StoredEvent]:
        """Return the events with `after < seq <= upto`, a page at most."""
        found: Any = self._redis.xrange(keys.of_game(game_id).log, after + 1, upto, count=PAGE)
        return parse_events(found, after)

    def following(self, game_id: str, version: int, time: int, most: int) -> list[StoredEvent]:
        """Return all that follows the event with this `seq` and time, or nothing if it is over `most` events.

        It is a short cut, and checks less than `read`: nothing is also its answer for a game that has gone.
        """
        flat = self._batcher.run(_READ_FOLLOWING, [keys.of_game(game_id).log], version, time, most)
        return [StoredEvent(int(flat[at]), int(flat[at + 1]), flat[at + 2]) for at in range(0, len(flat), 3)]

    def append(self, append: Append) -> bool:
        """Store it all, or nothing if the log has moved on or the same request made a game already."""
        game_id, creates = append.record.metadata.id, append.version == 0 and not append.damaged
        shard = keys.shard_of(game_id)
        touched = [
            *keys.of_game(game_id)[:5],
            keys.outbox(shard),
            keys.unrated(shard),
            keys.feed(shard),
            keys.index_queue(shard),
        ]
        if creates and append.idempotency:
            touched.append(keys.creation_record(append.idempotency[0]))
        if creates and len(append.events) > PAGE:
            self._stage(game_id, append.events, append.snapshots)
            append = msgspec.structs.replace(append, version=len(append.events), events=(), snapshots={})
        return bool(self._batcher.run(_APPEND, touched, _plan(append, shard, creates)))

    def wait_for_replicas(self, count: int, game_id: str, version: int, time: int) -> None:
        replicas.wait_for_replicas(self._redis, count, game_id, version, time)

    def _stage(self, game_id: str, events: Sequence[StoredEvent], snapshots: Mapping[int, bytes]) -> None:
        """Write a new log page by page. Without a head it is not a game yet, and it expires."""
        own, buckets = keys.of_game(game_id), list(snapshots.items())
        for start in range(0, len(events), PAGE):
            with self._redis.pipeline(transaction=False) as batch:
                for seq, event in enumerate(events[start : start + PAGE], start + 1):
                    fields: Any = {"format": event.format, "time": event.time, "event": event.json}
                    batch.xadd(own.log, fields, id=f"{seq}-0")
                batch.pexpire(own.log, _STAGED_MS)
                batch.execute()
        for start in range(0, len(buckets), PAGE // 10):
            with self._redis.pipeline(transaction=False) as batch:
                batch.hset(own.snapshots, mapping=dict[Any, bytes](buckets[start : start + PAGE // 10]))
                batch.pexpire(own.snapshots, _STAGED_MS)
                batch.execute()

    def creation_record(self, idempotency_id: str) -> bytes | None:
        """Return the idempotency record of a request that made a game."""
        stored: Any = self._redis.get(keys.creation_record(idempotency_id))
        return stored  # type: ignore[no-any-return]

    def save_snapshots(self, game_id: str, snapshots: Mapping[int, bytes]) -> None:
        own = keys.of_game(game_id)
        pairs = [part for pair in snapshots.items() for part in pair]
        _SET_IF_GAME_EXISTS(self._redis, [own.head, own.snapshots], "HSET", *pairs)

    def drop_snapshots(self, game_id: str) -> None:
        self._redis.unlink(keys.of_game(game_id).snapshots)

    def head(self, game_id: str) -> Fields:
        """Return every field of a game's head, or none if there is no such game."""
        stored: Any = self._redis.hgetall(keys.of_game(game_id).head)
        return dict(stored)

    def tokens(self, game_id: str) -> dict[str, Role]:
        """Return the hash of each token of a game, and what it stands for."""
        return tokens_in(self.head(game_id))

    def reserve_rematch(self, game_id: str) -> str | None:
        """Return the id that the game's rematch will have, the same for all who ask. None if it is gone."""
        return self._set_once(game_id, "rematch_id", new_id())

    def link_rematch(self, game_id: str, rematch_id: str, change: StoredChange) -> None:
        touched = [keys.of_game(game_id).head, keys.feed(keys.shard_of(game_id))]
        arguments = (rematch_id, msgspec.json.encode(change), keys.FEED_CHANNEL)
        # If the head is missing, writing its reservation again tells whether the game still exists.
        while not _LINK_REMATCH(self._redis, touched, *arguments):
            if self._set_once(game_id, "rematch_id", rematch_id) is None:
                return
        self.notify(game_id)

    def unlink_rematch(self, game_id: str) -> None:
        self._redis.hdel(keys.of_game(game_id).head, "rematch")

    def notify(self, game_id: str) -> None:
        """Wake those who wait on a game, for a change that is not in its log."""
        self._redis.publish(keys.game_channel(game_id), 0)

    def delete(self, game_id: str) -> None:
        own = keys.of_game(game_id)
        creation_record: Any = self._redis.hget(own.head, "receipt")
        self._redis.unlink(*own, *([creation_record] if creation_record else []))

    def _set_once(self, game_id: str, field: str, value: str) -> str | None:
        head = keys.of_game(game_id).head
        held: bytes | None = _SET_IF_GAME_EXISTS(self._redis, [head, head], "HSETNX", field, value)
        return None if held is None else held.decode()


def _event(fields: list[bytes]) -> StoredEvent:
    return StoredEvent(int(fields[1]), int(fields[3]), fields[5])


def _plan(append: Append, shard: int, creates: bool) -> bytes:
    """Return the argument of `append.lua`."""
    record, game_id = append.record, append.record.metadata.id
    head = {f"token:{token}": role.encode() for token, role in append.granted.items()}
    if creates:
        metadata = msgspec.json.encode(record.metadata).decode()
        head |= {"format": str(GAME_FORMAT), "heading": metadata, "seed": record.seed.hex()}
    if append.status:
        head["status"] = append.status
    plan: dict[str, object] = {
        "version": append.version,
        "now": append.now,
        "format": FORMAT,
        "entries": [(event.time, event.json.decode()) for event in append.events],
        "snapshots": {bucket: snapshot.decode() for bucket, snapshot in append.snapshots.items()},
        "set": head,
        "unset": [f"token:{token}" for token in append.revoked],
        "jobs_added": {job.encode(): due for job, due in append.jobs_added.items()},
        "jobs_removed": [job.encode() for job in append.jobs_removed],
        "swept_by": append.now + 2 * SWEEP_MS,
        "subscription_job": Job(JobType.SUBSCRIPTION, game_id).encode(),
        "channel": keys.game_channel(game_id),
        "player_channels": [keys.player_channel(player) for player in append.players_to_wake],
        "outbox_channel": keys.OUTBOX_CHANNEL,
        "changes": [msgspec.json.encode(change).decode() for change in append.changes],
        "feed_channel": keys.FEED_CHANNEL,
        "shard": shard,
        "creates": creates,
        "damaged": append.damaged,
        "reindex": append.reindex and f"{game_id}:{append.version}",
    }
    if append.last_time is not None:
        plan["last_time"] = str(append.last_time)
    if append.idempotency:
        plan["idempotency"] = {
            "id": append.idempotency[0],
            "record": msgspec.json.encode(append.idempotency[1]).decode(),
            "as_read": (record.idempotency_record or b"").decode(),
            "kept_ms": KEPT_MS,
        }
    if append.result:
        plan |= {"game": game_id, "result": msgspec.json.encode(append.result).decode()}
    return msgspec.json.encode(plan)
