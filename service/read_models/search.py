"""Lists of games, newest first: the lobby in Redis, and the index of all games in SQL."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from service.read_models.entries import IndexEntries
from service.read_models.lobby import Lobby
from service.refusals import NotConfigured
from service.storage.database import Database
from service.storage.errors import DatabaseError
from service.storage.index_records import GameFilter, Position
from service.storage.redis.archive_queues import ArchiveQueues
from treering.games.refusals import Fault, InvalidRequest
from treering.table.log import Json
from treering.table.times import milliseconds_of, rfc3339

_CURSOR = re.compile(r"([0-9]{8}T[0-9]{9}Z)([a-z2-7]{20})")


class Page(NamedTuple):
    games: list[Json]
    next: str | None
    more: bool


def require_index(database: Database) -> None:
    if not database.may_hold_games():
        raise NotConfigured("this needs the index of games; the operator can add it with --database-url")


class Search:
    def __init__(
        self, lobby: Lobby, database: Database, entries: IndexEntries, queues: ArchiveQueues
    ) -> None:
        self._lobby = lobby
        self._entries = entries
        self._database = database
        self._queues = queues

    def page(self, wanted: GameFilter, cursor: str | None, limit: int) -> Page:
        """A cursor names a game and not an offset, so new games shift nobody's pages."""
        after = _position_in(cursor) if cursor else None
        if wanted == GameFilter(kind=wanted.kind, status=wanted.status):
            found = self._public_games(wanted, cursor, after, limit + 1)
        else:
            require_index(self._database)
            found = self._indexed(wanted, after, limit + 1)
        cursors = sorted(found, reverse=True)[:limit]
        entries = [entry for one in cursors if (entry := found[one])]
        return Page(entries, cursors[-1] if cursors else cursor, len(found) > limit)

    def _public_games(
        self, wanted: GameFilter, cursor: str | None, after: Position | None, limit: int
    ) -> dict[str, Json | None]:
        """Return the games that Redis holds, and the archived ones too if the database answers."""
        found: dict[str, Json | None] = dict(self._lobby.entries(wanted.kind, wanted.status, cursor, limit))
        if wanted.status in ("waiting", "running") or not self._database.in_use():
            return found
        try:
            return self._indexed(msgspec.structs.replace(wanted, ended_only=True), after, limit) | found
        except DatabaseError:
            return found

    def _indexed(self, wanted: GameFilter, after: Position | None, limit: int) -> dict[str, Json | None]:
        deleted = self._queues.just_deleted()  # Read first, since a tombstone goes only after its rows.
        rows = self._database.read(lambda session: session.index.newest_first(wanted, after, limit))
        return {
            _cursor_of(position): None if position.id in deleted else self._entries.parse(position.id, entry)
            for position, entry in rows
        }


def _cursor_of(position: Position) -> str:
    return re.sub(r"[-:.]", "", rfc3339(position.created_at)) + position.id


def _position_in(cursor: str) -> Position:
    try:
        if parts := _CURSOR.fullmatch(cursor):
            created_at = datetime.strptime(parts[1], "%Y%m%dT%H%M%S%fZ").replace(tzinfo=UTC)
            return Position(milliseconds_of(created_at), parts[2])
    except ValueError:
        pass
    raise InvalidRequest(Fault("cursor", "use the `next` of the page before"))
