"""Waking streams and long polls. A process has one Pub/Sub connection, however many are waiting.

Pub/Sub can drop messages, so a bell only says "look again": the news itself is read from a cursor.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from gevent import get_hub
from gevent.event import Event
from redis import Redis, RedisError
from redis.client import PubSub

logger = logging.getLogger(__name__)

_TIDY_SECONDS = 10
_RECONNECT_SECONDS = 0.25
_ALWAYS_ON = "treering:bells"


class Ear:
    """One waiter. It misses no ring that comes between two waits."""

    __slots__ = ("_heard", "_rung")

    def __init__(self) -> None:
        self._rung = Event()  # gevent's own is far cheaper than the one that it patches into `threading`.
        self._heard: int | None = None

    def ring(self, version: int) -> None:
        if self._heard != 0:
            self._heard = version
        self._rung.set()

    def wait(self, seconds: float) -> int | None:
        """The version that was announced, 0 if news may have been missed, or None if nothing rang."""
        with closing(get_hub().loop.timer(seconds)) as timer:  # The event's own timeout is far dearer.
            timer.start(self._rung.set, update=True)
            self._rung.wait()
        self._rung.clear()
        heard, self._heard = self._heard, None
        return heard


class Bells:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._ears: dict[str, set[Ear]] = {}
        self._lock = threading.Lock()
        self._pubsub: PubSub | None = None
        self._thread: threading.Thread | None = None
        self.dismissed = False
        """The process is stopping, so nobody should wait any longer."""

    def dismiss(self) -> None:
        self.dismissed = True
        for ear in [ear for ears in self._ears.values() for ear in ears]:
            ear.ring(0)

    @contextmanager
    def listening(self, channel: str) -> Iterator[Ear]:
        """Listen first and read afterwards, and nothing falls between the two."""
        ear = Ear()
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="bells", daemon=True)
                self._thread.start()
            if channel not in self._ears and self._pubsub:
                with suppress(RedisError):  # The listener reconnects, and subscribes again.
                    self._pubsub.subscribe(channel)
            self._ears.setdefault(channel, set()).add(ear)
        try:
            yield ear
        finally:
            self._ears[channel].discard(ear)

    def _run(self) -> None:
        while True:
            try:
                with self._redis.pubsub() as pubsub:
                    with self._lock:
                        pubsub.subscribe(_ALWAYS_ON, *self._ears)
                        self._pubsub = pubsub
                    self._relay(pubsub)
            except Exception as error:  # Whatever broke the connection, the waiters need another.
                logger.debug("listening again after: %s", error)
            self._pubsub = None
            time.sleep(_RECONNECT_SECONDS)

    def _relay(self, pubsub: PubSub) -> None:
        tidied = answered = time.monotonic()
        while True:
            if message := pubsub.get_message(timeout=_TIDY_SECONDS):
                answered = time.monotonic()
                # A confirmation rings too: a waiter may have read before its subscription took hold.
                if message["type"] in ("message", "subscribe"):
                    version = int(message["data"]) if message["type"] == "message" else 0
                    for ear in tuple(self._ears.get(message["channel"].decode(), ())):
                        ear.ring(version)
            if time.monotonic() - answered > 3 * _TIDY_SECONDS:
                raise TimeoutError("Redis has stopped answering")
            if time.monotonic() - tidied >= _TIDY_SECONDS:
                tidied = time.monotonic()
                self._tidy(pubsub)

    def _tidy(self, pubsub: PubSub) -> None:
        """Drop unused channels. They linger until now because a long poll comes straight back."""
        with self._lock:
            unused = [channel for channel, ears in self._ears.items() if not ears]
            for channel in unused:
                del self._ears[channel]
            if unused:
                pubsub.unsubscribe(*unused)
            pubsub.ping()
