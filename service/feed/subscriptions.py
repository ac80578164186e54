"""Adding, listing, reviving and deleting subscriptions to the feed. `workers/feed.py` delivers."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from service.clock import now
from service.feed import cursors
from service.feed.reading import Feed, filter_of
from service.idempotency import IdempotentRequest
from service.refusals import NotFound
from service.storage.feed_records import FeedFilter, FeedSubscription
from service.storage.records import Job, JobType
from service.storage.redis.feed import FeedStore
from service.storage.redis.feed_subscriptions import FeedSubscriptionStore
from service.storage.redis.outbox import Outbox
from service.storage.redis.record_map import RecordMap
from service.tokens import TokenFactory, is_id, new_id
from treering.client.signing import secret_of
from treering.table.log import Json
from treering.table.refusals import Forbidden
from treering.table.times import rfc3339

MOST_SUBSCRIPTIONS = 32


def job_of(subscription_id: str) -> Job:
    """It belongs to no game, so its own id chooses its shard."""
    return Job(JobType.FEED_SUBSCRIPTION, subscription_id, subject=subscription_id)


def subscription_document(subscription: FeedSubscription) -> Json:
    return {
        "id": subscription.id,
        "url": subscription.url,
        "kind": subscription.filter.kind,
        "tag": subscription.filter.tags,
        "type": subscription.filter.types,
        "active": subscription.active,
        "delivered": subscription.delivered,
        "failing_since": subscription.failing_since and rfc3339(subscription.failing_since),
        "error": subscription.error,
    }


class FeedSubscriptions:
    def __init__(
        self, store: FeedSubscriptionStore, feed_store: FeedStore, feed: Feed, outbox: Outbox
    ) -> None:
        self._store, self._feed_store, self._feed, self._outbox = store, feed_store, feed, outbox

    def all(self) -> list[FeedSubscription]:
        return sorted(self._store.records().all().values(), key=lambda one: (one.created_at, one.id))

    def add(self, body: Mapping[str, Any], idempotent: IdempotentRequest | None) -> FeedSubscription:
        """Return a new subscription. A retry gets the first, even if it has been deleted."""
        tokens = TokenFactory.fresh(idempotent.key if idempotent else None)
        start = self._feed.start(body["after"] or "now", "/after")
        for _ in range(2):
            record = (
                idempotent.first_attempt(self._store.idempotency_record(idempotent.id))
                if idempotent
                else None
            )
            made = FeedSubscription(
                id=record.subject if record else new_id(),
                url=body["url"],
                secret=body["secret"]
                or secret_of(tokens.with_salt(record.salt if record else tokens.salt).bytes_for("secret")),
                created_at=record.time if record else now(),
                filter=filter_of(body),
                delivered=cursors.encode(start),
            )
            if record is None:
                self._feed.read(start, FeedFilter(), 0)  # It refuses a cursor that has expired.
            idempotency = (
                idempotent.record(made.created_at, made.id, salt=tokens.salt) if idempotent else None
            )
            if record or self._store.add(made, MOST_SUBSCRIPTIONS, idempotency):
                self._outbox.add(job_of(made.id), now())
                return made
        raise Forbidden(f"the feed may have {MOST_SUBSCRIPTIONS} subscriptions; delete one first")

    def revive(self, subscription_id: str) -> FeedSubscription:
        """Switch it on again, and try at once. It goes on from where it stopped."""
        stored = self._store.records()
        while True:
            revived = replace(
                _found(stored, subscription_id), active=True, failing_since=None, error=None, retry_at=None
            )
            if stored.compare_and_set(subscription_id, revived):
                self._outbox.add(job_of(subscription_id), now())
                return revived

    def delete(self, subscription_id: str) -> None:
        stored = self._store.records()
        stored.remove(_found(stored, subscription_id).id)

    def restore_jobs(self) -> None:
        """Give each active subscription its job. The two are in different slots, so a crash can part them."""
        for job in (job_of(one.id) for one in self.all() if one.active):
            if not self._outbox.has_any([job]):
                self._outbox.add(job, now())

    def lag_seconds(self, subscription: FeedSubscription) -> float:
        """Return the age of the oldest change that it has not passed."""
        positions = cursors.decode(subscription.delivered)
        oldest = self._feed_store.oldest_after(positions) if positions else None
        return max(now() - oldest, 0) / 1000 if oldest else 0


def _found(stored: RecordMap[FeedSubscription], subscription_id: str) -> FeedSubscription:
    found = stored.get(subscription_id) if is_id(subscription_id) else None
    if found is None:
        raise NotFound("the feed has no such subscription")
    return found
