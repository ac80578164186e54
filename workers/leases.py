"""Holding work while it is done, so that a second copy of its task does nothing and a lost one is resent."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from redis import RedisError

from service import diagnostics
from service.clock import now
from service.projections import Unloadable
from service.refusals import NotFound
from service.root import Service
from service.store.ledger import LEASE_MS, Unfinished
from service.work import Work
from workers.calling import Postponed

logger = logging.getLogger(__name__)

Doer = Callable[[Service, Work], Unfinished | None]

_UNLOADABLE_RETRY_MS = 60_000
_POSTPONED_MS = 250


class Leases:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._held: dict[Work, str] = {}
        self._lock = threading.Lock()
        self._renewer: threading.Thread | None = None

    def carry_out(self, work: Work, do: Doer) -> None:
        ledger, holder = self._service.ledger, secrets.token_hex(8)
        diagnostics.about.set({"work": work.encode()})
        try:
            if not ledger.hold(work, holder):
                return
            self._keep(work, holder)
            try:
                unfinished = self._attempt(work, do)
            finally:
                with self._lock:
                    self._held.pop(work, None)
            ledger.release(work, holder, unfinished)
        except RedisError as error:
            logger.warning("the work will be sent again: Redis is unavailable (%s)", type(error).__name__)

    def _attempt(self, work: Work, do: Doer) -> Unfinished | None:
        outcome = "failed"
        try:
            unfinished = do(self._service, work)
            outcome = "put_off" if unfinished and unfinished.again_at else "done"
            return unfinished
        except NotFound:  # The game has been deleted.
            outcome = "done"
            return None
        except Unloadable as refusal:  # A later release may load it again.
            return None if refusal.head.ended else Unfinished(now() + _UNLOADABLE_RETRY_MS)
        except Postponed:
            outcome = "put_off"
            return Unfinished(now() + _POSTPONED_MS)
        except RedisError:
            raise
        except Exception:
            logger.exception("the work failed, and will be tried again")
            return Unfinished(now() + LEASE_MS)
        finally:
            self._service.tallies.count("work", work.job, outcome)

    def _keep(self, work: Work, holder: str) -> None:
        with self._lock:
            self._held[work] = holder
            if self._renewer is None:  # Started here, since a thread would not survive Celery's fork.
                self._renewer = threading.Thread(target=self._renew, name="leases", daemon=True)
                self._renewer.start()

    def _renew(self) -> None:
        while True:
            time.sleep(LEASE_MS / 4000)
            for work in list(self._held):
                # Under the lock, so that work is not taken back just after it was released.
                with self._lock, suppress(RedisError):
                    if holder := self._held.get(work):
                        self._service.ledger.hold(work, holder)
