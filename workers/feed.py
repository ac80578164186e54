"""Delivering the feed to its subscriptions.

A change in any shard may concern any subscription, and no script can reach across shards to add its job. So
an active subscription's job is always due, and waits for changes as a long poll does.
"""

import logging
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from service.clock import now
from service.feed import cursors
from service.feed.reading import Feed, Page
from service.refusals import CursorExpired
from service.settings import Settings
from service.storage.feed_records import FeedSubscription
from service.storage.records import Job, Reschedule
from service.storage.redis.feed import FeedStore
from service.storage.redis.feed_subscriptions import FeedSubscriptionStore
from service.storage.redis.outbox import Outbox
from service.storage.redis.record_map import RecordMap
from service.tokens import digest
from service.webhooks.sender import Message, Sender
from treering.games import KINDS
from workers.subscription_calls import BATCH, CALL_SECONDS, after_failure, after_success, drop_job

logger = logging.getLogger(__name__)

_WAIT_SECONDS = 2
"""Short, since a worker that is stopping waits for its jobs."""
_FEED_OFF_RETRY_MS = 5000
_PLUGIN_PATIENCE_MS = 30_000
"""How long a change of a game whose plugin is not here is left for a worker that has it."""
_PLUGIN_RETRY_MS = 200


class _Change(msgspec.Struct):
    id: str
    kind: str | None
    damaged: bool = False


@dataclass(kw_only=True)
class FeedSender:
    feed: Feed
    feed_store: FeedStore
    feed_subscription_store: FeedSubscriptionStore
    outbox: Outbox
    sender: Sender
    settings: Settings

    def deliver(self, job: Job) -> Reschedule | None:
        """Send the next batch of changes, and move the subscription's cursor if it is taken."""
        stored = self.feed_subscription_store.records()
        subscription = stored.get(job.subject)
        if subscription is None:
            return None
        if not subscription.active:
            return drop_job(
                job, self.outbox, lambda: bool((latest := stored.get(job.subject)) and latest.active)
            )
        if subscription.retry_at and now() < subscription.retry_at:
            return Reschedule(subscription.retry_at)
        try:
            page = self._next_batch(subscription)
        except CursorExpired:
            return self._skip_gap(stored, subscription)
        if stored.get(job.subject) != subscription:  # It was deleted or revived during the wait.
            return Reschedule(now())
        if any(map(_awaits_plugin, page.changes)):
            return Reschedule(now() + _PLUGIN_RETRY_MS)

        upto, due = cursors.encode(page.next), Reschedule(now())
        changed = after_success(replace(subscription, delivered=upto, sending_upto=None))
        if page.changes:
            message = _message(subscription, page)
            reply = self.sender.send(subscription.url, subscription.secret, message, CALL_SECONDS)
            if reply.failure:
                changed, due = after_failure(replace(subscription, sending_upto=upto), reply, self.settings)
            else:
                changed = replace(changed, gap=False)
        # If the record has changed, it was revived during the call, and is due another at once.
        saved = changed == subscription or stored.compare_and_set(subscription.id, changed)
        return due if saved else Reschedule(now())

    def _next_batch(self, subscription: FeedSubscription) -> Page:
        after = cursors.decode(subscription.delivered)
        if after is None:
            raise CursorExpired
        if subscription.sending_upto:
            return self.feed.read(
                after, subscription.filter, BATCH, cursors.decode(subscription.sending_upto)
            )
        return self.feed.page(after, subscription.filter, BATCH, _WAIT_SECONDS)

    def _skip_gap(self, stored: RecordMap[FeedSubscription], subscription: FeedSubscription) -> Reschedule:
        """Go on with what is left. A receiver cannot be sent a 410, so its next call tells it."""
        after = cursors.decode(subscription.delivered)
        nearest = self.feed_store.nearest(after) if after else self.feed_store.positions_at(0)
        if nearest is None:
            return Reschedule(now() + _FEED_OFF_RETRY_MS)
        logger.warning(
            "subscription %s may have missed changes, since its cursor has expired", subscription.id
        )
        moved = replace(subscription, delivered=cursors.encode(nearest), sending_upto=None, gap=True)
        stored.compare_and_set(subscription.id, moved)
        return Reschedule(now())


def _awaits_plugin(rendered: msgspec.Raw) -> bool:
    """Whether another worker may yet send this change with its events. There may be none, so not for ever."""
    change = msgspec.json.decode(rendered, type=_Change)
    if not change.damaged or change.kind is None or change.kind in KINDS:
        return False
    return now() < int(change.id.partition("-")[0]) + _PLUGIN_PATIENCE_MS


def _message(subscription: FeedSubscription, page: Page) -> Message:
    """Its id follows from its content, since a game's deletion can take changes out of a batch."""
    data = {"subscription": subscription.id, "changes": page.changes} | (
        {"gap": True} if subscription.gap else {}
    )
    time = max(position.time for position in page.next)
    return Message.of("feed.changes", data, f"{digest(msgspec.json.encode(data))}:{time}", time)
