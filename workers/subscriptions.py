"""Delivering a game's events to its subscriptions. They arrive in order, since each has one job."""

from dataclasses import dataclass

from msgspec.structs import replace

from service.clock import now
from service.games.access import Authenticator, Caller
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.refusals import NotFound, Unauthorized
from service.settings import Settings
from service.storage.records import Job, Reschedule, Subscription
from service.storage.redis.outbox import Outbox
from service.storage.redis.subscriptions import SubscriptionStore
from service.webhooks.sender import Message, Reply, Sender
from treering.games.viewer import Viewer
from treering.table.document import shown_event
from workers.calling import back_off

BATCH = 100

_CALL_SECONDS = 10
_GONE = 410


@dataclass(kw_only=True)
class SubscriptionSender:
    games: Games
    authenticator: Authenticator
    subscription_store: SubscriptionStore
    outbox: Outbox
    sender: Sender
    settings: Settings

    def deliver(self, job: Job) -> Reschedule | None:
        """Send the next batch of events, and move the subscription's cursor if it is taken."""
        stored = self.subscription_store.of(job.game_id)
        subscription = stored.get(job.subject)
        if subscription is None:
            return None
        if not subscription.active:
            return self._drop_job(job)
        game = self._load_as_subscriber(job.game_id, subscription)
        if game is None:
            stored.remove(subscription.id)
            return None
        upto = subscription.sending_upto or min(game.table.version, subscription.delivered + BATCH)
        if upto <= subscription.delivered:
            return Reschedule(if_log_beyond=subscription.delivered)

        reply = self._send(game, subscription, upto)
        if reply.failure:
            since = subscription.failing_since or now()
            patient = now() - since < self.settings.subscription_patience_seconds * 1000
            active, reschedule = patient and reply.status != _GONE, back_off(since)
            changed = replace(
                subscription, sending_upto=upto, failing_since=since, error=reply.failure, active=active
            )
        else:
            reschedule = Reschedule(if_log_beyond=upto)
            changed = replace(subscription, delivered=upto, sending_upto=None, failing_since=None, error=None)
        # If the record has changed, it was revived during the call, and is due another at once.
        return reschedule if stored.compare_and_set(subscription.id, changed) else Reschedule(now())

    def _drop_job(self, job: Job) -> Reschedule:
        """Drop the job of a subscription that is off, without missing a revival at this moment.

        A revival from before the job was removed is seen here. A later one adds the job again itself,
        and `Reschedule` keeps a job that is in the outbox without adding one that is not.
        """
        self.outbox.remove(job)
        subscription = self.subscription_store.of(job.game_id).get(job.subject)
        if subscription and subscription.active:
            self.outbox.add(job, now())
        return Reschedule(now())

    def _load_as_subscriber(self, game_id: str, subscription: Subscription) -> LoadedGame | None:
        """Return the game, or None if the subscription's token has ended."""
        caller = Caller(subscription.token, subscription.bot, subscription.seat)
        try:
            return None if self.authenticator.is_revoked(caller) else self.games.load(game_id, caller)
        except (Unauthorized, NotFound):
            return None

    def _send(self, game: LoadedGame, subscription: Subscription, upto: int) -> Reply:
        entries = self.games.entries(game, subscription.delivered, upto)
        events = [shown_event(entry, game.table, Viewer(subscription.seat)) for entry in entries]
        data = {"game_id": game.id, "subscription": subscription.id, "events": events}
        message = Message.of(
            "game.events", data, f"{game.id}:{subscription.id}:{subscription.delivered}:{upto}"
        )
        return self.sender.send(subscription.url, subscription.secret, message, _CALL_SECONDS)
