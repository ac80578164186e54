"""Small records that a game or a bot keeps in a hash, and that go when it does."""

from typing import Any, Generic, TypeVar

import msgspec
from redis import Redis

from service.store.connection import Script

T = TypeVar("T")

_SWAP = Script("swap")


class Drawer(Generic[T]):
    def __init__(self, redis: Redis, record: type[T], owner: str, key: str) -> None:
        self._redis, self._record, self._owner, self._key = redis, record, owner, key
        self._as_read: dict[str, bytes] = {}

    def get(self, name: str) -> T | None:
        stored: Any = self._redis.hget(self._key, name)
        self._as_read[name] = stored or b""
        return msgspec.json.decode(stored, type=self._record) if stored else None

    def all(self) -> dict[str, T]:
        stored: Any = self._redis.hgetall(self._key)
        self._as_read = {name.decode(): record for name, record in stored.items()}
        return {
            name: msgspec.json.decode(record, type=self._record) for name, record in self._as_read.items()
        }

    def swap(self, name: str, record: T | None) -> bool:
        """Store or remove a record, unless it has changed since this drawer read it or its owner is gone."""
        new = b"" if record is None else msgspec.json.encode(record)
        if not _SWAP(self._redis, [self._owner, self._key], name, self._as_read.get(name, b""), new):
            return False
        self._as_read[name] = new
        return True

    def remove(self, name: str) -> None:
        self._redis.hdel(self._key, name)
