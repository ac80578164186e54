"""Every use of a part of Celery that its manual does not promise. `pyproject.toml` bounds the version."""

import logging
import time
from collections.abc import Collection
from typing import Any

from celery import Celery
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown

from workers.queues import BROKER_FULL

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5
_COMPLAINT_SECONDS = 10


def consumed_queues(app: Celery) -> Collection[str]:
    """Return the queues that this worker was started on."""
    return app.amqp.queues.consume_from


class EagerConsumer(Consumer):
    """Reconnects within a second of the broker's return.

    Celery's own consumer waits ever longer, up to half a minute, in which bots' clocks would run out.
    """

    _complained = 0.0

    def ensure_connected(self, conn: Any) -> Any:
        steady = {"interval_start": _RETRY_SECONDS, "interval_step": 0, "interval_max": _RETRY_SECONDS}
        conn = conn.ensure_connection(self._complain, callback=maybe_shutdown, **steady)
        while not self._declare_queues(conn):
            maybe_shutdown()
            time.sleep(_RETRY_SECONDS)
        return conn

    def _declare_queues(self, conn: Any) -> bool:
        """False while Redis is full. Celery would reconnect five times a second, and log each try."""
        try:
            for name in consumed_queues(self.app):
                self.app.amqp.queues[name](conn.default_channel).declare()
        except BROKER_FULL as error:
            self._complain(error)
            return False
        return True

    def _complain(self, error: Exception, _seconds: float = 0) -> None:
        if time.monotonic() - self._complained > _COMPLAINT_SECONDS:
            self._complained = time.monotonic()
            logger.warning("waiting for the broker (%s)", type(error).__name__)
