"""Reading a list's stored entries, which may be damaged or from a release that had fewer members."""

import logging
from contextlib import suppress

import msgspec

from schemas.answers import ListedGame
from schemas.documents import SeatAtTable
from service.games.commands import Games
from service.games.projections import DamagedGame
from service.read_models.listing import list_entry
from service.refusals import NotFound
from service.storage.errors import StorageError
from service.storage.redis.archive_queues import ArchiveQueues
from treering.table.log import Json

logger = logging.getLogger(__name__)

_MEMBERS, _SEAT_MEMBERS = (
    {name for name, field in schema().fields.items() if field.required}
    for schema in (ListedGame, SeatAtTable)
)


def is_complete(entry: Json) -> bool:
    """Whether an entry has every member that the API promises today."""
    return entry.keys() >= _MEMBERS and all(seat.keys() >= _SEAT_MEMBERS for seat in entry["seats"])


class IndexEntries:
    def __init__(self, games: Games, archive_queues: ArchiveQueues) -> None:
        self._games = games
        self._queues = archive_queues

    def parse(self, game_id: str, stored: str) -> Json | None:
        """Return an entry of the index, remade from its game if need be. None if that cannot be loaded."""
        try:
            if is_complete(entry := msgspec.json.decode(stored, type=Json)):
                return entry
        except (msgspec.DecodeError, TypeError, AttributeError):
            logger.error("the index's row for game %s is damaged, and is being remade", game_id)
        try:
            game = self._games.load(game_id)
        except (NotFound, DamagedGame):
            return None
        with suppress(StorageError):  # Reads go on when the store is full.
            self._queues.queue_for_index([game_id])
        return list_entry(game.metadata, game.table)
