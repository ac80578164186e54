"""The Redis that carries tasks, seen from outside Celery: a list for each queue."""

from typing import Any

from service.settings import Settings
from service.store.connection import connect

PREFIX = "treering-broker:"
QUEUES = THINK, CHORES, CALLS = "think", "chores", "calls"

_LONGEST_QUEUE = 50_000


def broker_url(settings: Settings) -> str:
    return settings.broker_url or settings.redis_url


class Broker:
    def __init__(self, settings: Settings) -> None:
        self._redis = connect(broker_url(settings))

    def ping(self) -> None:
        self._redis.ping()

    def depth(self, queue: str) -> int:
        depth: Any = self._redis.llen(PREFIX + queue)
        return int(depth)

    def trim(self) -> None:
        """Drop the oldest tasks of a very long queue.

        Work that no worker takes is sent again and again, and the copies would otherwise fill Redis.
        """
        with self._redis.pipeline(transaction=False) as batch:
            for queue in QUEUES:
                batch.ltrim(PREFIX + queue, 0, _LONGEST_QUEUE - 1)
            batch.execute()
