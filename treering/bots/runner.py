"""Calling a bot's function with the whole history of its game, for pull and webhook bots alike."""

import logging
import threading
from functools import lru_cache
from typing import cast

from treering.bots.function import BotFailed, BotFunction, call_function
from treering.client.client import Client
from treering.client.remote_game import RemoteGame
from treering.wire import Event, Json, Move, Turn

log = logging.getLogger("treering.bot")

MAX_CACHED_SEATS = 256
"""How many seats' events are cached. Those that drop out are read from the server when needed again."""


class _EventCache:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.events: list[Event] = []

    def add(self, events: list[Event]) -> None:
        if events and events[0]["seq"] <= len(self.events) + 1:
            self.events += events[len(self.events) + 1 - events[0]["seq"] :]


class BotRunner:
    def __init__(self, function: BotFunction, client: Client) -> None:
        self.function, self.client = function, client
        self.token: str | None = None
        """None until the bot is registered. A webhook bot must be listening before that."""
        self._cache_for = lru_cache(MAX_CACHED_SEATS)(lambda game_id, seat: _EventCache())

    def remote(self, game: Json) -> RemoteGame:
        return self.client.game(game["id"], self.token, seat=game["you"]["seat"])

    def decide(self, data: Json) -> Move | None:
        """Return the function's move for the `data` of a call. If it fails, log and raise `BotFailed`."""
        game = data["game"]
        where = f"Game {game['id']}, seat {game['you']['seat']}"
        if error := data.get("error"):
            log.warning("%s: the answer was refused: %s", where, error["detail"])
        try:
            return call_function(
                self.function, cast(Turn, data | {"events": self._history(game, data["events"])})
            )
        except BotFailed as failure:
            log.error("%s", f"{where}: {failure.summary}\n{failure.traceback}".strip())
            raise

    def _history(self, game: Json, latest: list[Event]) -> list[Event]:
        """Return all events so far. A call holds only the latest; the rest are cached or fetched."""
        cache = self._cache_for(game["id"], game["you"]["seat"])
        with cache.lock:
            if not cache.events:
                log.info(
                    "Playing %s in seat %d: %s", game["kind"], game["you"]["seat"], self.page_url(game["id"])
                )
            cache.add(latest)
            if len(cache.events) < game["version"]:
                cache.add(list(self.remote(game).events(after=len(cache.events))))
            return cache.events[: game["version"]]

    def page_url(self, game_id: str) -> str:
        return f"{self.client.url}/play/{game_id}"
