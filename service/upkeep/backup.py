"""Saving the whole store while it is in use."""

from collections.abc import Iterable, Iterator
from typing import Any

from redis import Redis

from service.clock import now
from service.root import Service
from service.store import keys
from service.store.cluster import primary_of
from service.upkeep import archive
from service.upkeep.archive import End, Header, Saved, SavedBot, SavedGame, SavedResult
from treering.table.times import rfc3339
from treering.version import __version__


def records(service: Service, games: Iterable[str]) -> Iterator[Saved]:
    """Games come first, so that every bot and result that they lead to is there when its turn comes."""
    for game in games:
        if saved := _saved_game(service, game):
            yield saved
    for bot_id in keys.ids_of(service.redis, "bot"):
        if bot := service.bots.find(bot_id):
            yield SavedBot(bot.id, bot)
    # A result only moves from waiting to rated, so in this order it may be seen twice but never missed.
    waiting = list(service.ratings.waiting())
    yield from (SavedResult(result, "rated") for result in service.ratings.results())
    yield from (SavedResult(result, "waiting") for result in waiting)


def lines(saved: Iterable[Saved]) -> Iterator[bytes]:
    yield archive.line_of(Header(archive.FORMAT, __version__, rfc3339(now())))
    count = 0
    for record in saved:
        count += 1
        yield archive.line_of(record)
    yield archive.line_of(End(count))


def _saved_game(service: Service, game: str) -> SavedGame | None:
    """The game as it stood at one instant, which is between two commands. None if it has been deleted."""
    head, subscriptions, receipts, length = _at_one_instant(service.redis, keys.of_game(game))
    events: list[tuple[int, int, str]] = []
    while len(events) < length and (page := service.games.logs.events(game, len(events), length)):
        events += [(event.format, event.time, event.json.decode(errors="replace")) for event in page]
    if not head or (len(events) < length and not service.redis.exists(keys.of_game(game).head)):
        return None
    return SavedGame(game, _text(head), _text(subscriptions), _text(receipts), events)


def _at_one_instant(redis: Redis, own: keys.GameKeys) -> Any:
    with primary_of(redis, own.head).pipeline(transaction=True) as together:
        for key in (own.head, own.feeds, own.receipts):
            together.hgetall(key)
        together.xlen(own.log)
        return together.execute()


def _text(stored: dict[bytes, bytes]) -> dict[str, str]:
    return {name.decode(): value.decode() for name, value in stored.items()}
