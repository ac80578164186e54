"""The outbox. A job stays here, under a short lease, until it is done: Celery only carries it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from redis import Redis

from service.clock import now
from service.storage.records import Job, Reschedule, Schedule
from service.storage.redis import keys
from service.storage.redis.batcher import Batcher
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

LEASE_MS = 5000
"""A job whose lease nobody has renewed for this long is dispatched again."""
SWEEP_MS = 1000
"""How often a dispatcher looks at every shard. It is not notified of a job that is due well after that."""

_CLAIMED_AT_ONCE = 200
_CLAIM, _ACQUIRE, _RELEASE = Script("claim"), Script("acquire"), Script("release")
_RENEW, _BACKLOG = Script("renew"), Script("backlog")


class Backlog(NamedTuple):
    """The jobs that are due and not yet done, whether or not a worker has started them."""

    size: int
    oldest_ms: int


@raises_storage_errors
class OutboxListener:
    """Tells a dispatcher which shards have new jobs. Pub/Sub can drop a message, so sweep as well."""

    def __init__(self, redis: Redis) -> None:
        self._pubsub = redis.pubsub(ignore_subscribe_messages=True)
        self._pubsub.subscribe(keys.OUTBOX_CHANNEL)

    def wait(self, seconds: float) -> set[int]:
        shards = set()
        while message := self._pubsub.get_message(timeout=seconds):
            shards.add(int(message["data"]))
            seconds = 0
        return shards

    def close(self) -> None:
        self._pubsub.close()


@raises_storage_errors
class Outbox:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._batcher = Batcher(redis)

    def add(self, job: Job, due: int) -> None:
        """Add a job that does not come with an append, or make it due sooner."""
        self._schedule(job, due, lt=True)

    def add_all(self, jobs: Schedule) -> None:
        """Add many jobs in few round trips. The dispatcher finds them at its next sweep."""
        waiting = iter(jobs.items())
        while some := list(islice(waiting, 500)):
            with self._redis.pipeline(transaction=False) as batch:
                for job, due in some:
                    batch.zadd(_outbox_of(job), {job.encode(): due}, lt=True)
                batch.execute()

    def remove(self, job: Job) -> None:
        self._redis.zrem(_outbox_of(job), job.encode())

    def bring_forward(self, job: Job, due: int) -> None:
        """Make a job due sooner, if it is still in the outbox."""
        self._schedule(job, due, xx=True, lt=True)

    def has_any(self, jobs: Iterable[Job]) -> bool:
        return any(self._redis.zscore(_outbox_of(job), job.encode()) is not None for job in jobs)

    def listen(self) -> OutboxListener:
        return OutboxListener(self._redis)

    def next_due(self) -> dict[int, int]:
        """Return when the earliest job is due, for each shard that has any."""
        with self._redis.pipeline(transaction=False) as batch:
            for shard in range(keys.SHARDS):
                batch.zrange(keys.outbox(shard), 0, 0, withscores=True)
            return {shard: int(first[0][1]) for shard, first in enumerate(batch.execute()) if first}

    def backlog(self) -> Backlog:
        shards = [_BACKLOG(self._redis, _shard_keys(shard), now()) for shard in range(keys.SHARDS)]
        return Backlog(sum(size for size, _ in shards), max(age for _, age in shards))

    def claim(self, shard: int) -> tuple[list[str], int | None]:
        """For the dispatcher: return a shard's due jobs, still encoded, and when the next is due.

        Each is put off for one lease, with no holder yet, so it is sent again unless a worker acquires it.
        """
        time = now()
        due, upcoming = _CLAIM(self._redis, _shard_keys(shard), time, time + LEASE_MS, _CLAIMED_AT_ONCE)
        return [job.decode() for job in due], None if upcoming is None else int(float(upcoming))

    def acquire(self, job: Job, holder: str) -> bool:
        """For a worker: take a job's lease. False if the job is done, or another worker holds it."""
        touched = [*_job_keys(job), keys.leased(keys.shard_of(job.game_id))]
        return bool(self._batcher.run(_ACQUIRE, touched, job.encode(), holder, now(), LEASE_MS))

    def renew(self, holders: Mapping[Job, str]) -> None:
        """Renew each of these jobs' leases that its holder still has."""
        by_outbox = defaultdict(list)
        for job in holders:
            by_outbox[_outbox_of(job)].append(job)
        for outbox, jobs in by_outbox.items():
            locks = [_job_keys(job)[1] for job in jobs]
            pairs = [part for job in jobs for part in (job.encode(), holders[job])]
            _RENEW(self._redis, [outbox, *locks], now() + LEASE_MS, LEASE_MS, *pairs)

    def release(self, job: Job, holder: str, reschedule: Reschedule | None = None) -> None:
        """Give up the lease, and remove the job unless it is rescheduled."""
        at, if_log_beyond = ("" if part is None else part for part in reschedule or Reschedule())
        shard = keys.shard_of(job.game_id)
        touched = [*_job_keys(job), keys.of_game(job.game_id).log, keys.leased(shard)]
        arguments = (job.encode(), holder, at, if_log_beyond, now(), keys.OUTBOX_CHANNEL, shard)
        self._batcher.run(_RELEASE, touched, *arguments)

    def _schedule(self, job: Job, due: int, **conditions: Any) -> None:
        if self._redis.zadd(_outbox_of(job), {job.encode(): due}, ch=True, **conditions):
            self._redis.publish(keys.OUTBOX_CHANNEL, keys.shard_of(job.game_id))


def _outbox_of(job: Job) -> str:
    return keys.outbox(keys.shard_of(job.game_id))


def _shard_keys(shard: int) -> tuple[str, str]:
    return keys.outbox(shard), keys.leased(shard)


def _job_keys(job: Job) -> tuple[str, str]:
    return _outbox_of(job), keys.lease_holder(keys.shard_of(job.game_id), job.encode())
