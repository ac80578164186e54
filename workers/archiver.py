"""The loop that runs the archiver. It is a thread in each `chores` worker, and they take turns."""

import logging
import secrets
import threading
import time
from collections.abc import Iterator

from service.archiving.archiver import Archiver
from service.archiving.sweeper import Sweeper
from service.settings import Settings
from service.storage.database import RECHECK_SECONDS, Database
from service.storage.errors import StorageError, WrongDatabase
from service.storage.redis.archive_queues import LEAD_MS, ArchiveQueues

logger = logging.getLogger(__name__)

_ROUND_SECONDS = 0.5
"""The pause between rounds. It bounds how far the index lags, and lets a transaction take many games."""
_SWEEP_SECONDS = 60
_SWEEP_SHARE = 0.01
"""The most of its time that the loop gives to sweeps, once the first is over."""
_DELETE_SECONDS = 5
_COMPLAINT_SECONDS = 30


class ArchiverLoop:
    def __init__(
        self,
        *,
        archiver: Archiver,
        sweeper: Sweeper,
        archive_queues: ArchiveQueues,
        database: Database,
        settings: Settings,
    ) -> None:
        self._archiver, self._sweeper, self._queues = archiver, sweeper, archive_queues
        self._database, self._settings = database, settings
        self._holder = secrets.token_hex(8)
        self._sweep: Iterator[None] | None = None
        self._next_sweep = self._next_deletion = self._sweep_seconds = 0.0
        self._was_unbound = False
        self._complained = -float(_COMPLAINT_SECONDS)

    def start(self) -> None:
        threading.Thread(target=self._run, name="archiver", daemon=True).start()

    def _run(self) -> None:
        while True:
            time.sleep(self._attempt_round())

    def _attempt_round(self) -> float:
        """Return how long to pause before the next."""
        try:
            return 0 if self._round() else _ROUND_SECONDS
        except Exception as error:  # Whatever went wrong, the queues still hold what is left to do.
            if time.monotonic() - self._complained > _COMPLAINT_SECONDS:
                self._complained = time.monotonic()
                if isinstance(error, StorageError):
                    logger.warning("the archiver is waiting: %s", error.reason)
                else:
                    logger.exception("the archiver failed, and will try again")
            # Another worker may have the right database, so this one lets its turn lapse.
            return LEAD_MS / 1000 + 2 * _ROUND_SECONDS if isinstance(error, WrongDatabase) else _ROUND_SECONDS

    def _round(self) -> bool:
        """Do a little of each kind of work. True if there is a backlog, so that no pause is wanted."""
        has_database = self._database.in_use()
        if not (has_database or self._settings.keep_days) or not self._queues.lead(self._holder):
            return False
        if has_database:
            self._sweep_again_once_bound()
        started, backlog = time.monotonic(), self._sweep_a_little()
        if has_database:
            backlog |= self._archiver.take_due() and time.monotonic() - started > _ROUND_SECONDS / 2
        if has_database and time.monotonic() >= self._next_deletion:
            self._next_deletion = 0 if self._sweeper.delete_old() else time.monotonic() + _DELETE_SECONDS
        return backlog

    def _sweep_again_once_bound(self) -> None:
        """A role without the URL queues no game until it notices the binding, so sweep once all have."""
        is_bound = self._database.is_bound()
        if is_bound and self._was_unbound:
            self._sweep, self._next_sweep = None, time.monotonic() + RECHECK_SECONDS + 1
        self._was_unbound = not is_bound

    def _sweep_a_little(self) -> bool:
        started = time.monotonic()
        if self._sweep is None and started < self._next_sweep:
            return False
        sweep, self._sweep = self._sweep or self._sweeper.sweep(), None  # One that fails starts again.
        try:
            unfinished = next(sweep, False) is None
        except StorageError:
            raise
        except Exception:  # It would most likely fail again at once, and no game would ever be archived.
            self._next_sweep = started + _SWEEP_SECONDS
            raise
        self._sweep_seconds += time.monotonic() - started
        if unfinished:
            self._sweep = sweep
        else:
            self._next_sweep = time.monotonic() + max(_SWEEP_SECONDS, self._sweep_seconds / _SWEEP_SHARE)
            self._sweep_seconds = 0
        return unfinished
