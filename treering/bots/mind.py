"""A bot's function together with its memory of each game. It is the same whichever way turns arrive."""

import logging
import threading
from functools import lru_cache
from typing import cast

from treering.bots.function import BotFailed, BotFunction, answer
from treering.client.client import Client
from treering.client.remote_game import RemoteGame
from treering.wire import Event, Json, Move, Turn

log = logging.getLogger("treering.bot")

REMEMBERED_SEATS = 256
"""The events of any more games are dropped, and read from the server if they are needed again."""


class _Memory:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.events: list[Event] = []

    def add(self, events: list[Event]) -> None:
        if events and events[0]["seq"] <= len(self.events) + 1:
            self.events += events[len(self.events) + 1 - events[0]["seq"] :]


class Mind:
    def __init__(self, function: BotFunction, client: Client) -> None:
        self.function, self.client = function, client
        self.token: str | None = None
        """It is known once the bot is registered, which a webhook bot cannot be until it listens."""
        self._memory = lru_cache(REMEMBERED_SEATS)(lambda game_id, seat: _Memory())

    def remote(self, game: Json) -> RemoteGame:
        return self.client.game(game["id"], self.token, seat=game["you"]["seat"])

    def decide(self, data: Json) -> Move | None:
        """The function's answer to the `data` of a call, or raise `BotFailed`, which has been logged."""
        game = data["game"]
        where = f"Game {game['id']}, seat {game['you']['seat']}"
        if error := data.get("error"):
            log.warning("%s: the answer was refused: %s", where, error["detail"])
        try:
            return answer(self.function, cast(Turn, data | {"events": self._history(game, data["events"])}))
        except BotFailed as failure:
            log.error("%s", f"{where}: {failure.summary}\n{failure.traceback}".strip())
            raise

    def _history(self, game: Json, news: list[Event]) -> list[Event]:
        """A call holds only the latest events. The function is owed them all, also after a restart."""
        memory = self._memory(game["id"], game["you"]["seat"])
        with memory.lock:
            if not memory.events:
                log.info(
                    "Playing %s in seat %d: %s", game["kind"], game["you"]["seat"], self.page(game["id"])
                )
            memory.add(news)
            if len(memory.events) < game["version"]:
                memory.add(list(self.remote(game).events(after=len(memory.events))))
            return memory.events[: game["version"]]

    def page(self, game_id: str) -> str:
        return f"{self.client.url}/play/{game_id}"
