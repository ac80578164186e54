"""Switching the feed on and off, and trimming it. Each web process does this in the background."""

import logging
import threading
import time

from service.clock import now
from service.feed.subscriptions import FeedSubscriptions
from service.settings import Settings
from service.storage.errors import StorageError
from service.storage.redis.feed import FeedStore

logger = logging.getLogger(__name__)

_LONGEST_INTERVAL_MS, _SHORTEST_INTERVAL_MS = 60_000, 100
_RETRY_SECONDS = 1.0
_UNWANTED_MS = 60 * 60 * 1000


class FeedRetention:
    def __init__(
        self, *, feed_store: FeedStore, feed_subscriptions: FeedSubscriptions, settings: Settings
    ) -> None:
        self._store, self._subscriptions, self._settings = feed_store, feed_subscriptions, settings
        self._interval_ms = min(max(settings.feed_ms // 20, _SHORTEST_INTERVAL_MS), _LONGEST_INTERVAL_MS)
        self._started_at = now()

    def start(self) -> None:
        """The first round comes before any request, so that the feed has a new server's first game."""
        threading.Thread(target=self._run, args=[self._round()], name="feed", daemon=True).start()

    def _run(self, pause: float) -> None:
        while True:
            time.sleep(pause)
            pause = self._round()

    def _round(self) -> float:
        """Return the seconds until the next."""
        try:
            if self._settings.feed_ms:
                self.trim()
                return self._interval_ms / 1000
            self.close_if_unwanted()
        except StorageError:
            return _RETRY_SECONDS
        except Exception:
            logger.exception("the feed's upkeep failed")
        return _LONGEST_INTERVAL_MS / 1000

    def trim(self) -> None:
        """Changes stay a little past their time, so that a reader who starts at the oldest can get ahead."""
        self._store.trim(max(now() - self._settings.feed_ms - 2 * self._interval_ms, 0))
        self._store.open()
        self._subscriptions.restore_jobs()

    def close_if_unwanted(self) -> None:
        """A role that merely has no admin key leaves the feed on for as long as another wants it."""
        wanted_at = self._store.wanted_at()
        if wanted_at is None:
            return
        if self._settings.feed_hours == 0 or now() - max(wanted_at, self._started_at) > _UNWANTED_MS:
            self._store.close()
