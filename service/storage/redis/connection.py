"""Connecting to Redis, and running scripts on it."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis import BlockingConnectionPool, Connection, Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.exceptions import NoScriptError, ReadOnlyError
from redis.retry import Retry

from service.storage.redis.address import Address
from service.storage.redis.cluster import Cluster
from service.storage.redis.internals import (
    BlockingSentinelPool,
    blocking_node_pools,
    leaving_replicas,
    meet_new_nodes,
)

TIMEOUT_SECONDS = 3

Argument = str | bytes | int

NOT_RUN = (NoScriptError, ReadOnlyError)
"""A script is sent again, whole, if a restart has emptied the cache, or if it reached a former primary."""

_SENTINEL_SECONDS = 0.5
"""Short, since another Sentinel can be asked."""


def connect(url: str) -> Redis:
    """Return a client that fails quickly and never retries: an append that timed out may be stored."""
    address = Address.of(url)
    pool = {"max_connections": 64, "timeout": TIMEOUT_SECONDS}
    options = {"socket_timeout": TIMEOUT_SECONDS, "retry": Retry(NoBackoff(), 0), "protocol": 2}
    options |= address.options
    match address.topology:
        case "single":
            options["connection_class"] = leaving_replicas(
                address.options.get("connection_class", Connection)
            )
            return Redis.from_pool(BlockingConnectionPool(**pool | options))
        case "sentinel":
            asking = {"socket_timeout": _SENTINEL_SECONDS, "protocol": 2} | address.sentinel_options
            sentinels = Sentinel(address.nodes, sentinel_kwargs=asking)
            return Redis.from_pool(
                BlockingSentinelPool(address.primary, sentinels, **pool | options)  # type: ignore[no-untyped-call]
            )
        case "cluster":
            options["connection_pool_class"] = blocking_node_pools(pool)
            return Cluster(lambda: _discover(address, options))


def _discover(address: Address, options: dict[str, Any]) -> RedisCluster:
    nodes = [ClusterNode(host, port) for host, port in address.nodes]
    cluster = RedisCluster(startup_nodes=nodes, **options)
    meet_new_nodes(cluster)
    return cluster


class Script:
    """A Lua script from the `scripts` folder."""

    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "scripts" / f"{name}.lua").read_text()
        self._sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()

    def command(self, keys: Sequence[str], *args: Argument) -> tuple[Argument, ...]:
        return "EVALSHA", self._sha, len(keys), *keys, *args

    def __call__(self, redis: Redis, keys: Sequence[str], *args: Argument) -> Any:
        try:
            return redis.execute_command(*self.command(keys, *args))
        except NOT_RUN:
            return redis.execute_command("EVAL", self.source, len(keys), *keys, *args)
