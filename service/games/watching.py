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
    stream = (game.id, game.caller)
    with notifier.listen_to_game(game.id) as listener:
        game = games.load(game.id, game.caller)
        try:
            while True:
                games.streamed[stream] = game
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
                game = _at_least(games, game, announced)
        finally:
            games.streamed.pop(stream, None)


def _at_least(games: Games, game: LoadedGame, version: int | None) -> LoadedGame:
    """Return the game from the cache if that has reached `version`, and otherwise read it."""
    cached = games.from_cache(game) if version else None
    if cached and version and cached.table.version >= version:
        return cached
    with games.projections.updating(game.id):
        return games.load(game.id, game.caller)
