"""Sending the scripts of concurrent requests to Redis together.

One batch is under way at a time, and whatever is asked for meanwhile goes in the next. A lone request
waits for nothing, and under load many share one round trip and one fsync.
"""

import threading
from collections.abc import Sequence
from typing import Any

import hiredis
from redis import Connection, Redis
from redis.exceptions import NoScriptError, ResponseError

from service.store.cluster import Cluster
from service.store.connection import Argument, Script

_LARGEST_BATCH = 128
_UNANSWERED = object()


class _Errand:
    __slots__ = ("answer", "command", "woken")

    def __init__(self, command: tuple[Argument, ...]) -> None:
        self.command = hiredis.pack_command(command)  # type: ignore[arg-type]
        self.answer: Any = _UNANSWERED
        self.woken = threading.Lock()
        self.woken.acquire()


class Batches:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._lock = threading.Lock()
        self._waiting: list[_Errand] = []
        self._under_way = False

    def run(self, script: Script, keys: Sequence[str], *args: Argument) -> Any:
        if isinstance(self._redis, Cluster):  # In a batch, one slow node would hold up the games of all.
            return script(self._redis, keys, *args)
        errand = _Errand(script.command(keys, *args))
        with self._lock:
            self._waiting.append(errand)
            must_wait, self._under_way = self._under_way, True
        if must_wait:
            errand.woken.acquire()
        if errand.answer is _UNANSWERED:  # It is first in line, so it carries the next batch.
            self._carry()
        if isinstance(errand.answer, NoScriptError):
            return script(self._redis, keys, *args)
        if isinstance(errand.answer, BaseException):
            raise errand.answer
        return errand.answer

    def _carry(self) -> None:
        batch = self._take(_LARGEST_BATCH)
        try:
            answers = self._send(batch)
        except BaseException as error:
            # Those in line fail too. Otherwise each batch would wait out the timeout in its turn.
            batch += self._take(len(self._waiting))
            answers = [error] * len(batch)
        for errand, answer in zip(batch, answers, strict=True):
            errand.answer = answer
            errand.woken.release()
        with self._lock:
            self._under_way = bool(self._waiting)
            if self._waiting:
                self._waiting[0].woken.release()

    def _take(self, count: int) -> list[_Errand]:
        with self._lock:
            taken, self._waiting = self._waiting[:count], self._waiting[count:]
        return taken

    def _send(self, batch: list[_Errand]) -> list[Any]:
        """A pipeline does the same, but it packs each argument in Python."""
        pool = self._redis.connection_pool
        connection = pool.get_connection()
        try:
            connection.send_packed_command([b"".join([errand.command for errand in batch])])
            return [_answer_on(connection) for _ in batch]
        except BaseException:
            connection.disconnect()  # It may hold answers that the next batch would take for its own.
            raise
        finally:
            pool.release(connection)


def _answer_on(connection: Connection) -> Any:
    try:
        return connection.read_response()
    except ResponseError as error:
        return error
