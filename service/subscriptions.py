"""Subscriptions: a cursor on a game's log, and a URL that is sent what lies beyond it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from redis import Redis

from service.access import Caller, no_such_game
from service.clock import now
from service.games import Visit
from service.refusals import NotFound
from service.retries import KEPT_MS, Attempt, Receipt
from service.store import keys
from service.store.connection import Script
from service.store.drawer import Drawer
from service.store.ledger import Ledger
from service.tokens import Mint, new_id
from service.work import Job, Work
from treering.client.signing import secret_of
from treering.games.refusals import Fault, InvalidRequest
from treering.table.log import Json
from treering.table.refusals import Forbidden
from treering.table.times import rfc3339

FORMAT = 1
MOST_FOR_A_TOKEN = 10

_SUBSCRIBE = Script("subscribe")


class Subscription(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    id: str
    url: str
    secret: str
    token: str | None
    """The hash of the token whose view it gets, and with which it ends."""
    bot: str | None = None
    seat: int | None = None
    delivered: int = 0
    sending_upto: int | None = None
    """The end of a batch that failed. A retry sends that same batch, under the same `webhook-id`."""
    failing_since: int | None = None
    error: str | None = None
    active: bool = True

    @property
    def caller(self) -> Caller:
        return Caller(self.token, self.bot, self.seat)

    def shown(self) -> Json:
        since = self.failing_since and rfc3339(self.failing_since)
        progress = {"delivered": self.delivered, "failing_since": since, "error": self.error}
        return {"id": self.id, "url": self.url, "active": self.active, **progress}


class Subscriptions:
    def __init__(self, redis: Redis, ledger: Ledger) -> None:
        self._redis = redis
        self._ledger = ledger

    def of(self, game: str) -> Drawer[Subscription]:
        own = keys.of_game(game)
        return Drawer(self._redis, Subscription, own.head, own.feeds)

    def owned(self, visit: Visit) -> list[Subscription]:
        return [found for found in self.of(visit.id).all().values() if found.token == visit.caller.token]

    def add(self, visit: Visit, request: Mapping[str, Any], attempt: Attempt | None) -> Subscription:
        """A new subscription. A retry gets the first as it was made, even if it has since been deleted."""
        own, mint = keys.of_game(visit.id), Mint.fresh(attempt.key if attempt else None)
        for _ in range(2):
            seen: Any = self._redis.hget(own.receipts, attempt.slot) if attempt else None
            if attempt and (receipt := attempt.earlier(seen, now())):
                made = _build(visit, request, receipt.subject, Mint(attempt.key, receipt.salt))
                break
            if request["after"] > visit.table.version:
                raise InvalidRequest(Fault("/after", f"the game is only at version {visit.table.version}"))
            if len(self.owned(visit)) >= MOST_FOR_A_TOKEN:
                raise Forbidden(f"a token may have {MOST_FOR_A_TOKEN} subscriptions; delete one first")
            made = _build(visit, request, new_id(), mint)
            if self._store(own, made, attempt, seen, mint):
                break
        else:
            raise no_such_game()
        self._owe(visit.id, made.id)
        return made

    def revive(self, visit: Visit, subscription: str) -> Subscription:
        """Switch it on again, and try at once. It goes on from where it stopped."""
        drawer = self.of(visit.id)
        while True:
            revived = replace(_own(drawer, visit, subscription), active=True, failing_since=None, error=None)
            if drawer.swap(subscription, revived):
                self._owe(visit.id, subscription)
                return revived

    def delete(self, visit: Visit, subscription: str) -> None:
        drawer = self.of(visit.id)
        drawer.remove(_own(drawer, visit, subscription).id)

    def _store(
        self, own: keys.GameKeys, new: Subscription, attempt: Attempt | None, seen: bytes | None, mint: Mint
    ) -> bool:
        slot, request = (attempt.slot, attempt.request) if attempt else ("", "")
        record, receipt = map(msgspec.json.encode, (new, Receipt(request, now(), new.id, salt=mint.salt)))
        touched = [own.head, own.feeds, own.receipts]
        return bool(_SUBSCRIBE(self._redis, touched, new.id, record, slot, seen or b"", receipt, KEPT_MS))

    def _owe(self, game: str, subscription: str) -> None:
        self._ledger.owe(Work(Job.FEED, game, mark=subscription), now())


def _build(visit: Visit, request: Mapping[str, Any], subscription: str, mint: Mint) -> Subscription:
    return Subscription(
        id=subscription,
        url=request["url"],
        secret=request["secret"] or secret_of(mint.bytes_for("secret")),
        token=visit.caller.token,
        bot=visit.caller.bot,
        seat=visit.standing.seat,
        delivered=request["after"],
    )


def _own(drawer: Drawer[Subscription], visit: Visit, subscription: str) -> Subscription:
    found = drawer.get(subscription)
    if found is None or found.token != visit.caller.token:
        raise NotFound("this token has no such subscription")
    return found
