"""The bulk export: a line of JSON for each game that has ended, with its whole log."""

import logging
import re
from collections.abc import Iterator

import msgspec

from service.games.projections import event_json
from service.pacing import Pacer
from service.read_models.entries import IndexEntries
from service.read_models.search import require_index
from service.storage.database import Database
from service.storage.dump import DamagedData
from service.storage.game_store import GameStore
from service.storage.index_records import GameFilter
from treering.games.refusals import Fault, InvalidRequest
from treering.table.log import FORMAT

logger = logging.getLogger(__name__)

_GAMES_AT_ONCE = 100
_POSITIONS_AT_ONCE = 20_000
"""How much of the index one query looks through, so that a filter that few games pass cannot time out."""
_CURSOR = re.compile(r"([a-z2-7]{20})-([0-9]{1,18})")
_FOREIGN_CURSOR = (
    "use the `cursor` of a line that this server exported; if its database has been replaced, export afresh"
)


class BulkExport:
    def __init__(self, logs: GameStore, database: Database, entries: IndexEntries) -> None:
        self._entries = entries
        self._logs = logs
        self._database = database

    def lines(self, wanted: GameFilter, cursor: str | None) -> Iterator[bytes]:
        """Check the request, and return its lines. Games that end from now on are left for a later one."""
        require_index(self._database)
        database_id, last = self._database.read(lambda session: (session.id, session.position))
        parts = _CURSOR.fullmatch(cursor or f"{database_id}-0")
        if parts is None or parts[1] != database_id or int(parts[2]) > last:
            raise InvalidRequest(Fault("cursor", _FOREIGN_CURSOR))
        return self._lines(wanted, database_id, int(parts[2]), last)

    def _lines(self, wanted: GameFilter, database_id: str, after: int, last: int) -> Iterator[bytes]:
        while after < last:
            upto = min(after + _POSITIONS_AT_ONCE, last)
            rows = self._rows(wanted, after, upto)
            for position, game_id, stored in rows:
                if (entry := self._entries.parse(game_id, stored)) and (events := self._events(game_id)):
                    line = {
                        "format": FORMAT,
                        "game": entry,
                        "events": events,
                        "cursor": f"{database_id}-{position}",
                    }
                    yield msgspec.json.encode(line) + b"\n"
            after = rows[-1][0] if len(rows) == _GAMES_AT_ONCE else upto

    def _rows(self, wanted: GameFilter, after: int, upto: int) -> list[tuple[int, str, str]]:
        return self._database.read(
            lambda session: session.index.ended_between(wanted, after, upto, _GAMES_AT_ONCE)
        )

    def _events(self, game_id: str) -> list[msgspec.Raw]:
        """Return a game's whole log. One that is damaged, deleted or running again gives nothing."""
        events: list[msgspec.Raw] = []
        pause = Pacer()
        try:
            while page := self._logs.events(game_id, len(events), 1 << 53):
                events += map(event_json, page)
                if msgspec.json.decode(events[-1]).get("type") in ("game_finished", "game_aborted"):
                    return events
                pause()
        except (DamagedData, msgspec.DecodeError) as damage:
            logger.error("game %s is damaged (%s), and is left out of a bulk export", game_id, damage)
        return []
