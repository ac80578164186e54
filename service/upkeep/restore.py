"""Loading the records of a backup into the store."""

from service.read_models.lobby import Lobby
from service.read_models.ratings import Ratings
from service.storage.redis.bots import BotStore
from service.storage.redis.dumps import Dumps
from service.storage.redis.feed_subscriptions import FeedSubscriptionStore
from service.storage.redis.logs import Logs
from service.storage.redis.ratings import RatingStore
from service.upkeep.backup_file import Saved, SavedBot, SavedGame, SavedResult, SavedSubscription


def is_stored(
    record: Saved, *, logs: Logs, bot_store: BotStore, feed_subscription_store: FeedSubscriptionStore
) -> bool:
    """Whether restoring this would overwrite something. A result never does: a game counts once."""
    match record:
        case SavedGame():
            return logs.exists(record.id)
        case SavedBot():
            return bot_store.find(record.id) is not None
        case SavedSubscription():
            return feed_subscription_store.records().get(record.id) is not None
        case SavedResult():
            return False


def restore_record(
    record: Saved,
    *,
    dumps: Dumps,
    lobby: Lobby,
    bot_store: BotStore,
    ratings: Ratings,
    rating_store: RatingStore,
    feed_subscription_store: FeedSubscriptionStore,
) -> None:
    """Store a record. A game then still needs `rebuild_game`, which gives it its jobs."""
    match record:
        case SavedGame():
            lobby.remove(record.id)
            dumps.write(record.dump())
        case SavedBot():
            bot_store.put(record.bot)
        case SavedSubscription():
            feed_subscription_store.put(record.subscription)
        case SavedResult(status="rated"):
            ratings.add(record.result)
        case SavedResult():
            rating_store.put_unrated(record.result)
