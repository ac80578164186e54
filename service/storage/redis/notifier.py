"""Wakes streams and long polls. A process has one Pub/Sub connection, however many are waiting.

Pub/Sub can drop messages, so a notification only says "read again": the change itself comes from the store.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import TypeVar

from gevent import get_hub
from gevent.event import Event
from redis import Redis, RedisError
from redis.client import PubSub

from service.storage.redis import keys
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.internals import next_message

logger = logging.getLogger(__name__)

T = TypeVar("T")

_CLEANUP_SECONDS = 10
_RECONNECT_SECONDS = 0.25
_KEEP_ALIVE_CHANNEL = "treering:bells"
"""Nothing is sent here. A connection needs one subscription to stay in Pub/Sub mode."""


class Listener:
    """One waiting request. It misses no notification that comes between two waits."""

    __slots__ = ("_notified", "_version", "closed")

    def __init__(self, closed: bool) -> None:
        self._notified = Event()  # gevent's own is far cheaper than the one that it patches into `threading`.
        self._version: int | None = None
        self.closed = closed
        """The process is stopping, so the request should answer with what it has."""

    def notify(self, version: int) -> None:
        if self._version != 0:
            self._version = version
        self._notified.set()

    def wait(self, seconds: float) -> int | None:
        """Return the version that was announced, 0 if a change may have been missed, or None on timeout."""
        with closing(get_hub().loop.timer(seconds)) as timer:  # The event's own timeout is far dearer.
            timer.start(self._notified.set, update=True)
            self._notified.wait()
        self._notified.clear()
        version, self._version = self._version, None
        return version

    def poll(self, read: Callable[[], T], ready: Callable[[T], bool], seconds: float) -> T:
        """Call `read` now and at each notification, until what it gives is `ready` or the time is up."""
        until = time.monotonic() + seconds
        while True:
            found, left = read(), until - time.monotonic()
            if ready(found) or left <= 0 or self.closed:
                return found
            self.wait(left)


@raises_storage_errors
class Notifier:
    """Listen first and read afterwards, and no change falls between the two."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._listeners: dict[str, set[Listener]] = {}
        self._lock = threading.Lock()
        self._pubsub: PubSub | None = None
        self._thread: threading.Thread | None = None
        self._closed = False

    def listen_to_game(self, game_id: str) -> AbstractContextManager[Listener]:
        return self._listen(keys.game_channel(game_id))

    def listen_to_bot(self, bot_id: str) -> AbstractContextManager[Listener]:
        return self._listen(keys.bot_channel(bot_id))

    def listen_to_player(self, player_id: str) -> AbstractContextManager[Listener]:
        return self._listen(keys.player_channel(player_id))

    def listen_to_feed(self) -> AbstractContextManager[Listener]:
        return self._listen(keys.FEED_CHANNEL)

    def check(self) -> None:
        """Raise `StorageError` unless a notification can be sent."""
        self._redis.publish(keys.game_channel("none"), 0)

    def listen_to_tournament(self, tournament_id: str) -> AbstractContextManager[Listener]:
        return self._listen(keys.tournament_channel(tournament_id))

    def close(self) -> None:
        """Wake and close every listener, present and future."""
        self._closed = True
        for listener in [one for listeners in self._listeners.values() for one in listeners]:
            listener.closed = True
            listener.notify(0)

    @contextmanager
    def _listen(self, channel: str) -> Iterator[Listener]:
        listener = Listener(self._closed)
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="notifier", daemon=True)
                self._thread.start()
            if channel not in self._listeners and self._pubsub:
                with suppress(RedisError):  # The thread reconnects, and subscribes again.
                    self._pubsub.subscribe(channel)
            self._listeners.setdefault(channel, set()).add(listener)
        listener.closed = self._closed
        try:
            yield listener
        finally:
            self._listeners[channel].discard(listener)

    def _run(self) -> None:
        while True:
            try:
                with self._redis.pubsub() as pubsub:
                    with self._lock:
                        pubsub.subscribe(_KEEP_ALIVE_CHANNEL, *self._listeners)
                        self._pubsub = pubsub
                    self._relay(pubsub)
            except Exception as error:  # Whatever broke the connection, the listeners need another.
                logger.debug("listening again after: %s", error)
            self._pubsub = None
            time.sleep(_RECONNECT_SECONDS)

    def _relay(self, pubsub: PubSub) -> None:
        cleaned = answered = time.monotonic()
        while True:
            if message := next_message(pubsub, _CLEANUP_SECONDS):
                answered = time.monotonic()
                # A confirmation notifies too: a request may have read before its subscription took hold.
                if message["type"] in ("message", "subscribe"):
                    version = int(message["data"]) if message["type"] == "message" else 0
                    for listener in tuple(self._listeners.get(message["channel"].decode(), ())):
                        listener.notify(version)
            if time.monotonic() - answered > 3 * _CLEANUP_SECONDS:
                raise TimeoutError("Redis has stopped answering")
            if time.monotonic() - cleaned >= _CLEANUP_SECONDS:
                cleaned = time.monotonic()
                self._drop_unused_channels(pubsub)

    def _drop_unused_channels(self, pubsub: PubSub) -> None:
        """They are not dropped at once, because a long poll comes straight back."""
        with self._lock:
            unused = [channel for channel, listeners in self._listeners.items() if not listeners]
            for channel in unused:
                del self._listeners[channel]
            if unused:
                pubsub.unsubscribe(*unused)
            pubsub.ping()
