"""A hash of small records that belongs to a game or a bot, and is deleted with it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec
from redis import Redis

from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

T = TypeVar("T")

_READ, _COMPARE_AND_SET = Script("read_records"), Script("compare_and_set")


@raises_storage_errors
class RecordMap(Generic[T]):
    """It remembers what it has read, so that `compare_and_set` can tell if someone else wrote since."""

    def __init__(
        self,
        redis: Redis,
        record: type[T],
        owner: str,
        key: str,
        bring_back: Callable[[], bool] | None = None,
    ) -> None:
        """`bring_back` fetches an owner that is not in Redis from the archive, and says if there is one."""
        self._bring_back = bring_back
        self._redis, self._record, self._owner, self._key = redis, record, owner, key
        self._as_read: dict[str, bytes] = {}

    def get(self, name: str) -> T | None:
        stored: Any = self._redis.hget(self._key, name)
        if stored is None and self._bring_back:
            stored = self._stored().get(name.encode())
        self._as_read[name] = stored or b""
        return msgspec.json.decode(stored, type=self._record) if stored else None

    def all(self) -> dict[str, T]:
        stored: Any = self._stored()
        self._as_read = {name.decode(): record for name, record in stored.items()}
        return {
            name: msgspec.json.decode(record, type=self._record) for name, record in self._as_read.items()
        }

    def compare_and_set(self, name: str, record: T | None) -> bool:
        """Store or remove a record. False if it has changed since it was read, or its owner is gone."""
        old, new = self._as_read.get(name, b""), b"" if record is None else msgspec.json.encode(record)
        if not _COMPARE_AND_SET(self._redis, [self._owner, self._key], name, old, new):
            return False
        self._as_read[name] = new
        return True

    def remove(self, name: str) -> None:
        while not self._redis.hdel(self._key, name) and self._bring_back and name.encode() in self._stored():
            pass

    def _stored(self) -> dict[bytes, bytes]:
        while (flat := _READ(self._redis, [self._owner, self._key])) is None:
            if not (self._bring_back and self._bring_back()):
                return {}
        return dict(zip(flat[::2], flat[1::2], strict=True))
