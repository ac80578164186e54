"""The seats that a model holds. Their tokens stay here, and in files that outlast a restart."""

import hashlib
import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import RLock

from mcp.server.mcpserver.exceptions import ToolError

from treering.client.client import Client
from treering.client.remote_game import RemoteGame
from treering.wire import Document

log = logging.getLogger("treering.mcp")

MAX_SEATS = 1000
"""Beyond this many, the least recently used is forgotten until `join_game` asks for it."""
KEEP_DAYS = 90


@dataclass
class HeldSeat:
    game: RemoteGame
    shown: Document | None = None
    """What the model was last shown. The numbers of its moves refer to this."""


class Seats:
    def __init__(self, client: Client, folder: Path) -> None:
        self._client, self._folder = client, folder
        self._held: dict[str, HeldSeat] = {}
        self._lock = RLock()  # The SDK runs each call in a thread of its own.

    def ids(self) -> list[str]:
        """The games, most recently used first."""
        with self._lock:
            return list(self._held)[::-1]

    def get(self, game_id: str | None) -> HeldSeat:
        """The seat in this game, or in the one that was last used."""
        with self._lock:
            if not (game_id or self._held):
                raise ToolError("you are in no game; call start_game or join_game")
            game_id = game_id or self.ids()[0]
            if (held := self._held.pop(game_id, None)) is None:
                raise ToolError("you hold no seat in that game; call join_game to take one, or take it back")
            self._held[game_id] = held
            return held

    def hold(self, game_id: str, seat: int, token: str) -> HeldSeat:
        try:
            self._save(self._folder / f"{self._stem(game_id)}.{seat}", token)
        except OSError as error:
            log.warning("cannot save a seat in %s (%s), so a restart will lose it", self._folder, error)
        with self._lock:
            held = self._held[game_id] = HeldSeat(self._client.game(game_id, token))
            for forgotten in self.ids()[MAX_SEATS:]:
                del self._held[forgotten]
        return held

    def saved(self, game_id: str) -> dict[int, str]:
        """By seat, the tokens that this or another process has saved for a game."""
        tokens = {}
        for file in self._folder.glob(f"{self._stem(game_id)}.*"):
            with suppress(OSError, ValueError):
                tokens[int(file.suffix[1:])] = file.read_text(encoding="ascii").strip()
        return tokens

    def _stem(self, game_id: str) -> str:
        return "seat-" + hashlib.sha256(f"{self._client.url}\n{game_id}".encode()).hexdigest()[:32]

    def _save(self, file: Path, token: str) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=self._folder, delete=False) as draft:  # It is made with mode 0600.
            draft.write(token.encode())
        Path(draft.name).replace(file)
        for old in self._folder.glob(f"seat-{'[0-9a-f]' * 32}.*"):
            with suppress(OSError):
                if old.stat().st_mtime < time.time() - KEEP_DAYS * 86_400:
                    old.unlink()
