"""Adding, listing, reviving and deleting a game's subscriptions. `workers/subscriptions.py` delivers."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from service.clock import now
from service.games.access import no_such_game
from service.games.loaded import LoadedGame
from service.idempotency import IdempotentRequest
from service.refusals import NotFound
from service.storage.records import Job, JobType, Subscription
from service.storage.redis.outbox import Outbox
from service.storage.redis.record_map import RecordMap
from service.storage.redis.subscriptions import SubscriptionStore
from service.tokens import TokenFactory, new_id
from treering.client.signing import secret_of
from treering.games.refusals import Fault, InvalidRequest
from treering.table.log import Json
from treering.table.refusals import Forbidden
from treering.table.times import rfc3339

MOST_FOR_A_TOKEN = 10


def subscription_document(subscription: Subscription) -> Json:
    return {
        "id": subscription.id,
        "url": subscription.url,
        "rematch": subscription.rematch,
        "active": subscription.active,
        "delivered": subscription.delivered,
        "failing_since": subscription.failing_since and rfc3339(subscription.failing_since),
        "error": subscription.error,
    }


class Subscriptions:
    def __init__(self, store: SubscriptionStore, outbox: Outbox) -> None:
        self._store = store
        self._outbox = outbox

    def owned(self, game: LoadedGame) -> list[Subscription]:
        """Return the subscriptions that were made with the caller's token."""
        return [one for one in self._store.of(game.id).all().values() if one.token == game.caller.token_hash]

    def add(
        self, game: LoadedGame, body: Mapping[str, Any], idempotent: IdempotentRequest | None
    ) -> Subscription:
        """Return a new subscription. A retry gets the first as it was made, even if it has been deleted."""
        tokens = TokenFactory.fresh(idempotent.key if idempotent else None)
        for _ in range(2):
            as_read = self._store.idempotency_record(game.id, idempotent.id) if idempotent else None
            if idempotent and (record := idempotent.first_attempt(as_read)):
                made = _new_subscription(game, body, record.subject, tokens.with_salt(record.salt))
                break
            if body["after"] > game.table.version:
                raise InvalidRequest(Fault("/after", f"the game is only at version {game.table.version}"))
            if len(self.owned(game)) >= MOST_FOR_A_TOKEN:
                raise Forbidden(f"a token may have {MOST_FOR_A_TOKEN} subscriptions; delete one first")
            made = _new_subscription(game, body, new_id(), tokens)
            idempotency = idempotent.record(now(), made.id, salt=tokens.salt) if idempotent else None
            if self._store.add(game.id, made, idempotency, as_read):
                break
        else:
            raise no_such_game()
        self._deliver_now(game.id, made.id)
        return made

    def revive(self, game: LoadedGame, subscription_id: str) -> Subscription:
        """Switch it on again, and try at once. It goes on from where it stopped."""
        stored = self._store.of(game.id)
        while True:
            revived = replace(
                _own(stored, game, subscription_id),
                active=True,
                failing_since=None,
                error=None,
                retry_at=None,
            )
            if stored.compare_and_set(subscription_id, revived):
                self._deliver_now(game.id, subscription_id)
                return revived

    def delete(self, game: LoadedGame, subscription_id: str) -> None:
        stored = self._store.of(game.id)
        stored.remove(_own(stored, game, subscription_id).id)

    def announce_rematch(self, game_id: str) -> None:
        """Wake those that wait to hear of the game's rematch. It is no event, so no append does."""
        for subscription in self._store.of(game_id).all().values():
            if subscription.rematch and not subscription.rematch_delivered:
                self._deliver_now(game_id, subscription.id)

    def _deliver_now(self, game_id: str, subscription_id: str) -> None:
        self._outbox.add(Job(JobType.SUBSCRIPTION, game_id, subject=subscription_id), now())


def _new_subscription(
    game: LoadedGame, body: Mapping[str, Any], subscription_id: str, tokens: TokenFactory
) -> Subscription:
    return Subscription(
        id=subscription_id,
        url=body["url"],
        secret=body["secret"] or secret_of(tokens.bytes_for("secret")),
        token=game.caller.token_hash,
        bot=game.caller.bot,
        player=game.caller.player,
        seat=game.permissions.seat,
        delivered=body["after"],
        rematch=body["rematch"],
    )


def _own(stored: RecordMap[Subscription], game: LoadedGame, subscription_id: str) -> Subscription:
    found = stored.get(subscription_id)
    if found is None or found.token != game.caller.token_hash:
        raise NotFound("this token has no such subscription")
    return found
