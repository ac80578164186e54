"""The leases of the jobs that one worker is doing, or that wait in its lanes."""

import secrets
import threading
import time
from contextlib import suppress

from service.storage.errors import StorageError
from service.storage.records import Job
from service.storage.redis.outbox import LEASE_MS, Outbox


class Leases:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._holders: dict[Job, str] = {}
        self._lock = threading.Lock()
        self._renewer: threading.Thread | None = None

    def take(self, job: Job) -> bool:
        """Take a job's lease and keep renewing it. False if the job is done, or some worker has it."""
        holder = secrets.token_hex(8)
        if not self._outbox.acquire(job, holder):
            return False
        with self._lock:
            # If the job is here already, its lease had lapsed. It carries on under the new one.
            is_new = job not in self._holders
            self._holders[job] = holder
            if self._renewer is None:  # Started here, since a thread would not survive Celery's fork.
                self._renewer = threading.Thread(target=self._keep_renewing, name="leases", daemon=True)
                self._renewer.start()
        return is_new

    def stop_renewing(self, job: Job) -> str:
        """Return the lease's holder, with which it can be released before it lapses."""
        with self._lock:
            return self._holders.pop(job)

    def _keep_renewing(self) -> None:
        while True:
            time.sleep(LEASE_MS / 4000)
            with suppress(StorageError):
                self._outbox.renew(self._holders.copy())
