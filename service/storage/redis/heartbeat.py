"""Records since when each role has been up, so that an outage is not held against a seat's clock."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from redis import Redis

from service.clock import now
from service.storage.errors import StorageError
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

ServerRole = Literal["web", "dispatcher", "calls", "timed_calls"]
"""`timed_calls` is a `calls` worker that times a bot from its call, which the first release's does not."""

_BEAT_SECONDS = 0.5
_LONGEST_GAP_MS = 2000
_BEAT = Script("heartbeat")


@raises_storage_errors
class Heartbeat:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def beat(self, *roles: ServerRole) -> None:
        _BEAT(self._redis, [keys.HEARTBEATS], now(), _LONGEST_GAP_MS, *roles)

    def keep_beating(self, *roles: ServerRole, check: Callable[[], object] = lambda: None) -> None:
        """Beat in the background for as long as this process lives, except while `check` fails."""

        def run() -> None:
            while True:
                with suppress(StorageError):  # A missed beat is just what shows the outage.
                    check()
                    self.beat(*roles)
                time.sleep(_BEAT_SECONDS)

        threading.Thread(target=run, name="heartbeat", daemon=True).start()

    def record_outage(self) -> None:
        """Forget every beat, so that all the time until now counts as an outage."""
        self._redis.delete(keys.HEARTBEATS)

    def up_since(self, *roles: ServerRole) -> int | None:
        """Return since when all these roles have been up without a gap, or None if one is down now."""
        beats: Any = self._redis.hgetall(keys.HEARTBEATS)
        last = min(int(beats.get(f"{role}:last".encode(), 0)) for role in roles)
        if now() - last > _LONGEST_GAP_MS:
            return None
        return max(int(beats[f"{role}:since".encode()]) for role in roles)

    def downtime(self, start: int, end: int, *roles: ServerRole) -> int:
        """Return for how long any of these roles was down between two times, the later of which is now.

        Only a role's latest gap is known. If it may have had another, all before that gap counts too.
        """
        if end - start <= _LONGEST_GAP_MS:
            return 0
        stored: Any = self._redis.hgetall(keys.HEARTBEATS)
        gaps = []
        for role in roles:
            since, last, earlier_since, earlier_last = (
                int(stored.get(f"{role}:{name}".encode(), 0))
                for name in ("since", "last", "earlier_since", "earlier_last")
            )
            if since > start:
                gaps.append((earlier_last if earlier_since <= start else start, since))
            if end - last > _LONGEST_GAP_MS:
                gaps.append((last, end))
        down, counted_to = 0, start
        for began, ended in sorted(gaps):
            down += max(min(ended, end) - max(began, counted_to), 0)
            counted_to = max(counted_to, ended)
        return down
