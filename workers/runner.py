"""Runs a job under its lease, so that a second copy of its task does nothing and a lost one is resent."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from service import diagnostics
from service.clock import now
from service.games.projections import DamagedGame
from service.refusals import NotFound
from service.storage.errors import StorageError
from service.storage.records import Job, Reschedule
from service.storage.redis.counters import Counters
from service.storage.redis.outbox import LEASE_MS, Outbox
from workers.calling import TooManyCalls

logger = logging.getLogger(__name__)

Handler = Callable[[Job], Reschedule | None]
"""Does a job, and returns None once it is done. Doing it twice must change nothing."""

_DAMAGED_RETRY_MS = 60_000
_TOO_MANY_CALLS_RETRY_MS = 250


class JobRunner:
    def __init__(self, *, outbox: Outbox, counters: Counters) -> None:
        self._outbox = outbox
        self._counters = counters
        self._held: dict[Job, str] = {}
        self._lock = threading.Lock()
        self._renewer: threading.Thread | None = None

    def run(self, job: Job, handler: Handler) -> None:
        holder = secrets.token_hex(8)
        diagnostics.context.set({"work": job.encode()})
        try:
            if not self._outbox.acquire(job, holder):
                return
            self._keep_renewing(job, holder)
            try:
                reschedule = self._attempt(job, handler)
            finally:
                with self._lock:
                    self._held.pop(job, None)
            self._outbox.release(job, holder, reschedule)
        except StorageError as error:
            logger.warning("the job will be sent again: Redis is unavailable (%s)", error.reason)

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
            return None if damaged.record.ended else Reschedule(now() + _DAMAGED_RETRY_MS)
        except TooManyCalls:
            outcome = "put_off"
            return Reschedule(now() + _TOO_MANY_CALLS_RETRY_MS)
        except StorageError:
            raise
        except Exception:
            logger.exception("the job failed, and will be tried again")
            return Reschedule(now() + LEASE_MS)
        finally:
            self._counters.count("work", job.type, outcome)

    def _keep_renewing(self, job: Job, holder: str) -> None:
        with self._lock:
            self._held[job] = holder
            if self._renewer is None:  # Started here, since a thread would not survive Celery's fork.
                self._renewer = threading.Thread(target=self._renew, name="leases", daemon=True)
                self._renewer.start()

    def _renew(self) -> None:
        while True:
            time.sleep(LEASE_MS / 4000)
            for job in list(self._held):
                # Under the lock, so that a lease is not taken again just after it was released.
                with self._lock, suppress(StorageError):
                    if holder := self._held.get(job):
                        self._outbox.acquire(job, holder)
