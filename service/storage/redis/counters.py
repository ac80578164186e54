"""Counters that are summed over every process, on every machine.

Counting is a step in memory. Once a second, a process adds what it has counted to one hash in Redis.
"""

import threading
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from redis import Redis, RedisError

from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0)
"""The upper bounds of a histogram, in seconds. Stored counts are named by them."""
BUCKET_NAMES = (*map(str, BUCKETS), "+Inf")

Series = tuple[str, ...]
"""A metric's name, and then the values of its labels. None of them has a space."""

_FLUSH_SECONDS = 1
_COUNT, _RAISE = Script("count"), Script("raise_counts")


@raises_storage_errors
class Counters:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._unsent: defaultdict[Series, float] = defaultdict(float)
        self._lock = threading.Lock()
        self._flushing = threading.Lock()
        self._shown: dict[Series, float] = {}
        self._sender: threading.Thread | None = None

    def count(self, *series: str, amount: float = 1) -> None:
        with self._lock:
            self._unsent[series] += amount
            if self._sender is None:  # Started here, since a thread would not survive Celery's fork.
                self._sender = threading.Thread(target=self._keep_flushing, name="counters", daemon=True)
                self._sender.start()

    def time(self, *series: str, seconds: float) -> None:
        self.count(*series, BUCKET_NAMES[bisect_left(BUCKETS, seconds)])
        self.count(*series, "sum", amount=seconds)

    def flush(self) -> None:
        """Return once all that has been counted is sent, even what another thread had begun to send."""
        with self._flushing:
            with self._lock:
                unsent, self._unsent = self._unsent, defaultdict(float)
            try:
                self._send(_COUNT, unsent)
            except RedisError:  # The counts of an outage are the ones that most need to be seen.
                for series, amount in unsent.items():
                    self.count(*series, amount=amount)

    def totals(self) -> dict[Series, float]:
        """None is below what this process has given before, which Prometheus would take for a restart."""
        self.flush()
        shown = self._shown
        stored: Any = self._redis.hgetall(keys.COUNTERS)
        totals = {tuple(series.decode().split(" ")): float(total) for series, total in stored.items()}
        lost = {series: total for series, total in shown.items() if total > totals.get(series, 0)}
        self._send(_RAISE, lost)
        self._shown = dict(sorted((totals | lost).items()))
        return self._shown

    def _send(self, script: Script, amounts: Mapping[Series, float]) -> None:
        if amounts:
            pairs = (part for series, amount in amounts.items() for part in (" ".join(series), str(amount)))
            script(self._redis, [keys.COUNTERS], *pairs)

    def _keep_flushing(self) -> None:
        while True:
            time.sleep(_FLUSH_SECONDS)
            self.flush()
