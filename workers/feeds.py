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
    if feed is None or not feed.active:
        return None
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
    drawer.swap(
        feed.id, replace(feed, sending_upto=upto, failing_since=since, error=reply.failure, active=active)
    )
    return back_off(since)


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
