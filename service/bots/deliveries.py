"""The delivery log: what a bot's owner needs to see why a turn went wrong."""

from typing import Any, Literal

import msgspec
from redis import Redis

from service.bots.registry import keys_of
from service.clock import now
from service.store.tallies import Tallies
from service.webhooks.sender import Message, Reply
from treering.games.refusals import Refusal
from treering.table.times import rfc3339

Outcome = Literal["played", "deferred", "declined", "delivered", "refused", "failed", "late"]

KEPT = 200
_KEPT_SECONDS = 7 * 24 * 60 * 60
_REQUEST_BYTES, _RESPONSE_BYTES, _ERROR_CHARACTERS = 4096, 1024, 500


class Deliveries:
    def __init__(self, redis: Redis, tallies: Tallies) -> None:
        self._redis = redis
        self._tallies = tallies

    def note(
        self,
        bot: str,
        message: Message,
        reply: Reply | None,
        outcome: Outcome,
        *,
        game: str | None = None,
        seat: int | None = None,
        error: str | None = None,
    ) -> None:
        self._tallies.count("bot_deliveries", message.type, outcome)
        error = error or (reply.failure if reply else None)
        delivery = {
            "time": rfc3339(now()),
            "type": message.type,
            "webhook_id": message.id or None,
            "game": game,
            "seat": seat,
            "outcome": outcome,
            "status": reply.status if reply else None,
            "latency_ms": round(reply.seconds * 1000, 1) if reply else None,
            "error": error and error[:_ERROR_CHARACTERS],
            "request": message.body[:_REQUEST_BYTES].decode(errors="replace"),
            "response": reply.body[:_RESPONSE_BYTES].decode(errors="replace") if reply else "",
        }
        key = keys_of(bot).deliveries
        with self._redis.pipeline(transaction=False) as batch:
            batch.lpush(key, msgspec.json.encode(delivery))
            batch.ltrim(key, 0, KEPT - 1)
            batch.expire(key, _KEPT_SECONDS)
            batch.execute()

    def note_refused_post(self, bot: str, game: str, seat: int, posted: object, refusal: Refusal) -> None:
        message = Message("", "move.posted", msgspec.json.encode(posted))
        self.note(bot, message, None, "refused", game=game, seat=seat, error=refusal.detail)

    def latest(self, bot: str) -> list[msgspec.Raw]:
        stored: Any = self._redis.lrange(keys_of(bot).deliveries, 0, -1)
        return [msgspec.Raw(delivery) for delivery in stored]
