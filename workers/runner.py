"""Runs a job under its lease, so that a second copy of its task does nothing and a lost one is resent."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from cachetools import LRUCache

from service import diagnostics
from service.bots.registry import Bots
from service.clock import now
from service.games.commands import Games
from service.games.projections import DamagedGame
from service.refusals import NotFound
from service.storage.errors import StorageError
from service.storage.records import Job, Reschedule
from service.storage.redis.counters import Counters
from service.storage.redis.outbox import LEASE_MS, Outbox
from service.storage.redis.subscriptions import SubscriptionStore
from workers.fair_queue import FairQueue
from workers.lanes import Lanes
from workers.leases import Leases

logger = logging.getLogger(__name__)

Handler = Callable[[Job], Reschedule | None]
"""Does a job, and returns None once it is done. Doing it twice must change nothing."""

_DAMAGED_RETRY_MS = 60_000
_FIRST_PASS_MS = 50
_PASSES_REMEMBERED = 10_000


class JobRunner:
    def __init__(
        self,
        *,
        games: Games,
        bots: Bots,
        subscription_store: SubscriptionStore,
        outbox: Outbox,
        counters: Counters,
    ) -> None:
        self._lanes = Lanes(games=games, bots=bots, subscription_store=subscription_store)
        self._queue = FairQueue()
        self._outbox = outbox
        self._counters = counters
        self._leases = Leases(outbox)
        self._pass_delays: LRUCache[Job, int] = LRUCache(_PASSES_REMEMBERED)
        self._passing = Lock()

    def run(self, job: Job, handler: Handler) -> None:
        """Do a job, or leave it to wait in its lane."""
        with _working_on(job):
            lane = self._lanes.of(job)
            # A bot that pulls its turns is never called, so its jobs need not wait in a full lane.
            if lane and not self._queue.has_room(lane) and self._lanes.makes_no_call(job, lane):
                lane = None
            if not self._leases.take(job):
                return
            if lane is None:
                self._finish(job, handler)
            elif not self._queue.submit(lane, lambda: self._finish(job, handler)):
                self._finish(job, lambda _: Reschedule(now() + LEASE_MS))

    def _finish(self, job: Job, handler: Handler) -> None:
        with _working_on(job):
            try:
                reschedule = self._attempt(job, handler)
            finally:
                holder = self._leases.stop_renewing(job)
            self._outbox.release(job, holder, reschedule)

    def _attempt(self, job: Job, handler: Handler) -> Reschedule | None:
        outcome = "failed"
        try:
            reschedule = handler(job)
            outcome = "put_off" if reschedule and reschedule.at else "done"
            return reschedule
        except NotFound:  # The game has been deleted.
            outcome = "done"
            return None
        except DamagedGame as damaged:  # A later release may load it again.
            if damaged.lacks_plugin:
                outcome = "put_off"
                return self._pass_on(job)
            return None if damaged.record.ended else Reschedule(now() + _DAMAGED_RETRY_MS)
        except StorageError:
            raise
        except Exception:
            logger.exception("the job failed, and will be tried again")
            return Reschedule(now() + LEASE_MS)
        finally:
            self._counters.count("work", job.type, outcome)

    def _pass_on(self, job: Job) -> Reschedule:
        """Leave a job to another worker. There may be none, so it waits longer each time."""
        with self._passing:
            delay = self._pass_delays.get(job, _FIRST_PASS_MS)
            self._pass_delays[job] = min(delay * 3 // 2, _DAMAGED_RETRY_MS)
        return Reschedule(now() + delay)


@contextmanager
def _working_on(job: Job) -> Iterator[None]:
    """Name the job in the log, and leave it to be sent again if Redis is down."""
    diagnostics.context.set({"work": job.encode()})
    try:
        yield
    except StorageError as error:
        logger.warning("the job will be sent again: Redis is unavailable (%s)", error.reason)
