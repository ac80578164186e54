"""Connecting to Redis, and running scripts on it."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis import BlockingConnectionPool, Redis
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError
from redis.retry import Retry

TIMEOUT_SECONDS = 3


def connect(url: str) -> Redis:
    """A client that fails quickly and never retries: an append that timed out may have been applied."""
    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=64,
        timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
        protocol=2,
    )
    return Redis.from_pool(pool)


class Script:
    """A Lua script from the `scripts` folder."""

    def __init__(self, name: str) -> None:
        self._source = (files(__package__) / "scripts" / f"{name}.lua").read_text()
        self._sha = hashlib.sha1(self._source.encode(), usedforsecurity=False).hexdigest()

    def __call__(self, redis: Redis, keys: Sequence[str], *args: str | bytes | int) -> Any:
        try:
            return redis.execute_command("EVALSHA", self._sha, len(keys), *keys, *args)
        except NoScriptError:  # The script cache is lost with each restart.
            return redis.execute_command("EVAL", self._source, len(keys), *keys, *args)
