"""Whether the service has been up, so that an outage is not held against a seat's clock."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from redis import Redis, RedisError

from service.clock import now
from service.store.connection import Script

Part = Literal["web", "dispatcher", "calls"]

_KEY = "treering:{pulse}"
_BEAT_SECONDS = 0.5
_LONGEST_GAP_MS = 2000
_BEAT = Script("pulse")


class Pulse:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def beat(self, part: Part) -> None:
        _BEAT(self._redis, [_KEY], part, now(), _LONGEST_GAP_MS)

    def keep_beating(self, part: Part, check: Callable[[], object] = lambda: None) -> None:
        """Beat in the background for as long as this process lives, except while `check` fails."""

        def run() -> None:
            while True:
                with suppress(RedisError):  # A missed beat is just what shows the outage.
                    check()
                    self.beat(part)
                time.sleep(_BEAT_SECONDS)

        threading.Thread(target=run, name="pulse", daemon=True).start()

    def note_outage(self) -> None:
        self._redis.delete(_KEY)

    def up_since(self, *parts: Part) -> int | None:
        """Since when all these parts have been up without a gap, or None if one is down now."""
        pulse: Any = self._redis.hgetall(_KEY)
        last = min(int(pulse.get(f"{part}:last".encode(), 0)) for part in parts)
        if now() - last > _LONGEST_GAP_MS:
            return None
        return max(int(pulse[f"{part}:since".encode()]) for part in parts)
