"""The delivery log: what a bot's owner needs to see why a turn went wrong."""

from contextlib import suppress
from typing import Literal

import msgspec

from service.clock import now
from service.storage.errors import StorageError
from service.storage.redis.bots import BotStore
from service.storage.redis.counters import Counters
from service.webhooks.sender import Message, Reply
from treering.games.refusals import Refusal
from treering.table.times import rfc3339

DeliveryOutcome = Literal["played", "deferred", "declined", "delivered", "refused", "failed", "late"]

_REQUEST_BYTES, _RESPONSE_BYTES, _ERROR_CHARACTERS = 4096, 1024, 500
_NOTE_ANSWERS_EVERY_MS = 10_000


class Deliveries:
    def __init__(self, store: BotStore, counters: Counters) -> None:
        self._store = store
        self._counters = counters
        self._noted: set[str] = set()
        self._noted_since = 0

    def log(
        self,
        bot_id: str,
        message: Message,
        reply: Reply | None,
        outcome: DeliveryOutcome,
        game_id: str,
        seat: int,
        error: str | None = None,
    ) -> None:
        self._counters.count("bot_deliveries", message.type, outcome)
        error = error or (reply.failure if reply else None)
        delivery = {
            "time": rfc3339(now()),
            "type": message.type,
            "webhook_id": message.id or None,
            "game": game_id,
            "seat": seat,
            "outcome": outcome,
            "status": reply.status if reply else None,
            "latency_ms": round(reply.seconds * 1000, 1) if reply else None,
            "error": error and error[:_ERROR_CHARACTERS],
            "request": message.body[:_REQUEST_BYTES].decode(errors="replace"),
            "response": reply.body[:_RESPONSE_BYTES].decode(errors="replace") if reply else "",
        }
        self._store.add_delivery(bot_id, msgspec.json.encode(delivery))
        if outcome not in ("failed", "late"):
            self.note_answer(bot_id)

    def note_answer(self, bot_id: str) -> None:
        """Record that the bot is alive, for the list of bots. A busy bot costs one write in ten seconds."""
        time = now()
        if time - self._noted_since >= _NOTE_ANSWERS_EVERY_MS:
            self._noted, self._noted_since = set(), time
        if bot_id not in self._noted:
            self._noted.add(bot_id)
            with suppress(StorageError):  # A bot can read its turns from a store that is full.
                self._store.index.note_answer(bot_id, time)

    def log_refused_post(
        self, bot_id: str, game_id: str, seat: int, posted: object, refusal: Refusal
    ) -> None:
        message = Message("", "move.posted", msgspec.json.encode(posted))
        self.log(bot_id, message, None, "refused", game_id, seat, refusal.detail)

    def latest(self, bot_id: str) -> list[msgspec.Raw]:
        return [msgspec.Raw(delivery) for delivery in self._store.deliveries(bot_id)]
