"""Moves whole games out of Redis and into it, without parsing them: for backups and for the archive.

A game that is moving has a ticket, a random value under a key of its own. Whatever else moves, replaces or
deletes the game ends the ticket, and the move then does nothing.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, Literal

import msgspec
from redis import Redis

from service.clock import now
from service.idempotency import KEPT_MS
from service.storage.dump import Fields, GameDump, StreamEntry, as_text
from service.storage.log_records import PAGE
from service.storage.records import Job, JobType
from service.storage.redis import keys
from service.storage.redis.connection import Argument, Script
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.pipelining import ScriptCall, run_all

Command = Sequence[Argument]

_TICKET_MS = _STAGED_MS = 10 * 60 * 1000
_STAY_MS = 2000
"""A game that is brought back stays at least this long, so that the write that it came for finds it."""

_READ, _WRITE, _BURY = Script("read_dump"), Script("write_dump"), Script("bury")
_BEGIN_RETURN, _LEAVE = Script("begin_return"), Script("leave_for_archive")


@raises_storage_errors
class Dumps:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def read(self, game_id: str) -> GameDump | None:
        """Return the game as it stood at one instant, without snapshots. None if it is not in Redis."""
        own = keys.of_game(game_id)
        touched = [own.head, own.log, own.idempotency_records, own.subscriptions, own.hints]
        while answer := _READ(self._redis, touched, PAGE):
            head, records, subscriptions, hints = map(_fields, answer[:4])
            last, log = answer[4], [(entry_id, _fields(fields)) for entry_id, fields in answer[5]]
            while log and log[-1][0] != last and (page := self._page_after(own.log, log[-1][0], last)):
                log += page
            if not log or log[-1][0] == last:  # Otherwise it has left or been replaced meanwhile.
                hashes = {"idempotency_records": records, "subscriptions": subscriptions, "hints": hints}
                return GameDump(id=game_id, head=head, log=log, **hashes)  # type: ignore[arg-type]
        return None

    def head_field(self, game_id: str, field: str) -> bytes | None:
        stored: Any = self._redis.hget(keys.of_game(game_id).head, field)
        return stored  # type: ignore[no-any-return]

    def snapshots(self, game_id: str) -> dict[int, bytes]:
        found = self._redis.hscan_iter(keys.of_game(game_id).snapshots, count=100)
        return {int(bucket): snapshot for bucket, snapshot in found if bucket.isdigit()}

    def idempotency_record(self, game_id: str, idempotency_id: str) -> bytes | None:
        """These records stay in Redis when their game is archived, until they expire."""
        stored: Any = self._redis.hget(keys.of_game(game_id).idempotency_records, idempotency_id)
        return stored  # type: ignore[no-any-return]

    def idempotency_records(self, game_id: str) -> Fields:
        stored: Any = self._redis.hgetall(keys.of_game(game_id).idempotency_records)
        return dict(stored)

    def write(self, dumps: Sequence[GameDump]) -> None:
        """Store games, each in place of any that has its id."""
        calls = []
        for dump in dumps:
            records, shard = keys.of_game(dump.id).idempotency_records, keys.shard_of(dump.id)
            more: list[Command] = [("UNLINK", records), *_hash_writes(records, dump.idempotency_records)]
            more += [("PEXPIRE", records, KEPT_MS), ("SREM", keys.tombstones(shard), dump.id)]
            calls.append(self._write_call(dump, "", [*more, ("ZREM", keys.archive_queue(shard), dump.id)]))
        run_all(self._redis, calls)

    def begin_return(self, game_id: str) -> str | bool:
        """Return a ticket for bringing a game back, True if it is in Redis, or False if it was deleted."""
        touched = [keys.of_game(game_id).head, keys.ticket(game_id), keys.tombstones(keys.shard_of(game_id))]
        answer = _BEGIN_RETURN(self._redis, touched, game_id, secrets.token_hex(8), _TICKET_MS)
        return answer.decode() if isinstance(answer, bytes) else bool(answer)

    def finish_return(self, dump: GameDump, ticket: str) -> bool:
        """Put an archived game into Redis, to be archived again later. False if the ticket has ended."""
        again = ("ZADD", keys.archive_queue(keys.shard_of(dump.id)), now() + _STAY_MS, dump.id)
        return bool(run_all(self._redis, [self._write_call(dump, ticket, [again])])[0])

    def leave(
        self, dumps: Sequence[GameDump], step: Literal["prepare", "remove"], ticket: str
    ) -> list[GameDump]:
        """Take one step of `leave_for_archive.lua` for each game. Return those for which it succeeded."""
        answers = run_all(self._redis, [_leave_call(dump, step, ticket) for dump in dumps])
        return [dump for dump, succeeded in zip(dumps, answers, strict=True) if succeeded]

    def delete_with_tombstone(self, game_id: str, archived_head: Fields) -> None:
        """Delete a game that may have rows in the database, and leave a tombstone."""
        own, shard = keys.of_game(game_id), keys.shard_of(game_id)
        creation_record: Any = archived_head.get(b"receipt") or self.head_field(game_id, "receipt")
        queues = [keys.tombstones(shard), keys.index_queue(shard), keys.archive_queue(shard)]
        deleted = [*own, keys.ticket(game_id), *([creation_record.decode()] if creation_record else [])]
        _BURY(self._redis, [*queues, *deleted], game_id, now())

    def has_tombstone(self, game_id: str) -> bool:
        return bool(self._redis.sismember(keys.tombstones(keys.shard_of(game_id)), game_id))

    def _page_after(self, log: str, entry_id: bytes, last: bytes) -> list[StreamEntry]:
        page: Any = self._redis.xrange(log, b"(" + entry_id, last, count=PAGE)
        return list(page)

    def _write_call(self, dump: GameDump, ticket: str, more: Sequence[Command]) -> ScriptCall:
        own, shard = keys.of_game(dump.id), keys.shard_of(dump.id)
        touched = [keys.ticket(dump.id), *own, keys.tombstones(shard), keys.archive_queue(shard)]
        commands: list[Command] = [("UNLINK", own.head, own.log, own.snapshots, own.subscriptions, own.hints)]
        large = {own.log: _log_writes, own.snapshots: _snapshot_writes}
        for key, writes in large.items():
            if len(dump.log) <= PAGE:
                commands += writes(key, dump)
            elif self._stage(staged := keys.staged(key), writes(staged, dump)):
                touched.append(staged)
                # The first of these fails if the staged key has expired, before anything has been lost.
                commands = [("RENAME", staged, staged), *commands, ("RENAME", staged, key), ("PERSIST", key)]
        for key, fields in {
            own.head: dump.head,
            own.subscriptions: dump.subscriptions,
            own.hints: dump.hints,
        }.items():
            commands += _hash_writes(key, fields)
        words = [word for command in (*commands, *more) for word in (len(command), *command)]
        return ScriptCall(_WRITE, touched, (ticket, *words))

    def _stage(self, key: str, commands: Iterator[Command]) -> bool:
        """Write a large value in steps under a key that expires. False if there was nothing to write."""
        written = False
        while step := list(islice(commands, PAGE // 5)):
            with self._redis.pipeline(transaction=False) as batch:
                for command in step:
                    batch.execute_command(*command)
                batch.pexpire(key, _STAGED_MS)
                batch.execute()
            written = True
        return written


def _fields(flat: list[bytes]) -> Fields:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def _log_writes(key: str, dump: GameDump) -> Iterator[Command]:
    return (
        ("XADD", key, entry_id, *chain(*fields.items())) for entry_id, fields in dump.log_with_unreadable()
    )


def _snapshot_writes(key: str, dump: GameDump) -> Iterator[Command]:
    return (("HSET", key, bucket, snapshot) for bucket, snapshot in dump.snapshots.items())


def _hash_writes(key: str, fields: Mapping[bytes, bytes]) -> Iterator[Command]:
    return (("HSET", key, name, value) for name, value in fields.items())


def _leave_call(dump: GameDump, step: str, ticket: str) -> ScriptCall:
    own, shard = keys.of_game(dump.id), keys.shard_of(dump.id)
    touched = [own.head, own.log, own.snapshots, own.subscriptions, own.hints, own.extensions]
    expected = {
        "id": dump.id,
        "head": as_text(dump.head),
        "subscriptions": as_text(dump.subscriptions),
        "hints": as_text(dump.hints),
        "length": len(dump.log),
        "last_event": dump.log[-1][1][b"event"].decode(),
        "expiry_job": Job(JobType.EXPIRE, dump.id).encode(),
    }
    touched += [keys.ticket(dump.id), keys.outbox(shard), keys.archive_queue(shard)]
    return ScriptCall(_LEAVE, touched, (msgspec.json.encode(expected), step, ticket, _TICKET_MS))
