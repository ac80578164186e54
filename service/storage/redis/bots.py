"""The records of bots, and the log of the calls made to each."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from redis import Redis

from service.idempotency import KEPT_MS, IdempotencyRecord
from service.storage.records import Bot
from service.storage.redis import keys
from service.storage.redis.batcher import Batcher
from service.storage.redis.bot_index import BotIndex
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from service.tokens import is_id, new_id

DELIVERIES_KEPT = 200

_DELIVERIES_SECONDS = 7 * 24 * 60 * 60
_REINDEXED_AT_ONCE = 100
_SAVE, _ADD_DELIVERY = Script("save_bot"), Script("add_delivery")


@raises_storage_errors
class BotStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._batcher = Batcher(redis)
        self.index = BotIndex(redis)

    def new_id(self, idempotency_id: str | None) -> str:
        """Return an id for a bot that can be stored together with this idempotency record."""
        return keys.new_id_in_shard_of(idempotency_id) if idempotency_id else new_id()

    def idempotency_id_for(self, bot_id: str, idempotency_id: str) -> str:
        """Return the id under which a request's record can be stored together with a change to this bot."""
        return keys.name_in_shard_of(bot_id, idempotency_id)

    def ids(self) -> list[str]:
        """Return the id of every bot. It scans the whole store, so it is for upkeep alone."""
        return keys.ids_of(self._redis, "bot")

    def find(self, bot_id: str) -> Bot | None:
        stored: Any = self._batcher.get(keys.of_bot(bot_id).record) if is_id(bot_id) else None
        return stored and msgspec.json.decode(stored, type=Bot)

    def find_all(self, bot_ids: Sequence[str]) -> list[Bot]:
        """Return those of the bots that exist. One whose record is damaged is left out."""
        with self._redis.pipeline(transaction=False) as batch:
            for bot_id in bot_ids:
                batch.get(keys.of_bot(bot_id).record)
            stored = batch.execute()
        bots = []
        for record in filter(None, stored):
            with suppress(msgspec.DecodeError):
                bots.append(msgspec.json.decode(record, type=Bot))
        return bots

    def reindex(self) -> None:
        """Add every bot to the index, for those that a release without one has stored."""
        ids = self.ids()
        for start in range(0, len(ids), _REINDEXED_AT_ONCE):
            for bot in self.find_all(ids[start : start + _REINDEXED_AT_ONCE]):
                self.index.add(bot)
        self.index.mark_complete()

    def idempotency_record(self, idempotency_id: str) -> bytes | None:
        stored: Any = self._redis.get(keys.creation_record(idempotency_id))
        return stored  # type: ignore[no-any-return]

    def compare_and_set(
        self, old: Bot | None, new: Bot, idempotency: tuple[str, IdempotencyRecord] | None
    ) -> bool:
        """Store a bot. False if it is no longer `old`, or the request's record is there already."""
        touched, record = [keys.of_bot(new.id).record], None
        if idempotency:
            touched.append(keys.creation_record(idempotency[0]))
            record = idempotency[1]
        # An earlier release stored fewer fields, so encoding `old` need not give the stored bytes.
        stored: Any = self._redis.get(touched[0]) or b""
        if (msgspec.json.decode(stored, type=Bot) if stored else None) != old:
            return False
        encoded = [msgspec.json.encode(one) if one else b"" for one in (new, record)]
        self.index.add(new)
        saved = bool(_SAVE(self._redis, touched, stored, *encoded, KEPT_MS))
        if replaced := old if saved else new:
            self._unindex(replaced)
        return saved

    def put(self, bot: Bot) -> None:
        self.index.add(bot)
        self._redis.set(keys.of_bot(bot.id).record, msgspec.json.encode(bot))

    def delete(self, bot_id: str) -> None:
        found = self.find_all([bot_id])
        self._redis.unlink(*keys.of_bot(bot_id))
        for bot in found:
            self.index.remove(bot)

    def add_delivery(self, bot_id: str, delivery: bytes) -> None:
        key = keys.of_bot(bot_id).deliveries
        self._batcher.run(_ADD_DELIVERY, [key], delivery, DELIVERIES_KEPT, _DELIVERIES_SECONDS)

    def deliveries(self, bot_id: str) -> list[bytes]:
        """Return the delivery log, newest first."""
        stored: Any = self._redis.lrange(keys.of_bot(bot_id).deliveries, 0, -1)
        return list(stored)

    def _unindex(self, outdated: Bot) -> None:
        """Remove the entries that only an outdated record had, and put back any that was added meanwhile."""
        self.index.remove(outdated, keeping=self.find(outdated.id))
        if latest := self.find(outdated.id):
            self.index.add(latest)
