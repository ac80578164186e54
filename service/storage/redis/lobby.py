"""The lobby's entries, with a sorted index for each combination of filters."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, get_args

import msgspec
from redis import Redis

from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.pipelining import ScriptCall, run_all
from treering.games import KINDS
from treering.table.log import Json
from treering.table.table import Status

_INDEX = Script("lobby")


@raises_storage_errors
class LobbyStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def put(self, entries: Sequence[tuple[Json, int]], *, force: bool = False) -> None:
        """List games, each at a version. Without `force`, an entry for a later version stays."""
        run_all(self._redis, [_index(entry, version, listed=True, force=force) for entry, version in entries])

    def remove(self, game_id: str) -> None:
        self.remove_all([game_id])

    def remove_all(self, game_ids: Sequence[str]) -> None:
        stored: Any = self._redis.hmget(keys.LOBBY_ENTRIES, list(game_ids)) if game_ids else []
        entries = filter(None, map(_entry, stored))
        run_all(self._redis, [_index(entry, 0, listed=False, force=True) for entry in entries])

    def prune(self, keep: Callable[[str], bool]) -> None:
        """Remove all traces of each game for whose id `keep` is false."""
        for game_id, _ in self._redis.hscan_iter(keys.LOBBY_ENTRIES, count=500):
            if not keep(game_id.decode(errors="replace")):
                self._redis.hdel(keys.LOBBY_ENTRIES, game_id)
        for kind, status in product((None, *KINDS), (None, *get_args(Status))):
            for position, _ in self._redis.zscan_iter(keys.lobby_index(kind, status), count=500):
                if not keep(position[-20:].decode(errors="replace")):
                    self._redis.zrem(keys.lobby_index(kind, status), position)

    def entries(
        self, kind: str | None, status: str | None, cursor: str | None, limit: int
    ) -> dict[str, Json]:
        """Return the newest entries after `cursor`, by their own cursors: the time of creation and the id."""
        start = f"({cursor}" if cursor else "+"
        found: Any = self._redis.zrevrangebylex(keys.lobby_index(kind, status), start, "-", 0, limit)
        stored: Any = self._redis.hmget(keys.LOBBY_ENTRIES, [one[-20:] for one in found]) if found else []
        return {position.decode(): _entry(entry) for position, entry in zip(found, stored, strict=True)}


def _index(entry: Json, version: int, *, listed: bool, force: bool) -> ScriptCall:
    kinds, other_statuses = (None, entry["kind"]), set(get_args(Status)) - {entry["status"]}
    own = [keys.lobby_index(kind, status) for kind in kinds for status in (None, entry["status"])]
    others = [keys.lobby_index(kind, status) for kind in kinds for status in other_statuses]
    position = re.sub(r"[-:.]", "", entry["created_at"]) + entry["id"]
    stored, belongs_in = (msgspec.json.encode(entry), len(own)) if listed else (b"", 0)
    arguments = (entry["id"], version, position, stored, belongs_in, int(force))
    return ScriptCall(_INDEX, [keys.LOBBY_ENTRIES, *own, *others], arguments)


def _entry(stored: bytes | None) -> Json:
    """Return an entry, which is empty if it is missing or damaged."""
    try:
        return msgspec.json.decode((stored or b"").partition(b" ")[2], type=Json)
    except msgspec.DecodeError:
        return {}
