"""The subscriptions of each game."""

from collections.abc import Callable
from typing import Any

import msgspec
from redis import Redis

from service.idempotency import KEPT_MS, IdempotencyRecord
from service.storage.records import Subscription
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.record_map import RecordMap

_SUBSCRIBE = Script("subscribe")


@raises_storage_errors
class SubscriptionStore:
    def __init__(self, redis: Redis, bring_back: Callable[[str], bool]) -> None:
        self._bring_back = bring_back
        self._redis = redis

    def of(self, game_id: str) -> RecordMap[Subscription]:
        own = keys.of_game(game_id)
        return RecordMap(
            self._redis, Subscription, own.head, own.subscriptions, lambda: self._bring_back(game_id)
        )

    def idempotency_record(self, game_id: str, idempotency_id: str) -> bytes | None:
        stored: Any = self._redis.hget(keys.of_game(game_id).idempotency_records, idempotency_id)
        return stored  # type: ignore[no-any-return]

    def add(
        self,
        game_id: str,
        subscription: Subscription,
        idempotency: tuple[str, IdempotencyRecord] | None,
        record_as_read: bytes | None,
    ) -> bool:
        """Store a new subscription. False if the game is gone, or the request's record has changed."""
        own, (idempotency_id, record) = keys.of_game(game_id), idempotency or ("", None)
        touched = [own.head, own.subscriptions, own.idempotency_records]
        arguments = (idempotency_id, record_as_read or b"", msgspec.json.encode(record), KEPT_MS)
        return bool(
            _SUBSCRIBE(self._redis, touched, subscription.id, msgspec.json.encode(subscription), *arguments)
        )
