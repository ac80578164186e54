"""The event store: one Redis stream a game, with its head beside it. It deals in bytes, not in tables."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from redis import Redis

from service.retries import KEPT_MS, Receipt
from service.store import keys, replicas
from service.store.batches import Batches
from service.store.connection import Script
from service.tokens import Role
from service.work import Job, Schedule, Work
from treering.table.document import GameMetadata
from treering.table.log import FORMAT

PAGE = 500
"""The most events that one call reads or writes, so that no game holds Redis up for long."""

HEAD_FORMAT = 1

_STAGED_MS = 10 * 60 * 1000
_READ, _APPEND, _SET_BESIDE = Script("read"), Script("append"), Script("set_beside")


class Stored(NamedTuple):
    """An event as it lies in its stream."""

    format: int
    time: int
    json: bytes


class Question(Struct, omit_defaults=True):
    page: int
    every: int | None = None
    """How far apart snapshots are. Without it, none is looked for."""
    have: int | None = None
    have_time: int | None = None
    at: int | None = None
    at_time: int | None = None
    token: str | None = None
    receipt: str | None = None


class Head(NamedTuple):
    """What is known of a game without folding its log."""

    metadata: GameMetadata
    status: str
    seed: bytes
    length: int
    role: Role | None
    """What the token in the question stands for."""
    receipt: bytes | None

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "aborted")


class Reading(NamedTuple):
    head: Head
    target: int
    """The version that was asked for, or the nearest before it. It is 0 for a time before the game."""
    first: Stored | None
    """The log's first event, unless the caller's cache holds."""
    snapshot: bytes | None
    events: list[Stored]
    """What follows the snapshot, or else the cache, or else nothing: a page at most."""


class Append(Struct, kw_only=True):
    """One command, and all that must be stored with it or not at all."""

    game: str
    version: int
    """The length that the log must have."""
    last_time: int | None = None
    """The time that its last event must have."""
    now: int
    events: Sequence[Stored]
    creates: GameMetadata | None = None
    seed: bytes | None = None
    status: str | None = None
    snapshots: Mapping[int, bytes] = {}
    granted: Mapping[str, Role] = {}
    """Tokens, by their hashes."""
    revoked: Sequence[str] = ()
    receipt: tuple[str, Receipt] | None = None
    receipt_seen: bytes | None = None
    """What the receipt's slot must still hold: nothing, or one that has expired."""
    owed: Schedule = {}
    settled: Sequence[Work] = ()
    result: bytes | None = None


