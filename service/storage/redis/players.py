"""The records of players, and the indexes that find one by age or by `external_id`.

The indexes are in another slot than a record, so an entry is added before its player is stored and removed
afterwards.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from redis import Redis

from service.clock import now
from service.idempotency import KEPT_MS, IdempotencyRecord
from service.storage.player_records import Player
from service.storage.records import Job, JobType
from service.storage.redis import keys
from service.storage.redis.batcher import Batcher
from service.storage.redis.bot_index import cursor_of, page_of
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from service.tokens import digest, is_id

_SAVE, _DELETE, _COMPARE_AND_SET = Script("save_player"), Script("delete_player"), Script("compare_and_set")
_INDEXED_AT_ONCE = 500
_PLAYER = msgspec.json.Decoder(Player)


def deletion_job(player_id: str) -> Job:
    return Job(JobType.DELETE_PLAYER, player_id)


@raises_storage_errors
class PlayerStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._batcher = Batcher(redis)

    def ids(self) -> list[str]:
        """Return the id of every player. It scans the whole store, so it is for upkeep alone."""
        return keys.ids_of(self._redis, "player")

    def find(self, player_id: str) -> Player | None:
        stored: Any = self._batcher.get(keys.of_player(player_id).record) if is_id(player_id) else None
        return stored and _PLAYER.decode(stored)

    def exists(self, player_id: str) -> bool:
        """Whether a record is stored, even a damaged one."""
        return bool(self._redis.exists(keys.of_player(player_id).record))

    def find_all(self, player_ids: Sequence[str]) -> list[Player]:
        """Return those of the players who exist. One whose record is damaged is left out."""
        with self._redis.pipeline(transaction=False) as batch:
            for player_id in player_ids:
                batch.get(keys.of_player(player_id).record)
            stored = batch.execute()
        players = []
        for record in filter(None, stored):
            with suppress(msgspec.DecodeError):
                players.append(_PLAYER.decode(record))
        return players

    def page(self, cursor: str | None, count: int) -> list[tuple[str, str]]:
        return page_of(self._redis, keys.PLAYERS, cursor, count)

    def id_of(self, external_id: str) -> str | None:
        stored: Any = self._redis.hget(keys.EXTERNAL_IDS, digest(external_id))
        return str(stored, "ascii") if stored else None

    def reserve_id(self, external_id: str, candidate: str) -> str:
        """Return the id of the player with this `external_id`: `candidate`, unless another came first."""
        while (reserved := self.id_of(external_id)) is None:
            self._redis.hsetnx(keys.EXTERNAL_IDS, digest(external_id), candidate)
        return reserved

    def release_id(self, external_id: str, player_id: str) -> None:
        """Free an `external_id`, unless it has passed to another player."""
        _COMPARE_AND_SET(self._redis, [keys.EXTERNAL_IDS] * 2, digest(external_id), player_id, "")

    def reserve_request(self, idempotency_id: str, record: IdempotencyRecord) -> bytes:
        """Store what a request is about to do, and return what its first attempt stored."""
        key, encoded = keys.creation_record(idempotency_id), msgspec.json.encode(record)
        earlier: Any = self._redis.set(key, encoded, nx=True, get=True, px=KEPT_MS)
        return earlier or encoded

    def outcome_of(self, player_id: str, idempotency_id: str) -> str | None:
        """Return the outcome that `compare_and_set` stored for a request, if it has been carried out."""
        stored: Any = self._redis.get(keys.player_request(player_id, idempotency_id))
        return str(stored, "ascii") if stored else None

    def compare_and_set(
        self, old: Player | None, new: Player, request: tuple[str, str] | None = None
    ) -> bool:
        """Store a player, with the idempotency id and the outcome of the request.

        False if the player is no longer `old` or has been deleted, or if the request has an outcome.
        """
        own = keys.of_player(new.id)
        stored: Any = self._redis.get(own.record) or b""
        if (_PLAYER.decode(stored) if stored else None) != old:
            return False
        touched = [own.record, own.deleted, *([keys.player_request(new.id, request[0])] if request else [])]
        if old is None:
            self._redis.zadd(keys.PLAYERS, {cursor_of(new): 0})
        outcome = request[1] if request else ""
        saved = bool(_SAVE(self._redis, touched, stored, msgspec.json.encode(new), outcome, KEPT_MS))
        if old is None and not saved:
            winner = self.find(new.id)
            if winner is None or cursor_of(winner) != cursor_of(new):
                self._redis.zrem(keys.PLAYERS, cursor_of(new))
        return saved

    def put(self, player: Player) -> None:
        """Store a player whatever is there, as a restore does."""
        own = keys.of_player(player.id)
        self._index(player)
        self._redis.unlink(own.deleted)
        self._redis.set(own.record, msgspec.json.encode(player))

    def reindex(self) -> None:
        """Put every stored player in the indexes."""
        ids = self.ids()
        for start in range(0, len(ids), _INDEXED_AT_ONCE):
            for player in self.find_all(ids[start : start + _INDEXED_AT_ONCE]):
                self._index(player)

    def _index(self, player: Player) -> None:
        self._redis.zadd(keys.PLAYERS, {cursor_of(player): 0})
        if player.external_id:
            holder = self.id_of(player.external_id)
            # Whoever signs in under it today keeps it, and is not handed a deleted player's games.
            if holder is None or not self.exists(holder):
                self._redis.hset(keys.EXTERNAL_IDS, digest(player.external_id), player.id)

    def begin_deletion(self, player_id: str) -> None:
        """End a player's tokens, and leave the rest to a job."""
        own, shard = keys.of_player(player_id), keys.shard_of(player_id)
        job = deletion_job(player_id).encode()
        touched = [own.record, own.deleted, keys.outbox(shard)]
        _DELETE(self._redis, touched, job, now(), keys.OUTBOX_CHANNEL, shard)

    def is_deleted(self, player_id: str) -> bool:
        """Whether the player has been deleted lately. It keeps a racing sign-in from bringing them back."""
        return bool(self._redis.exists(keys.of_player(player_id).deleted))

    def erase(self, player_id: str) -> None:
        """Remove what is left of a deleted player's record, and their entries in the indexes."""
        tombstone = keys.of_player(player_id).deleted
        stored: Any = self._redis.get(tombstone)
        if not stored:
            return
        with suppress(msgspec.DecodeError):
            player = _PLAYER.decode(stored)
            self._redis.zrem(keys.PLAYERS, cursor_of(player))
            if player.external_id:
                self.release_id(player.external_id, player_id)
        self._redis.set(tombstone, "", xx=True, px=KEPT_MS)
