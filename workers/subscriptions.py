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
from service.webhooks.sender import Message, Sender
from treering.games.viewer import Viewer
from treering.table.document import shown_event
from treering.table.refusals import Forbidden
from workers.subscription_calls import BATCH, CALL_SECONDS, after_failure, after_success, drop_job

_Outcome = tuple[Subscription, Reschedule]
"""The subscription after a call, and when its job is next due."""


@dataclass(kw_only=True)
class SubscriptionSender:
    games: Games
    authenticator: Authenticator
    subscription_store: SubscriptionStore
    outbox: Outbox
    sender: Sender
    settings: Settings

    def deliver(self, job: Job) -> Reschedule | None:
        """Send the next batch of events, or else the news of a rematch, and note whether it was taken."""
        stored = self.subscription_store.of(job.game_id)
        subscription = stored.get(job.subject)
        if subscription is None:
            return None
        if not subscription.active:
            return drop_job(job, self.outbox, lambda: self._is_active(job))
        if subscription.retry_at and now() < subscription.retry_at:
            return Reschedule(subscription.retry_at)
        game = self._load_as_subscriber(job.game_id, subscription)
        if game is None:
            stored.remove(subscription.id)
            return None

        upto = subscription.sending_upto or min(game.table.version, subscription.delivered + BATCH)
        awaits_rematch = game.table.ended and subscription.rematch and not subscription.rematch_delivered
        if upto > subscription.delivered:
            changed, reschedule = self._send_events(game, subscription, upto)
            if awaits_rematch and not reschedule.at:
                reschedule = Reschedule(now())
        elif not awaits_rematch:
            return Reschedule(if_log_beyond=subscription.delivered)
        elif not game.metadata.rematch:
            return drop_job(job, self.outbox, lambda: bool(self.games.load(game.id).metadata.rematch))
        elif subscription.rematch_seen_at is None:
            changed, reschedule = replace(subscription, rematch_seen_at=now()), Reschedule(now())
        else:
            changed, reschedule = self._send_rematch(game, subscription, subscription.rematch_seen_at)
        # If the record has changed, it was revived during the call, and is due another at once.
        return reschedule if stored.compare_and_set(subscription.id, changed) else Reschedule(now())

    def _is_active(self, job: Job) -> bool:
        subscription = self.subscription_store.of(job.game_id).get(job.subject)
        return subscription is not None and subscription.active

    def _load_as_subscriber(self, game_id: str, subscription: Subscription) -> LoadedGame | None:
        """Return the game, or None if the subscription's token has ended."""
        caller = Caller(subscription.token, subscription.bot, subscription.seat, player=subscription.player)
        try:
            return None if self.authenticator.is_revoked(caller) else self.games.load(game_id, caller)
        except (Unauthorized, Forbidden, NotFound):
            return None

    def _send_events(self, game: LoadedGame, subscription: Subscription, upto: int) -> _Outcome:
        entries = list(self.games.entries(game, subscription.delivered, upto))
        events = [shown_event(entry, game.table, Viewer(subscription.seat)) for entry in entries]
        data = {"game_id": game.id, "subscription": subscription.id, "events": events}
        identity = f"{game.id}:{subscription.id}:{subscription.delivered}:{upto}"
        message = Message.of("game.events", data, identity, entries[-1].time)
        taken = replace(subscription, delivered=upto, sending_upto=None)
        return self._send(message, taken, replace(subscription, sending_upto=upto))

    def _send_rematch(self, game: LoadedGame, subscription: Subscription, seen_at: int) -> _Outcome:
        data = {"game_id": game.id, "subscription": subscription.id, "rematch": game.metadata.rematch}
        message = Message.of("game.rematch", data, f"{subscription.id}:{game.metadata.rematch}", seen_at)
        return self._send(message, replace(subscription, rematch_delivered=True), subscription)

    def _send(self, message: Message, if_taken: Subscription, if_not: Subscription) -> _Outcome:
        reply = self.sender.send(if_taken.url, if_taken.secret, message, CALL_SECONDS)
        if reply.failure:
            return after_failure(if_not, reply, self.settings)
        return after_success(if_taken), Reschedule(if_log_beyond=if_taken.delivered)
