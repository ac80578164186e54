"""Indexing games, and moving those that have ended from Redis to the archive.

Every step can be repeated, by any number of processes. Transactions take turns, and each looks at Redis
again once it has its turn. So a slow archiver cannot write back a game that was deleted or has changed.
"""

import logging
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from service.clock import now
from service.games.commands import Games
from service.games.projections import DamagedGame
from service.read_models.listing import index_row
from service.refusals import NotFound
from service.settings import Settings
from service.storage.archived_game import GameRow, PageRow, rows_of
from service.storage.database import Database
from service.storage.dump import DamagedData, GameDump, as_text
from service.storage.index_records import IndexRow
from service.storage.redis.archive_queues import DELETED, ArchiveQueues
from service.storage.redis.dumps import Dumps
from service.storage.redis.lobby import LobbyStore

logger = logging.getLogger(__name__)

_EVENTS_IN_A_TRANSACTION = 20_000
_RETRY_MS = 2000


@dataclass
class _Packed:
    dump: GameDump
    index_row: IndexRow
    rows: tuple[GameRow, list[PageRow]]


@dataclass(kw_only=True)
class Archiver:
    games: Games
    database: Database
    archive_queues: ArchiveQueues
    dumps: Dumps
    lobby_store: LobbyStore
    settings: Settings

    def ended_by(self) -> int:
        """Return the time by which a game must have ended to be archived now."""
        return now() - round(self.settings.archive_after_seconds * 1000)

    def take_due(self) -> bool:
        """Index and archive some of the games that are due. False if there were none."""
        to_index, to_archive = self.archive_queues.due(self.ended_by())
        if to_index:
            deleted = self.index(list({change.partition(":")[0] for change in to_index}))
            self.archive_queues.remove_indexed(to_index, deleted)
        if to_archive:
            self.archive(to_archive)
        return bool(to_index or to_archive)

    def index(self, game_ids: Sequence[str]) -> list[str]:
        """Bring the index up to date for these games. Return those that were deleted, and have no rows."""
        return self.store_rows(game_ids, [row for game_id in game_ids if (row := self._index_row(game_id))])

    def store_rows(self, game_ids: Sequence[str], rows: Sequence[IndexRow]) -> list[str]:
        """Like `index`, with rows that the caller has worked out."""
        with self.database.write() as session:
            statuses = self.archive_queues.statuses(game_ids)
            archived = session.archive.held([one for one in game_ids if one not in statuses])
            deleted = [one for one in game_ids if statuses.get(one) == DELETED]
            missing = [one for one in game_ids if one not in statuses and one not in archived]
            # A game whose status has changed since it was read is in the queue again.
            rows = [
                row
                for row in rows
                if statuses.get(row.id) == row.status or (row.id in archived and row.ended_at is not None)
            ]
            session.archive.remove(deleted)
            session.index.remove(deleted + missing)
            session.index.put(rows)
        ended_at = {row.id: row.ended_at for row in rows if row.ended_at is not None and row.id in statuses}
        self.archive_queues.queue_for_archive(ended_at)
        return deleted

    def archive(self, game_ids: Sequence[str]) -> None:
        """Move games to the archive. One that changes meanwhile, or has a job pending, stays for now."""
        for batch in self._batches(game_ids):
            ticket = secrets.token_hex(8)
            with self.database.write() as session:
                unchanged = self.dumps.leave([packed.dump for packed in batch.values()], "prepare", ticket)
                session.archive.put([batch[dump.id].rows for dump in unchanged])
                session.index.put([batch[dump.id].index_row for dump in unchanged])
            # From here on the index lists them, so the lobby need not.
            self.lobby_store.remove_all([dump.id for dump in unchanged])
            for dump in self.dumps.leave(unchanged, "remove", ticket):
                self.games.projections.forget(batch.pop(dump.id).dump.id)
            self.archive_queues.postpone_archiving(batch, self.ended_by() + _RETRY_MS)

    def _index_row(self, game_id: str) -> IndexRow | None:
        try:
            game = self.games.load(game_id)
        except (NotFound, DamagedGame):
            return None
        return index_row(game.metadata, game.table)

    def _batches(self, game_ids: Sequence[str]) -> Iterator[dict[str, _Packed]]:
        batch, events = {}, 0
        for game_id in game_ids:
            if packed := self._pack(game_id):
                batch[game_id], events = packed, events + len(packed.dump.log)
            else:
                self.archive_queues.unqueue_from_archive(game_id)
            if events >= _EVENTS_IN_A_TRANSACTION:
                yield batch
                batch, events = {}, 0
        if batch:
            yield batch

    def _pack(self, game_id: str) -> _Packed | None:
        """Return a game's rows, or None if it is not in Redis, has not ended or is damaged."""
        dump = self.dumps.read(game_id)
        row = self._index_row(game_id) if dump else None
        if dump is None or row is None or row.ended_at is None:
            return None
        dump.snapshots = self.dumps.snapshots(game_id)
        try:
            for fields in (dump.head, dump.subscriptions, dump.hints, dump.log[-1][1]):
                as_text(fields)
            return _Packed(dump, row, rows_of(dump)) if dump.record().ended else None
        except (DamagedData, UnicodeError) as damage:
            logger.error("game %s is damaged (%s), so it stays in Redis", game_id, damage)
            return None
