"""Following a game as it happens: long polls and streams."""

from collections.abc import Iterator
from itertools import islice

from service.games.access import Authenticator, Caller
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.storage.log_records import PAGE
from service.storage.redis.notifier import Notifier
from treering.table.log import Entry


def wait_for_version(
    games: Games,
    notifier: Notifier,
    authenticator: Authenticator,
    game_id: str,
    caller: Caller,
    after: int,
    seconds: float,
) -> LoadedGame:
    """Return the game once its version is above `after`, or it gets a rematch, or the time is up."""
    first = games.load(game_id, caller)
    if first.table.version > after or seconds <= 0:
        return first

    def read() -> LoadedGame:
        game = games.load(game_id, caller)
        authenticator.require_current(caller)
        return game

    with notifier.listen_to_game(game_id) as listener:
        return listener.poll(
            read,
            lambda game: game.table.version > after or game.metadata != first.metadata,
            seconds,
        )


def follow(
    games: Games, notifier: Notifier, game: LoadedGame, after: int, heartbeat_seconds: float
) -> Iterator[tuple[LoadedGame, list[Entry]]]:
    """Yield the entries after `after`, in batches, to the end of the game. An empty batch is a heartbeat."""
    with notifier.listen_to_game(game.id) as listener, games.followed.following(game.id):
        game = games.load(game.id, game.caller)
        games.followed.note(game)
        while True:
            unsent = games.entries(game, after)
            while batch := list(islice(unsent, PAGE)):
                after = batch[-1].seq
                yield game, batch
            if game.table.ended or listener.closed:
                return
            announced = listener.wait(heartbeat_seconds)
            if listener.closed:
                return
            # Ending a player's token announces no version, and the reader checks it at each batch.
            if announced is None or (announced == 0 and game.caller.player):
                yield game, []
            # With no version announced, the wait has timed out or a notification may have been lost.
            caught_up = _caught_up(games, game, announced) if announced else None
            game = caught_up or _read_again(games, game)


def _caught_up(games: Games, game: LoadedGame, version: int) -> LoadedGame | None:
    """Return the game at `version` or later, from the cache and its new events, if those are enough."""
    cached = games.from_cache(game)
    if cached and cached.table.version < version:
        games.projections.catch_up(game.id)
        cached = games.from_cache(game)
    return cached if cached and cached.table.version >= version else None


def _read_again(games: Games, game: LoadedGame) -> LoadedGame:
    """A change may have been missed, such as a failover, so what others may do is read again too."""
    games.followed.forget_callers(game.id)
    with games.projections.updating(game.id):
        game = games.load(game.id, game.caller)
    games.followed.note(game)
    return game
