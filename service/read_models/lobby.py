"""The lobby: the public games, newest first."""

from typing import NamedTuple

from service.storage.redis.lobby import CURSOR, LobbyStore
from treering.games.refusals import Fault, InvalidRequest
from treering.table.document import GameMetadata, seats_of
from treering.table.labels import seat_labels
from treering.table.log import Json
from treering.table.table import Table
from treering.table.times import rfc3339

_CLOCKS = dict.fromkeys(("deadline", "time_left", "bank_deadline")) | {"clock_held": False}
"""These change with every move, which the lobby does not follow."""


class Page(NamedTuple):
    games: list[Json]
    next: str | None
    more: bool


class Lobby:
    def __init__(self, store: LobbyStore) -> None:
        self._store = store

    def update(self, metadata: GameMetadata, table: Table) -> None:
        """List a game as it now stands, if it is public."""
        if metadata.visibility != "public":
            return
        in_play = table.status == "running" and not table.paused
        entry = {
            "id": metadata.id,
            "kind": table.setup.kind,
            "status": table.status,
            "created_at": rfc3339(metadata.created_at),
            "rated": table.rated and not metadata.is_copy,
            "move_seconds": table.setup.move_seconds,
            "time_bank": table.setup.time_bank or None,
            "paused": table.paused,
            "seats": [seat | _CLOCKS if in_play else seat for seat in seats_of(table)],
        }
        self._store.put(entry, table.version)

    def remove(self, game_id: str) -> None:
        self._store.remove(game_id)

    def page(self, kind: str | None, status: str | None, cursor: str | None, limit: int) -> Page:
        """A cursor names a game and not an offset, so new games shift nobody's pages."""
        if cursor and not CURSOR.fullmatch(cursor):
            raise InvalidRequest(Fault("cursor", "use the `next` of the page before"))
        entries, next_cursor, more = self._store.page(kind, status, cursor, limit)
        return Page(list(map(labelled, entries)), next_cursor, more)


def labelled(entry: Json) -> Json:
    """Return a stored entry with what the first release did not store: labels, banks and `paused`."""
    labels = seat_labels([seat["name"] for seat in entry["seats"]])
    unset = _CLOCKS | {"time_bank": None}
    seats = [unset | seat | {"label": label} for seat, label in zip(entry["seats"], labels, strict=True)]
    return {"time_bank": None, "paused": False} | entry | {"seats": seats}
