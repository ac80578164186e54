"""The lobby's entries, with a sorted index for each combination of filters."""

import re
from typing import Any, get_args

import msgspec
from redis import Redis

from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from treering.games import KINDS
from treering.table.log import Json
from treering.table.table import Status

CURSOR = re.compile(r"[0-9TZ]{19}[a-z2-7]{20}")
"""A game's position in every index: when it was created, and its id."""

_INDEX = Script("lobby")


@raises_storage_errors
class LobbyStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def put(self, entry: Json, version: int) -> None:
        """List a game, unless an entry for a later version is there already."""
        self._index(entry, version, listed=True)

    def remove(self, game_id: str) -> None:
        stored: Any = self._redis.hget(keys.LOBBY_ENTRIES, game_id)
        if stored:
            self._index(_entry(stored), 0, listed=False)

    def clear(self) -> None:
        filters = [(kind, status) for kind in (None, *KINDS) for status in (None, *get_args(Status))]
        self._redis.unlink(keys.LOBBY_ENTRIES, *(keys.lobby_index(*one) for one in filters))

    def page(
        self, kind: str | None, status: str | None, cursor: str | None, limit: int
    ) -> tuple[list[Json], str | None, bool]:
        """Return the entries after `cursor`, newest first, the next cursor, and whether there are more."""
        start = f"({cursor}" if cursor else "+"
        found: Any = self._redis.zrevrangebylex(keys.lobby_index(kind, status), start, "-", 0, limit + 1)
        cursors = [position.decode() for position in found[:limit]]
        entries: Any = (
            self._redis.hmget(keys.LOBBY_ENTRIES, [one[-20:] for one in cursors]) if cursors else []
        )
        return [_entry(one) for one in entries if one], cursors[-1] if cursors else cursor, len(found) > limit

    def _index(self, entry: Json, version: int, *, listed: bool) -> None:
        kinds, other_statuses = (None, entry["kind"]), set(get_args(Status)) - {entry["status"]}
        own = [keys.lobby_index(kind, status) for kind in kinds for status in (None, entry["status"])]
        others = [keys.lobby_index(kind, status) for kind in kinds for status in other_statuses]
        position = re.sub(r"[-:.]", "", entry["created_at"]) + entry["id"]
        stored, belongs_in = (msgspec.json.encode(entry), len(own)) if listed else (b"", 0)
        touched = [keys.LOBBY_ENTRIES, *own, *others]
        _INDEX(self._redis, touched, entry["id"], version, position, stored, belongs_in)


def _entry(stored: bytes) -> Json:
    return msgspec.json.decode(stored.partition(b" ")[2], type=Json)