class Logs:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._batches = Batches(redis)

    def read(self, game: str, question: Question) -> Reading | None:
        answer = self._batches.run(_READ, keys.of_game(game)[:4], msgspec.json.encode(question))
        if answer is None:
            return None
        (metadata, status, seed, rematch, role), length, target, first, snapshot, events, receipt = answer
        metadata = _METADATA.decode(metadata)
        if rematch:
            metadata = msgspec.structs.replace(metadata, rematch=rematch.decode())
        seed = bytes.fromhex(seed.decode())
        head = Head(metadata, status.decode(), seed, length, role and Role.decode(role), receipt)
        first = _stored(first[0][1]) if first else None
        snapshot = snapshot and snapshot.partition(b" ")[2]
        return Reading(head, target, first, snapshot, [_stored(fields) for _, fields in events])

    def events(self, game: str, after: int, upto: int) -> list[Stored]:
        """The events with `after < seq <= upto`, a page at most."""
        found: Any = self._redis.xrange(keys.of_game(game).log, after + 1, upto, count=PAGE)
        return [Stored(int(f[b"format"]), int(f[b"time"]), f[b"event"]) for _, f in found]

    def append(self, append: Append) -> bool:
        """Store it all, or nothing if the log has moved on or the same request made a game already."""
        game, shard = keys.of_game(append.game), keys.shard_of(append.game)
        touched = [*game[:5], keys.owed(shard), keys.unrated(shard)]
        if append.creates and append.receipt:
            touched.append(keys.receipt(append.receipt[0]))
        if append.creates and len(append.events) > PAGE:
            append = self._staged(append)
        return bool(self._batches.run(_APPEND, touched, _plan(append, shard)))

    def wait_for_replicas(self, count: int, game: str, version: int, time: int) -> None:
        replicas.wait_for_replicas(self._redis, count, game, version, time)

    def stage(self, game: str, events: Sequence[Stored]) -> None:
        """Write a new log page by page. Without a head it is not a game yet, and it expires."""
        log = keys.of_game(game).log
        for start in range(0, len(events), PAGE):
            with self._redis.pipeline(transaction=False) as batch:
                for seq, event in enumerate(events[start : start + PAGE], start + 1):
                    fields: Any = {"format": event.format, "time": event.time, "event": event.json}
                    batch.xadd(log, fields, id=f"{seq}-0")
                batch.pexpire(log, _STAGED_MS)
                batch.execute()

    def _staged(self, append: Append) -> Append:
        """What is left of a long new game's append once its events and snapshots are staged."""
        game = keys.of_game(append.game)
        self.stage(append.game, append.events)
        snapshots = list(append.snapshots.items())
        for start in range(0, len(snapshots), PAGE // 10):
            with self._redis.pipeline(transaction=False) as batch:
                batch.hset(game.snapshots, mapping=dict[Any, bytes](snapshots[start : start + PAGE // 10]))
                batch.pexpire(game.snapshots, _STAGED_MS)
                batch.execute()
        return msgspec.structs.replace(append, version=len(append.events), events=(), snapshots={})

    def creation_receipt(self, slot: str) -> bytes | None:
        receipt: Any = self._redis.get(keys.receipt(slot))
        return receipt  # type: ignore[no-any-return]

    def keep_snapshots(self, game: str, snapshots: Mapping[int, bytes]) -> None:
        own = keys.of_game(game)
        pairs = [part for pair in snapshots.items() for part in pair]
        _SET_BESIDE(self._redis, [own.head, own.snapshots], "HSET", *pairs)

    def tokens(self, game: str) -> dict[str, Role]:
        """The hash of each token of a game, and what it stands for."""
        head: Any = self._redis.hgetall(keys.of_game(game).head)
        return {
            field.removeprefix(b"token:").decode(): Role.decode(role)
            for field, role in head.items()
            if field.startswith(b"token:")
        }

    def propose(self, game: str, field: str, value: str) -> str | None:
        """Set a field of the head unless it is set, and return what it holds: None if the game is gone."""
        head = keys.of_game(game).head
        held: bytes | None = _SET_BESIDE(self._redis, [head, head], "HSETNX", field, value)
        return None if held is None else held.decode()

    def announce(self, game: str) -> None:
        """Wake those who wait on a game, for news that is not in its log."""
        self._redis.publish(keys.game_channel(game), 0)

    def delete(self, game: str) -> None:
        own = keys.of_game(game)
        receipt: Any = self._redis.hget(own.head, "receipt")
        self._redis.unlink(*own, *([receipt] if receipt else []))


_METADATA = msgspec.json.Decoder(GameMetadata)


def _stored(fields: list[bytes]) -> Stored:
    return Stored(int(fields[1]), int(fields[3]), fields[5])


def _plan(append: Append, shard: int) -> bytes:
    head = {f"token:{token}": role.encode() for token, role in append.granted.items()}
    if append.creates and append.seed is not None:
        metadata = msgspec.json.encode(append.creates).decode()
        head |= {"format": str(HEAD_FORMAT), "heading": metadata, "seed": append.seed.hex()}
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
        "owed": {work.encode(): due for work, due in append.owed.items()},
        "settled": [work.encode() for work in append.settled],
        "feed_work": Work(Job.FEED, append.game).encode(),
        "channel": keys.game_channel(append.game),
        "owed_channel": keys.OWED_CHANNEL,
        "shard": shard,
        "creates": append.creates is not None,
    }
    if append.last_time is not None:
        plan["last_time"] = str(append.last_time)
    if append.receipt:
        slot, receipt = append.receipt
        plan |= {"slot": slot, "receipt": msgspec.json.encode(receipt).decode(), "receipt_ms": KEPT_MS}
        plan["receipt_seen"] = (append.receipt_seen or b"").decode()
    if append.result:
        plan |= {"game": append.game, "result": append.result.decode()}
    return msgspec.json.encode(plan)
