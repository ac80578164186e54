"""Hands jobs to Celery when they fall due: `python -m workers.dispatcher`. Any number may run.

An append notifies the dispatcher of a job that is due soon, and otherwise it sleeps until the next is due.
A sweep of all shards each second finds the later jobs, and those whose notification Pub/Sub dropped.
"""

import logging
import signal
import sys
import time
from contextlib import closing, suppress

from service import diagnostics
from service.clock import now
from service.root import Service
from service.settings import Settings
from service.storage.errors import StorageError
from service.storage.records import Job, JobType
from service.storage.redis.broker import BACKGROUND, IDLE, URGENT, Broker
from service.storage.redis.heartbeat import Heartbeat
from service.storage.redis.outbox import SWEEP_MS, Outbox, OutboxListener
from workers.lanes import Lanes
from workers.queues import BROKER_ERRORS, QUEUE_OF, TASK, celery_for

logger = logging.getLogger("workers.dispatcher")

_RETRY_SECONDS = 0.25
_BACKGROUND_BATCH = 4
"""How many background jobs are sent between two looks for urgent ones. Each send may wait for the disk."""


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
        self._background: dict[str, dict[Job, None]] = {}
        """The claimed jobs that can wait to be sent, by bot or else by type: oldest first, and each once."""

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
        sweep_at = now() + SWEEP_MS
        while now() < sweep_at:
            self._send_next()
            wait_ms = 0 if self._background else max(min([sweep_at, *self._due.values()]) - now(), 0)
            self._due |= dict.fromkeys(listener.wait(wait_ms / 1000), 0)

    def _send_next(self) -> None:
        """Send every urgent job that is due, and a few of the others."""
        for shard in [shard for shard, due in self._due.items() if due <= now()]:
            for job in self._claim(shard):
                if self._lanes.is_urgent(job):
                    self._send(job, URGENT)
                else:
                    self._background.setdefault(self._lanes.bot_of(job) or job.type, {})[job] = None
        for _ in range(_BACKGROUND_BATCH):
            if self._background:
                job = self._next_in_turn()
                self._send(job, IDLE if job.type is JobType.ANALYSE else BACKGROUND)

    def _next_in_turn(self) -> Job:
        """Take a background job from each bot in turn, so that one's burst does not hold up another."""
        owner = next(iter(self._background))
        jobs = self._background.pop(owner)
        del jobs[job := next(iter(jobs))]
        if jobs:
            self._background[owner] = jobs
        return job

    def _claim(self, shard: int) -> list[Job]:
        claimed, upcoming = self._outbox.claim(shard)
        if upcoming is None:
            del self._due[shard]
        else:
            self._due[shard] = upcoming
        jobs = []
        for encoded in claimed:
            with suppress(ValueError):  # It is a later release's, and waits for its dispatcher.
                jobs.append(Job.decode(encoded))
        return jobs

    def _send(self, job: Job, priority: int) -> None:
        self._celery.send_task(TASK, [job.encode()], queue=QUEUE_OF[job.type], priority=priority)


def main() -> None:
    settings = Settings.from_environment()
    diagnostics.configure(settings)
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))
    inject = Service(settings).inject
    inject(Dispatcher)(inject(Lanes)()).run()


if __name__ == "__main__":
    main()
