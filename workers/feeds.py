"""Delivering a game's events to its subscriptions: in order, since each has one piece of work at a time."""

from msgspec.structs import replace

from service.clock import now
from service.games import Visit
from service.refusals import NotFound, Unauthorized
from service.root import Service
from service.store.ledger import Unfinished
from service.subscriptions import Subscription
from service.webhooks.sender import Message, Reply
from service.work import Work
from treering.games.viewer import Viewer
from treering.table.document import shown_event
from workers.calling import back_off, line_to

BATCH = 100

_CALL_SECONDS = 10
_GONE = 410


def deliver(service: Service, work: Work) -> Unfinished | None:
    drawer = service.subscriptions.of(work.game)
    feed = drawer.get(work.mark)
    if feed is None:
        return None
    if not feed.active:
        return _rest(service, work)
    visit = _visit_as_subscriber(service, work.game, feed)
    if visit is None:
        drawer.remove(feed.id)
        return None
    upto = feed.sending_upto or min(visit.table.version, feed.delivered + BATCH)
    if upto <= feed.delivered:
        return Unfinished(caught_up_to=feed.delivered)

    reply = _send(service, visit, feed, upto)
    if not reply.failure:
        delivered = replace(feed, delivered=upto, sending_upto=None, failing_since=None, error=None)
        return Unfinished(caught_up_to=upto) if drawer.swap(feed.id, delivered) else Unfinished(now())
    since = feed.failing_since or now()
    active = reply.status != _GONE and now() - since < service.settings.subscription_patience_seconds * 1000
    failed = replace(feed, sending_upto=upto, failing_since=since, error=reply.failure, active=active)
    # If the record has changed, it was revived during the call, and is owed a try at once.
    return back_off(since) if drawer.swap(feed.id, failed) else Unfinished(now())


def _rest(service: Service, work: Work) -> Unfinished:
    """Drop the work of a subscription that is off, without losing a revival that comes at this moment.

    One that came before the work was settled is seen here. One that comes later owes the work again itself,
    and `Unfinished` keeps what is owed without adding anything.
    """
    service.ledger.settle(work)
    feed = service.subscriptions.of(work.game).get(work.mark)
    if feed and feed.active:
        service.ledger.owe(work, now())
    return Unfinished(now())


def _visit_as_subscriber(service: Service, game: str, feed: Subscription) -> Visit | None:
    """The game, unless the subscription's token has ended."""
    if feed.bot and service.bots.find(feed.bot) is None:
        return None
    try:
        return service.games.visit(game, feed.caller)
    except (Unauthorized, NotFound):
        return None


def _send(service: Service, visit: Visit, feed: Subscription, upto: int) -> Reply:
    entries = service.games.entries(visit, feed.delivered, upto)
    events = [shown_event(entry, visit.table, Viewer(feed.seat)) for entry in entries]
    data = {"game_id": visit.id, "subscription": feed.id, "events": events}
    message = Message.of("game.events", data, f"{visit.id}:{feed.id}:{feed.delivered}:{upto}")
    with line_to(feed.url):
        return service.sender.send(feed.url, feed.secret, message, _CALL_SECONDS)
