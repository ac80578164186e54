"""Hands jobs to Celery when they fall due: `python -m workers.dispatcher`. Any number may run.

An append notifies the dispatcher, which otherwise sleeps until the next job is due. A sweep of all
shards each second only makes up for notifications that Pub/Sub dropped.
"""

import logging
import signal
import sys
import time
from contextlib import closing

from service import diagnostics
from service.clock import now
from service.root import Service
from service.settings import Settings
from service.storage.errors import StorageError
from service.storage.records import Job
from service.storage.redis.broker import BACKGROUND, URGENT, Broker
from service.storage.redis.heartbeat import Heartbeat
from service.storage.redis.outbox import Outbox, OutboxListener
from workers.lanes import Lanes
from workers.queues import BROKER_ERRORS, QUEUE_OF, TASK, celery_for

logger = logging.getLogger("workers.dispatcher")

_SWEEP_MS = 1000
_RETRY_SECONDS = 0.25


class Dispatcher:
    def __init__(
        self, lanes: Lanes, *, outbox: Outbox, broker: Broker, heartbeat: Heartbeat, settings: Settings
    ) -> None:
        self._lanes = lanes
        self._outbox = outbox
        self._broker = broker
        self._heartbeat = heartbeat
        self._celery = celery_for(settings)
        self._due: dict[int, int] = {}
        """When the next job is due, by shard."""

    def run(self) -> None:
        self._heartbeat.keep_beating("dispatcher", check=self._broker.ping)
        complained = 0.0
        while True:
            try:
                with closing(self._outbox.listen()) as listener:
                    while True:
                        self._until_next_sweep(listener)
            except (StorageError, *BROKER_ERRORS) as error:
                if time.monotonic() - complained > 10:
                    complained = time.monotonic()
                    reason = error.reason if isinstance(error, StorageError) else type(error).__name__
                    logger.warning("waiting for Redis or the broker (%s)", reason)
                time.sleep(_RETRY_SECONDS)

    def _until_next_sweep(self, listener: OutboxListener) -> None:
        self._due = self._outbox.next_due()
        self._broker.trim()
        sweep_at = now() + _SWEEP_MS
        while now() < sweep_at:
            for shard in [shard for shard, due in self._due.items() if due <= now()]:
                self._dispatch(shard)
            wait_ms = max(min([sweep_at, *self._due.values()]) - now(), 0)
            self._due |= dict.fromkeys(listener.wait(wait_ms / 1000), 0)

    def _dispatch(self, shard: int) -> None:
        claimed, upcoming = self._outbox.claim(shard)
        if upcoming is None:
            del self._due[shard]
        else:
            self._due[shard] = upcoming
        for encoded in claimed:
            # Otherwise it is a later release's, and waits for its dispatcher.
            if encoded.partition(":")[0] in QUEUE_OF:
                job = Job.decode(encoded)
                priority = URGENT if self._lanes.is_urgent(job) else BACKGROUND
                self._celery.send_task(TASK, [encoded], queue=QUEUE_OF[job.type], priority=priority)


def main() -> None:
    settings = Settings.from_environment()
    diagnostics.configure(settings)
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))
    inject = Service(settings).inject
    inject(Dispatcher)(inject(Lanes)()).run()


if __name__ == "__main__":
    main()
