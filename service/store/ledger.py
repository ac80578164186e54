"""Owed work. It stays here, under a short lease, until it is done: Celery only carries it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from redis import Redis

from service.clock import now
from service.store import keys
from service.store.connection import Script
from service.work import Work

LEASE_MS = 5000
"""Work that nobody has held for this long is sent out again."""

_CLAIMED_AT_ONCE = 200
_CLAIM, _HOLD, _RELEASE = Script("claim"), Script("hold"), Script("release")
_BACKLOG = Script("backlog")


class Unfinished(NamedTuple):
    """Why work stays owed after a turn at it."""

    again_at: int | None = None
    caught_up_to: int | None = None
    """It is done, unless the game's log has grown past this version."""


class Backlog(NamedTuple):
    """The work that is due and not yet done, whether or not a worker has it in hand."""

    size: int
    oldest_ms: int


class Ledger:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def owe(self, work: Work, due: int) -> None:
        """Add work that does not come with an append, or bring it forward."""
        self._schedule(work, due, lt=True)

    def settle(self, work: Work) -> None:
        self._redis.zrem(_keys(work)[0], work.encode())

    def hasten(self, work: Work, due: int) -> None:
        """Bring work forward, if it is still owed."""
        self._schedule(work, due, xx=True, lt=True)

    def owes_any(self, works: Iterable[Work]) -> bool:
        return any(self._redis.zscore(_keys(work)[0], work.encode()) is not None for work in works)

    def next_due(self) -> dict[int, int]:
        """When the earliest work is due, for each shard that has any."""
        with self._redis.pipeline(transaction=False) as batch:
            for shard in range(keys.SHARDS):
                batch.zrange(keys.owed(shard), 0, 0, withscores=True)
            return {shard: int(first[0][1]) for shard, first in enumerate(batch.execute()) if first}

    def backlog(self) -> Backlog:
        shards = [_BACKLOG(self._redis, _shelves(shard), now()) for shard in range(keys.SHARDS)]
        return Backlog(sum(size for size, _ in shards), max(age for _, age in shards))

    def claim(self, shard: int) -> tuple[list[str], int | None]:
        """Lease what is due in a shard, still encoded, and say when more will be."""
        time = now()
        due, upcoming = _CLAIM(self._redis, _shelves(shard), time, time + LEASE_MS, _CLAIMED_AT_ONCE)
        return [work.decode() for work in due], None if upcoming is None else int(float(upcoming))

    def hold(self, work: Work, holder: str) -> bool:
        """Take or renew the lease. False if the work is done or in other hands."""
        return bool(_HOLD(self._redis, _keys(work), work.encode(), holder, now() + LEASE_MS, LEASE_MS))

    def release(self, work: Work, holder: str, unfinished: Unfinished | None = None) -> None:
        again_at, caught_up_to = ("" if part is None else part for part in unfinished or Unfinished())
        touched = [*_keys(work), keys.of_game(work.game).log, keys.sent(keys.shard_of(work.game))]
        wake = (keys.OWED_CHANNEL, keys.shard_of(work.game))
        _RELEASE(self._redis, touched, work.encode(), holder, again_at, caught_up_to, now(), *wake)

    def _schedule(self, work: Work, due: int, **conditions: Any) -> None:
        shard = keys.shard_of(work.game)
        if self._redis.zadd(keys.owed(shard), {work.encode(): due}, ch=True, **conditions):
            self._redis.publish(keys.OWED_CHANNEL, shard)


def _shelves(shard: int) -> tuple[str, str]:
    return keys.owed(shard), keys.sent(shard)


def _keys(work: Work) -> tuple[str, str]:
    shard = keys.shard_of(work.game)
    return keys.owed(shard), keys.in_shard(shard, f"held:{work.encode()}")
