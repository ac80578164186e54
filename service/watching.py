"""Following a game as it happens: long polls and streams."""

import time
from collections.abc import Iterator
from itertools import islice

from service.access import Caller
from service.games import Games, Visit
from service.store import keys
from service.store.bells import Bells
from service.store.logs import PAGE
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
            if (
                visit.table.version > after
                or visit.metadata != first.metadata
                or left <= 0
                or bells.dismissed
            ):
                return visit
            ear.wait(left)


def follow(
    games: Games, bells: Bells, visit: Visit, after: int, heartbeat: float
) -> Iterator[tuple[Visit, list[Entry]]]:
    """Yield the entries after `after`, in batches, to the end of the game. An empty batch is a heartbeat."""
    follower = (visit.id, visit.caller)
    with bells.listening(keys.game_channel(visit.id)) as ear:
        visit = games.visit(visit.id, visit.caller)
        try:
            while True:
                games.followers[follower] = visit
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
                visit = _caught_up(games, visit, announced)
        finally:
            games.followers.pop(follower, None)


def _caught_up(games: Games, visit: Visit, announced: int | None) -> Visit:
    cached = games.from_cache(visit) if announced else None
    if cached and announced and cached.table.version >= announced:
        return cached
    with games.projections.bringing(visit.id):
        return games.visit(visit.id, visit.caller)
