"""The subscriptions to the feed."""

from typing import Any

import msgspec
from redis import Redis

from service.idempotency import KEPT_MS, IdempotencyRecord
from service.storage.feed_records import FeedSubscription
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.record_map import RecordMap

_SUBSCRIBE = Script("subscribe_to_feed")


@raises_storage_errors
class FeedSubscriptionStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def records(self) -> RecordMap[FeedSubscription]:
        return RecordMap(self._redis, FeedSubscription, keys.FEED_SUBSCRIPTIONS, keys.FEED_SUBSCRIPTIONS)

    def idempotency_record(self, idempotency_id: str) -> bytes | None:
        stored: Any = self._redis.get(keys.feed_idempotency_record(idempotency_id))
        return stored  # type: ignore[no-any-return]

    def add(
        self, subscription: FeedSubscription, most: int, idempotency: tuple[str, IdempotencyRecord] | None
    ) -> bool:
        """Store a new subscription. False if there are `most` already, or the request's record is there."""
        touched, record = [keys.FEED_SUBSCRIPTIONS], None
        if idempotency:
            touched.append(keys.feed_idempotency_record(idempotency[0]))
            record = idempotency[1]
        encoded = map(msgspec.json.encode, (subscription, record))
        return bool(_SUBSCRIBE(self._redis, touched, subscription.id, *encoded, most, KEPT_MS))

    def put(self, subscription: FeedSubscription) -> None:
        self._redis.hset(keys.FEED_SUBSCRIPTIONS, subscription.id, msgspec.json.encode(subscription))
