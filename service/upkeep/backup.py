"""Saving the whole store while it is in use."""

from collections.abc import Iterable, Iterator

from service.clock import now
from service.feed.subscriptions import FeedSubscriptions
from service.storage.redis.bots import BotStore
from service.storage.redis.dumps import Dumps
from service.storage.redis.ratings import RatingStore
from service.upkeep.backup_file import (
    FORMAT,
    End,
    Header,
    Saved,
    SavedBot,
    SavedGame,
    SavedResult,
    SavedSubscription,
    line_of,
)
from treering.table.times import rfc3339
from treering.version import __version__


def records(
    game_ids: Iterable[str],
    *,
    dumps: Dumps,
    bot_store: BotStore,
    rating_store: RatingStore,
    feed_subscriptions: FeedSubscriptions,
) -> Iterator[Saved]:
    """Yield all that a backup holds. Games come first, so that no bot or result of theirs is missed."""
    for game_id in game_ids:
        if dump := dumps.read(game_id):
            yield SavedGame.of(dump)
    for bot_id in bot_store.ids():
        if bot := bot_store.find(bot_id):
            yield SavedBot(bot.id, bot)
    # A result only moves from waiting to rated, so in this order it may be seen twice but never missed.
    waiting = list(rating_store.unrated_results())
    yield from (SavedResult(result, "rated") for result in rating_store.results())
    yield from (SavedResult(result, "waiting") for result in waiting)
    yield from (SavedSubscription(one.id, one) for one in feed_subscriptions.all())


def lines(saved: Iterable[Saved]) -> Iterator[bytes]:
    yield line_of(Header(FORMAT, __version__, rfc3339(now())))
    count = 0
    for record in saved:
        count += 1
        yield line_of(record)
    yield line_of(End(count))
