"""Every use of a part of redis-py that its manual does not promise. `pyproject.toml` bounds the version."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from redis import BlockingConnectionPool, Connection, Redis, RedisCluster, SentinelConnectionPool
from redis.client import PubSub
from redis.cluster import ClusterNode
from redis.connection import parse_url
from redis.exceptions import ConnectionError, MasterDownError, ReadOnlyError, ResponseError, TimeoutError

_FORMER_PRIMARY = "this connection may be to a former primary"


class BlockingSentinelPool(SentinelConnectionPool, BlockingConnectionPool):
    """Asks the Sentinels where the primary is, and waits for a free connection as the other pools do."""


def blocking_node_pools(pool: Mapping[str, Any]) -> Callable[..., BlockingConnectionPool]:
    """Return a `connection_pool_class` that gives each node of a cluster a pool with these options."""
    return lambda **node: BlockingConnectionPool(**{**node, **pool})


def leaving_replicas(base: type[Connection]) -> type[Connection]:
    """Return a class of connections that are all made anew once one of them finds itself on a replica.

    After a failover behind one address, open connections stay with the old primary, and only new ones
    reach its successor.
    """

    class LeavingReplicas(base):  # type: ignore[misc, valid-type]
        demotions = 0
        _demotions_at_connect = 0

        def _connect(self) -> Any:
            self._demotions_at_connect = LeavingReplicas.demotions
            return super()._connect()

        @property
        def may_be_on_replica(self) -> bool:
            return bool(self._sock) and self._demotions_at_connect != LeavingReplicas.demotions

        def can_read(self, *args: Any, **options: Any) -> Any:
            """A pool asks this before it lends a connection, and a subscriber before each wait."""
            if self.may_be_on_replica:
                raise ConnectionError(_FORMER_PRIMARY)
            return super().can_read(*args, **options)

        def read_response(self, *args: Any, **options: Any) -> Any:
            try:
                return super().read_response(*args, **options)
            except (ReadOnlyError, MasterDownError):
                if self._demotions_at_connect == LeavingReplicas.demotions:
                    LeavingReplicas.demotions += 1
                raise

    return LeavingReplicas


def meet_new_nodes(cluster: RedisCluster) -> None:
    """Let a client or its pipeline follow an ASK to a node that has just joined, and so has no slot yet."""
    nodes = cluster.nodes_manager

    def get_node(
        host: str | None = None, port: int | None = None, node_name: str | None = None
    ) -> ClusterNode | None:
        if host is None or port is None:  # A scan asks by name for each page after its first.
            return nodes.get_node(node_name=node_name)
        node = nodes.get_node(host, port) or ClusterNode(host, port, "primary")
        return nodes.nodes_cache.setdefault(node.name, node)

    cluster.get_node = get_node  # type: ignore[method-assign]


def options_in_url(url: str) -> dict[str, Any]:
    """Return the connection options that `Redis.from_url` would take from a URL."""
    return dict(parse_url(url))


@contextmanager
def borrowed_connection(redis: Redis) -> Iterator[Connection]:
    """Take a connection from the client's pool for the length of the block."""
    pool = redis.connection_pool
    connection = pool.get_connection()
    try:
        yield connection
    except BaseException:
        connection.disconnect()  # It may hold answers that its next user would take for their own.
        raise
    finally:
        pool.release(connection)


def send_together(connection: Connection, packed_commands: Sequence[bytes]) -> list[Any]:
    """Send commands in one write, and return the answer or the `ResponseError` of each.

    A pipeline does the same, but it packs each argument in Python.
    """
    connection.send_packed_command([b"".join(packed_commands)])
    return [_next_answer(connection) for _ in packed_commands]


def next_message(pubsub: PubSub, seconds: float) -> dict[str, Any] | None:
    """Return a subscriber's next message, or None if none comes in time.

    `get_message` polls the socket twice before each read, and under gevent a poll is dearer than a read.
    """
    connection: Any = pubsub.connection
    if getattr(connection, "may_be_on_replica", False):
        raise ConnectionError(_FORMER_PRIMARY)
    try:
        reply = connection.read_response(timeout=seconds, disconnect_on_error=False, push_request=True)
    except TimeoutError:
        return None
    message: dict[str, Any] | None = pubsub.handle_message(reply)
    return message


def _next_answer(connection: Connection) -> Any:
    try:
        return connection.read_response()
    except ResponseError as error:
        return error
