"""Celery's queues, read directly from its Redis.

This is the one place that relies on how kombu stores a queue: as a list, newest first, named by the queue
after the key prefix. kombu has no way to shorten a queue. `pyproject.toml` bounds its version.
"""

from typing import Any

from service.settings import Settings
from service.storage.redis.connection import connect
from service.storage.redis.errors import raises_storage_errors

PREFIX = "treering-broker:"
QUEUES = THINK, CHORES, CALLS = "think", "chores", "calls"

LONGEST_QUEUE = 50_000


def broker_url(settings: Settings) -> str:
    return settings.broker_url or settings.redis_url


@raises_storage_errors
class Broker:
    def __init__(self, settings: Settings) -> None:
        self._redis = connect(broker_url(settings))

    def ping(self) -> None:
        self._redis.ping()

    def depth(self, queue: str) -> int:
        depth: Any = self._redis.llen(PREFIX + queue)
        return int(depth)

    def trim(self, longest: int = LONGEST_QUEUE) -> None:
        """Drop the oldest tasks of a very long queue.

        A job that no worker takes is sent again and again, and the copies would otherwise fill Redis.
        """
        with self._redis.pipeline(transaction=False) as batch:
            for queue in QUEUES:
                batch.ltrim(PREFIX + queue, 0, longest - 1)
            batch.execute()
