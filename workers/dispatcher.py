"""Hands owed work to Celery when it falls due: `python -m workers.dispatcher`. Any number may run.

An append rings a bell, and the dispatcher otherwise sleeps until the next deadline. A sweep of all
shards each second only makes up for bells that Pub/Sub dropped.
"""

import logging
import signal
import sys
import time

from kombu.exceptions import KombuError
from redis import RedisError
from redis.client import PubSub

from service import diagnostics
from service.clock import now
from service.root import Service
from service.settings import Settings
from service.store.keys import OWED_CHANNEL
from service.work import Job
from workers.queues import QUEUE_OF, TASK, celery_for

logger = logging.getLogger("workers.dispatcher")

_SWEEP_MS = 1000
_RETRY_SECONDS = 0.25


class Dispatcher:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._celery = celery_for(service.settings)
        self._due: dict[int, int] = {}

    def run(self) -> None:
        self._service.pulse.keep_beating("dispatcher", self._service.broker.ping)
        complained = 0.0
        while True:
            try:
                with self._service.redis.pubsub(ignore_subscribe_messages=True) as bell:
                    bell.subscribe(OWED_CHANNEL)
                    while True:
                        self._until_next_sweep(bell)
            except (RedisError, KombuError, OSError) as error:
                if time.monotonic() - complained > 10:
                    complained = time.monotonic()
                    logger.warning("waiting for Redis or the broker (%s)", type(error).__name__)
                time.sleep(_RETRY_SECONDS)

    def _until_next_sweep(self, bell: PubSub) -> None:
        self._due = self._service.ledger.next_due()
        self._service.broker.trim()
        sweep_at = now() + _SWEEP_MS
        while now() < sweep_at:
            for shard in [shard for shard, due in self._due.items() if due <= now()]:
                self._dispatch(shard)
            wait_ms = max(min([sweep_at, *self._due.values()]) - now(), 0)
            while message := bell.get_message(timeout=wait_ms / 1000):
                self._due[int(message["data"])], wait_ms = 0, 0

    def _dispatch(self, shard: int) -> None:
        claimed, upcoming = self._service.ledger.claim(shard)
        if upcoming is None:
            del self._due[shard]
        else:
            self._due[shard] = upcoming
        for work in claimed:
            job = work.partition(":")[0]
            if job in QUEUE_OF:  # Otherwise it is a later release's, and waits for one of its dispatchers.
                self._celery.send_task(TASK, [work], queue=QUEUE_OF[Job(job)])


def main() -> None:
    settings = Settings.from_environment()
    diagnostics.configure(settings)
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))
    Dispatcher(Service(settings)).run()


if __name__ == "__main__":
    main()
