"""Saving the whole store while it is in use."""

from collections.abc import Callable, Iterable, Iterator

import msgspec

from service.clock import now
from service.feed.subscriptions import FeedSubscriptions
from service.storage.game_store import GameStore
from service.storage.redis.bots import BotStore
from service.storage.redis.players import PlayerStore
from service.storage.redis.ratings import RatingStore
from service.storage.redis.tournaments import TournamentStore
from service.upkeep.backup_file import (
    FORMAT,
    End,
    Header,
    Saved,
    SavedBot,
    SavedPlayer,
    SavedResult,
    SavedSubscription,
    line_of,
    saved_game,
)
from service.upkeep.tournaments import saved_tournaments
from treering.table.times import rfc3339
from treering.version import __version__


def records(
    warn: Callable[[str], None],
    *,
    logs: GameStore,
    bot_store: BotStore,
    player_store: PlayerStore,
    rating_store: RatingStore,
    feed_subscriptions: FeedSubscriptions,
    tournament_store: TournamentStore,
) -> Iterator[Saved]:
    """Yield all that a backup holds.

    Tournaments come first, so that every game that one has counted is saved as ended. Games come next, so
    that no bot, player or result of theirs is missed.
    """
    yield from saved_tournaments(tournament_store, warn)
    for game_id in logs.all_ids():
        if dump := logs.dump(game_id):
            yield saved_game(dump)
    for bot_id in bot_store.ids():
        try:
            if bot := bot_store.find(bot_id):
                yield SavedBot(bot.id, bot)
        except msgspec.DecodeError:
            warn(f"bot {bot_id} is left out, since its record is damaged")
    for player_id in player_store.ids():
        try:
            if player := player_store.find(player_id):
                yield SavedPlayer(player.id, player)
        except msgspec.DecodeError:
            warn(f"player {player_id} is left out, since their record is damaged")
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
