"""The lobby: the public games that have not been archived. `search.py` adds those that have."""

from contextlib import suppress

from service.games.commands import Games
from service.games.projections import DamagedGame
from service.read_models.entries import is_complete
from service.read_models.listing import list_entry
from service.refusals import NotFound
from service.storage.errors import StorageError
from service.storage.redis.lobby import LobbyStore
from treering.table.log import Json


class Lobby:
    def __init__(self, store: LobbyStore, games: Games) -> None:
        self._store = store
        self._games = games

    def update(self, game_id: str) -> None:
        """List a game as it now stands, or take it out if it is gone, archived or damaged."""
        try:
            game = self._games.load(game_id)
            if game.metadata.visibility == "public":
                self._store.put([(list_entry(game.metadata, game.table), game.table.version)])
            if self._games.logs.in_redis(game_id):  # It may have left meanwhile.
                return
        except DamagedGame as damaged:
            if damaged.lacks_plugin:  # The job is left to a worker that has it, if there is one.
                if damaged.record.ended:
                    self._store.remove(game_id)
                raise
        except NotFound:
            pass
        self._store.remove(game_id)

    def entries(
        self, kind: str | None, status: str | None, cursor: str | None, limit: int
    ) -> dict[str, Json]:
        found = self._store.entries(kind, status, cursor, limit)
        return {position: entry and self._complete(entry) for position, entry in found.items()}

    def _complete(self, entry: Json) -> Json:
        """Return an entry with all of today's members. An earlier release may have stored fewer."""
        if is_complete(entry):
            return entry
        try:
            game = self._games.load(entry["id"])
        except (NotFound, DamagedGame):
            return {}
        entry = list_entry(game.metadata, game.table)
        with suppress(StorageError):  # Reads go on when the store is full.
            self._store.put([(entry, game.table.version)])
        return entry
