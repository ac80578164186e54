"""Every use of a part of redis-py that its manual does not promise. `pyproject.toml` bounds the version."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from redis import BlockingConnectionPool, Connection, Redis, SentinelConnectionPool
from redis.connection import parse_url
from redis.exceptions import ResponseError


class BlockingSentinelPool(SentinelConnectionPool, BlockingConnectionPool):
    """Asks the Sentinels where the primary is, and waits for a free connection as the other pools do."""


def blocking_node_pools(pool: Mapping[str, Any]) -> Callable[..., BlockingConnectionPool]:
    """Return a `connection_pool_class` that gives each node of a cluster a pool with these options."""
    return lambda **node: BlockingConnectionPool(**{**node, **pool})


def options_in_url(url: str) -> dict[str, Any]:
    """Return the connection options that `Redis.from_url` would take from a URL."""
    return dict(parse_url(url))


def send_together(redis: Redis, packed_commands: Sequence[bytes]) -> list[Any]:
    """Send commands in one write, and return the answer or the `ResponseError` of each.

    A pipeline does the same, but it packs each argument in Python.
    """
    pool = redis.connection_pool
    connection = pool.get_connection()
    try:
        connection.send_packed_command([b"".join(packed_commands)])
        return [_next_answer(connection) for _ in packed_commands]
    except BaseException:
        connection.disconnect()  # It may hold answers that its next user would take for their own.
        raise
    finally:
        pool.release(connection)


def _next_answer(connection: Connection) -> Any:
    try:
        return connection.read_response()
    except ResponseError as error:
        return error
