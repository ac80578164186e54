"""What Redis knows of its database, so that a role with the wrong one never takes a game for missing."""

from typing import Any, NamedTuple

from redis import Redis

from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

_ADVANCE = Script("advance_binding")


class Binding(NamedTuple):
    id: str
    """The database's id, or nothing before the first write to one."""
    position: int
    """How far the database is known to have committed."""
    local_url: str
    """The SQLite file beside a private Redis, for the roles that are given no URL."""


@raises_storage_errors
class BindingStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def get(self) -> Binding:
        stored: Any = self._redis.hmget(keys.DATABASE, ["id", "position", keys.LOCAL_DATABASE_FIELD])
        database_id, position, local_url = (value or b"" for value in stored)
        return Binding(database_id.decode(), int(position or 0), local_url.decode())

    def advance(self, database_id: str, position: int) -> bool:
        """Record how far a database has committed. False if Redis is bound to another."""
        return bool(_ADVANCE(self._redis, [keys.DATABASE], database_id, position))

    def set_local_url(self, url: str) -> None:
        self._redis.hset(keys.DATABASE, keys.LOCAL_DATABASE_FIELD, url)

    def replace(self, database_id: str, position: int) -> None:
        self._redis.hset(keys.DATABASE, mapping={"id": database_id, "position": position})
