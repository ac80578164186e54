"""A Redis Cluster behind the interface of one Redis, so that the rest of the store need not care."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import redis.exceptions
from redis import Redis, RedisCluster
from redis.client import PubSub
from redis.exceptions import AskError, ClusterDownError, ClusterError, TryAgainError

from service.storage.redis.internals import meet_new_nodes

T = TypeVar("T")

_SLOT_MOVE_SECONDS = 10


class Cluster(Redis):
    """Unlike `RedisCluster` it connects on first use, and every failure is a `RedisError`."""

    def __init__(self, discover: Callable[[], RedisCluster]) -> None:
        super().__init__()
        self._discover = discover
        self._discovering = threading.Lock()
        self._found: RedisCluster | None = None

    def execute_command(self, *args: Any, **options: Any) -> Any:
        with self._reached() as cluster:
            return _outlasting_slot_move(lambda: cluster.execute_command(*args, **options))

    @contextmanager
    def pipeline(self, transaction: bool = True, shard_hint: Any = None) -> Iterator[Any]:  # type: ignore[override]
        """For a transaction, prefer `on_primary`: the library leaves the answers of this one unparsed."""
        with self._reached() as cluster, cluster.pipeline(transaction=transaction) as batch:
            meet_new_nodes(batch)
            yield batch

    def scan_iter(self, *args: Any, **options: Any) -> Iterator[Any]:
        with self._reached() as cluster:
            yield from cluster.scan_iter(*args, **options)

    def pubsub(self, **options: Any) -> PubSub:
        """Every node hears every message, so any will do, and after a failure the next try takes another."""
        return random.choice(self.primaries()).pubsub(**options)

    def primaries(self) -> list[Redis]:
        with self._reached() as cluster:
            return [cluster.get_redis_connection(node) for node in cluster.get_primaries()]

    def primary_of(self, key: str) -> Redis:
        with self._reached() as cluster:
            return cluster.get_redis_connection(cluster.get_node_from_key(key))

    def close(self) -> None:
        if self._found:
            self._found.close()

    @contextmanager
    def _reached(self) -> Iterator[RedisCluster]:
        try:
            yield self._found or self._first_contact()
        except redis.exceptions.RedisClusterException as error:
            raise redis.exceptions.ConnectionError(str(error)) from error

    def _first_contact(self) -> RedisCluster:
        # Without the timeout, requests would queue up to try an unreachable cluster one after another.
        if not self._discovering.acquire(timeout=3):
            raise redis.exceptions.ConnectionError("the cluster has not been reached yet")
        try:
            self._found = self._found or self._discover()
            return self._found
        finally:
            self._discovering.release()


def on_primary(redis: Redis, key: str, work: Callable[[Redis], T]) -> T:
    """Call `work` with the one server that holds a key, for commands that must share a connection.

    It is called again if the key's slot is moving.
    """
    if not isinstance(redis, Cluster):
        return work(redis)

    def attempt() -> T:
        try:
            return work(redis.primary_of(key))
        except AskError:
            redis.exists(key)  # An ordinary command learns where the slot has gone.
            raise

    return _outlasting_slot_move(attempt)


def _outlasting_slot_move(attempt: Callable[[], T]) -> T:
    """While a slot moves, a command on several of its keys is refused unless one node has them all.

    Most of our scripts name a key that does not exist yet, so they wait until the whole slot has moved.
    """
    until = time.monotonic() + _SLOT_MOVE_SECONDS
    while True:
        try:
            return attempt()
        except (AskError, TryAgainError, ClusterError) as error:  # The last is for too many of the others.
            if isinstance(error, ClusterDownError) or time.monotonic() > until:
                raise
        time.sleep(0.05)
