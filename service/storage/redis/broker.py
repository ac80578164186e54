"""Celery's queues, read directly from its Redis.

This is the one place that relies on how kombu stores a queue: as a list for each priority, newest first,
named by the queue after the key prefix. kombu has no way to shorten a queue. `pyproject.toml` bounds its
version.
"""

from collections.abc import Iterable
from itertools import product

from service.settings import Settings
from service.storage.redis.connection import connect
from service.storage.redis.errors import raises_storage_errors

PREFIX = "treering-broker:"
QUEUES = THINK, CHORES, CALLS = "think", "chores", "calls"

PRIORITIES = URGENT, BACKGROUND, IDLE = 0, 6, 9
"""A lower number goes first. They are among kombu's default steps, so a worker of any release takes them."""

LONGEST_QUEUE = 50_000
"""For each priority."""


def broker_url(settings: Settings) -> str:
    return settings.broker_url or settings.redis_url


@raises_storage_errors
class Broker:
    def __init__(self, settings: Settings) -> None:
        self._redis = connect(broker_url(settings))

    def ping(self) -> None:
        self._redis.ping()

    def depth(self, queue: str, priorities: Iterable[int] = PRIORITIES) -> int:
        with self._redis.pipeline(transaction=False) as batch:
            for priority in priorities:
                batch.llen(_list_of(queue, priority))
            return sum(batch.execute())

    def trim(self, longest: int = LONGEST_QUEUE) -> None:
        """Drop the oldest tasks of a very long queue.

        A job that no worker takes is sent again and again, and the copies would otherwise fill Redis.
        """
        with self._redis.pipeline(transaction=False) as batch:
            for queue, priority in product(QUEUES, PRIORITIES):
                batch.ltrim(_list_of(queue, priority), 0, longest - 1)
            batch.execute()


def _list_of(queue: str, priority: int) -> str:
    return f"{PREFIX}{queue}\x06\x16{priority}" if priority else PREFIX + queue
