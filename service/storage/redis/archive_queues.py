"""The archiver's own outbox: the games to index, and those to move to the archive.

An append adds to it atomically, as it does with jobs. It is apart from them because the archiver takes many
games in one transaction, and because nothing else should wait while the database is down.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from redis import Redis

from service.clock import now
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

DELETED = "deleted"
"""The status of a game that has a tombstone."""

_FROM_A_SHARD = 8
LEAD_MS = 3000
_LEAD = Script("lead")


class DueGames(NamedTuple):
    to_index: list[str]
    """Each is a game's id, a colon, and what tells this change from later ones."""
    to_archive: list[str]


class QueueLag(NamedTuple):
    size: int
    oldest_ms: int


@raises_storage_errors
class ArchiveQueues:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def lead(self, holder: str) -> bool:
        """Take or renew the turn to be the archiver. Two at once do no harm, but repeat each other."""
        return bool(_LEAD(self._redis, [keys.ARCHIVER], holder, LEAD_MS))

    def due(self, ended_by: int) -> DueGames:
        """Return some of the games to index, and some of those that ended by that time, oldest first."""
        with self._redis.pipeline(transaction=False) as batch:
            for shard in range(keys.SHARDS):
                batch.zrange(keys.index_queue(shard), 0, _FROM_A_SHARD - 1)
                batch.zrangebyscore(keys.archive_queue(shard), "-inf", ended_by, 0, _FROM_A_SHARD)
            found = batch.execute()
        return DueGames(*([name.decode() for names in found[n::2] for name in names] for n in (0, 1)))

    def queue_for_index(self, game_ids: Iterable[str]) -> None:
        self._add(
            {(keys.index_queue(keys.shard_of(one)), f"{one}:found"): now() for one in game_ids}, nx=True
        )

    def remove_indexed(self, changes: Collection[str], deleted: Collection[str]) -> None:
        """Remove changes that the index now has, and the tombstones of games whose rows are gone."""
        with self._redis.pipeline(transaction=False) as batch:
            for game_id in deleted:
                batch.srem(keys.tombstones(keys.shard_of(game_id)), game_id)
            for change in changes:
                batch.zrem(keys.index_queue(keys.shard_of(change.partition(":")[0])), change)
            batch.execute()

    def queue_for_archive(self, ended_at: Mapping[str, int]) -> None:
        self._add(
            {(keys.archive_queue(keys.shard_of(one)), one): at for one, at in ended_at.items()}, nx=True
        )

    def postpone_archiving(self, game_ids: Iterable[str], as_if_ended_at: int) -> None:
        self._add(
            {(keys.archive_queue(keys.shard_of(one)), one): as_if_ended_at for one in game_ids}, xx=True
        )

    def unqueue_from_archive(self, game_id: str) -> None:
        self._redis.zrem(keys.archive_queue(keys.shard_of(game_id)), game_id)

    def awaiting_archive(self, game_ids: Sequence[str]) -> set[str]:
        with self._redis.pipeline(transaction=False) as batch:
            for game_id in game_ids:
                batch.zscore(keys.archive_queue(keys.shard_of(game_id)), game_id)
            return {one for one, score in zip(game_ids, batch.execute(), strict=True) if score is not None}

    def statuses(self, game_ids: Sequence[str]) -> dict[str, str]:
        """Return the status of each game that is in Redis, and `DELETED` for each that has a tombstone."""
        with self._redis.pipeline(transaction=False) as batch:
            for game_id in game_ids:
                batch.hget(keys.of_game(game_id).head, "status")
                batch.exists(keys.of_game(game_id).head)
                batch.sismember(keys.tombstones(keys.shard_of(game_id)), game_id)
            found = batch.execute()
        return {
            game_id: DELETED if buried else (status or b"").decode(errors="replace")
            for game_id, status, exists, buried in zip(
                game_ids, found[::3], found[1::3], found[2::3], strict=True
            )
            if exists or buried
        }

    def just_deleted(self) -> set[str]:
        """Return the games that have a tombstone. Of a long backlog, it is only some."""
        with self._redis.pipeline(transaction=False) as batch:
            for shard in range(keys.SHARDS):
                batch.srandmember(keys.tombstones(shard), _FROM_A_SHARD)
            return {game_id.decode() for found in batch.execute() for game_id in found}

    def lags(self, ended_by: int) -> tuple[QueueLag, QueueLag]:
        """Return how far behind the index is, and how far the archive."""
        lags = []
        for queue, due_by in ((keys.index_queue, now()), (keys.archive_queue, ended_by)):
            with self._redis.pipeline(transaction=False) as batch:
                for shard in range(keys.SHARDS):
                    batch.zcount(queue(shard), "-inf", due_by)
                    batch.zrange(queue(shard), 0, 0, withscores=True)
                found = batch.execute()
            oldest = min([due_by, *(int(first[0][1]) for first in found[1::2] if first)])
            lags.append(QueueLag(sum(found[::2]), due_by - oldest))
        return lags[0], lags[1]

    def _add(self, scores: Mapping[tuple[str, str], int], *, nx: bool = False, xx: bool = False) -> None:
        with self._redis.pipeline(transaction=False) as batch:
            for (queue, member), score in scores.items():
                batch.zadd(queue, {member: score}, nx=nx, xx=xx)
            batch.execute()
