"""Sends the commands of concurrent requests to Redis together.

One batch is under way at a time, and whatever is asked for meanwhile goes in the next. A lone request
waits for nothing, and under load many share one round trip and one fsync.
"""

import threading
from collections.abc import Sequence
from typing import Any

import hiredis
from redis import Redis

from service.storage.redis.cluster import Cluster
from service.storage.redis.connection import NOT_RUN, Argument, Script
from service.storage.redis.internals import borrowed_connection, send_together

_LARGEST_BATCH = 128
_UNANSWERED = object()


class _QueuedCommand:
    __slots__ = ("answer", "packed", "woken")

    def __init__(self, command: tuple[Argument, ...]) -> None:
        self.packed = hiredis.pack_command(command)  # type: ignore[arg-type]
        self.answer: Any = _UNANSWERED
        self.woken = threading.Lock()
        self.woken.acquire()


class Batcher:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._is_cluster = isinstance(redis, Cluster)
        self._lock = threading.Lock()
        self._waiting: list[_QueuedCommand] = []
        self._under_way = False

    def run(self, script: Script, keys: Sequence[str], *args: Argument) -> Any:
        try:
            return self._execute(script.command(keys, *args))
        except NOT_RUN:
            return script(self._redis, keys, *args)

    def get(self, key: str) -> bytes | None:
        value: bytes | None = self._execute(("GET", key))
        return value

    def _execute(self, command: tuple[Argument, ...]) -> Any:
        if self._is_cluster:  # In a batch, one slow node would hold up the games of all.
            return self._redis.execute_command(*command)
        queued = _QueuedCommand(command)
        with self._lock:
            self._waiting.append(queued)
            must_wait, self._under_way = self._under_way, True
        if must_wait:
            queued.woken.acquire()
        if queued.answer is _UNANSWERED:  # It is first in the queue, so its thread sends the next batch.
            self._send_batch()
        if isinstance(queued.answer, BaseException):
            raise queued.answer
        return queued.answer

    def _send_batch(self) -> None:
        batch: list[_QueuedCommand] = []
        try:
            # Getting a connection lets other requests run, so the batch is made up only after that.
            with borrowed_connection(self._redis) as connection:
                batch = self._take(_LARGEST_BATCH)
                answers = send_together(connection, [queued.packed for queued in batch])
        except BaseException as error:
            # Those in the queue fail too. Otherwise each batch would wait out the timeout in its turn.
            batch += self._take(len(self._waiting))
            answers = [error] * len(batch)
        for queued, answer in zip(batch, answers, strict=True):
            queued.answer = answer
            queued.woken.release()
        with self._lock:
            self._under_way = bool(self._waiting)
            if self._waiting:
                self._waiting[0].woken.release()

    def _take(self, count: int) -> list[_QueuedCommand]:
        with self._lock:
            taken, self._waiting = self._waiting[:count], self._waiting[count:]
        return taken
