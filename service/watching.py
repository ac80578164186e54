"""Following a game as it happens: long polls and streams."""

import time
from collections.abc import Iterator
from itertools import islice

from service.access import Caller
from service.games import Games, Visit
from service.store import keys
from service.store.bells import Bells
from service.store.logs import PAGE
from treering.table.events import TokenReplaced
from treering.table.log import Entry


def wait_for_version(
    games: Games, bells: Bells, game: str, caller: Caller, after: int, seconds: float
) -> Visit:
    """The game once its version is above `after`, or once it gets a rematch, or when the time is up."""
    until = time.monotonic() + seconds
    first = games.visit(game, caller)
    if first.table.version > after or seconds <= 0:
        return first
    with bells.listening(keys.game_channel(game)) as ear:
        while True:
            visit, left = games.visit(game, caller), until - time.monotonic()
            if visit.table.version > after or visit.heading != first.heading or left <= 0 or bells.dismissed:
                return visit
            ear.wait(left)


def follow(
    games: Games, bells: Bells, visit: Visit, after: int, heartbeat: float
) -> Iterator[tuple[Visit, list[Entry]]]:
    """Yield the entries after `after`, in batches, to the end of the game. An empty batch is a heartbeat."""
    with bells.listening(keys.game_channel(visit.id)) as ear:
        visit = games.visit(visit.id, visit.caller)
        while True:
            pending = games.entries(visit, after)
            while batch := list(islice(pending, PAGE)):
                after = batch[-1].seq
                yield visit, batch
            if visit.table.ended or bells.dismissed:
                return
            announced = ear.wait(heartbeat)
            if bells.dismissed:
                return
            if announced is None:
                yield visit, []
            visit = _from_cache(games, visit, announced) or _from_store(games, visit)


def _from_store(games: Games, visit: Visit) -> Visit:
    with games.projections.bringing(visit.id):
        return games.visit(visit.id, visit.caller)


def _from_cache(games: Games, visit: Visit, announced: int | None) -> Visit | None:
    """The game at the announced version, if this process has it and the caller's token still holds."""
    cached = games.projections.cached(visit.id)
    if not announced or cached is None or cached.table.version < max(announced, visit.table.version):
        return None
    news = cached.table.version - visit.table.version
    if news > len(cached.recent):
        return None
    if any(isinstance(entry.event, TokenReplaced) for entry in cached.recent[len(cached.recent) - news :]):
        return None
    return visit._replace(projection=cached)
