"""What subscriptions to a game and to the feed share: the size of a call, and what follows from its reply."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from service.clock import now
from service.settings import Settings
from service.storage.feed_records import FeedSubscription
from service.storage.records import Job, Reschedule, Subscription
from service.storage.redis.outbox import Outbox
from service.webhooks.sender import Reply
from workers.retries import back_off

AnySubscription = TypeVar("AnySubscription", Subscription, FeedSubscription)

BATCH = 100
CALL_SECONDS = 10

_GONE = 410


def after_success(subscription: AnySubscription) -> AnySubscription:
    return replace(subscription, failing_since=None, error=None, retry_at=None)


def after_failure(
    subscription: AnySubscription, reply: Reply, settings: Settings
) -> tuple[AnySubscription, Reschedule]:
    """Return the subscription, switched off if it is gone or has failed too long, and its next attempt."""
    since = subscription.failing_since or now()
    patient = now() - since < settings.subscription_patience_seconds * 1000
    active = patient and reply.status != _GONE
    failed = replace(
        subscription, failing_since=since, error=reply.failure, active=active, retry_at=reply.retry_at
    )
    return failed, back_off(since, retry_at=reply.retry_at)


def drop_job(job: Job, outbox: Outbox, needed_after_all: Callable[[], bool]) -> Reschedule:
    """Drop a job that has nothing to do, without missing a revival or a rematch at this moment.

    The job is removed first. `needed_after_all` then sees a revival or a rematch from before that, and a
    later one adds the job again itself. Returning None would remove that new job, whereas `Reschedule`
    keeps it, and does nothing if there is none.
    """
    outbox.remove(job)
    if needed_after_all():
        outbox.add(job, now())
    return Reschedule(now())
