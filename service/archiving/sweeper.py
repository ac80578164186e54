"""The archiver's slower rounds: finding games that no append has queued, and deleting old ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from service.clock import now
from service.games.commands import Games
from service.games.endings import delete_stored
from service.games.projections import DamagedGame
from service.read_models.listing import ended_here_at
from service.refusals import NotFound
from service.settings import Settings
from service.storage.database import Database
from service.storage.index_records import GameFilter, Position
from service.storage.redis.archive_queues import ArchiveQueues
from service.storage.redis.feed import FeedStore
from service.storage.redis.lobby import LobbyStore

_AT_ONCE = 500
_DAY_MS = 24 * 60 * 60 * 1000
_ENDED = ("finished", "aborted")


@dataclass(kw_only=True)
class Sweeper:
    games: Games
    database: Database
    archive_queues: ArchiveQueues
    lobby_store: LobbyStore
    feed_store: FeedStore
    settings: Settings

    def sweep(self) -> Iterator[None]:
        """Look through every game in Redis, and yield after each batch so that other work can go on.

        It finds the games of a release that had no database, or of a time before there was one.
        """
        for game_ids in self.games.logs.ids_in_batches(_AT_ONCE):
            statuses = self.archive_queues.statuses(game_ids)
            ended = [game_id for game_id, status in statuses.items() if status in _ENDED]
            if self.database.in_use():
                self._queue_unindexed(statuses, ended)
            elif self.settings.keep_days:
                self._delete_if_old(ended)
            yield
        if self.database.in_use():
            for status in ("waiting", "running"):
                yield from self._queue_lost(GameFilter(public_only=False, status=status))

    def delete_old(self) -> bool:
        """Delete some of the indexed games that are older than `--keep-days`. False if there were none."""
        if not self.settings.keep_days:
            return False
        old = self.database.read(lambda session: session.index.ended_before(self._cutoff(), _AT_ONCE // 5))
        # One that turns out to be gone or not to be old has a wrong row, which indexing mends.
        self.archive_queues.queue_for_index(old)
        return self._delete_if_old(old) > 0

    def _queue_unindexed(self, statuses: dict[str, str], ended: Sequence[str]) -> None:
        indexed = self.database.read(lambda session: session.index.statuses(list(statuses)))
        stale = {game_id for game_id, status in statuses.items() if indexed.get(game_id) != status}
        self.archive_queues.queue_for_index(
            stale | (set(ended) - self.archive_queues.awaiting_archive(ended))
        )

    def _queue_lost(self, live: GameFilter) -> Iterator[None]:
        """Queue the games that are indexed as live and are not in Redis, as after a lossy failover."""
        after = None
        while positions := self._indexed(live, after):
            game_ids, after = [position.id for position in positions], positions[-1]
            self.archive_queues.queue_for_index(game_ids - self.archive_queues.statuses(game_ids).keys())
            yield

    def _indexed(self, wanted: GameFilter, after: Position | None) -> list[Position]:
        rows = self.database.read(lambda session: session.index.newest_first(wanted, after, _AT_ONCE))
        return [position for position, _ in rows]

    def _cutoff(self) -> int:
        return now() - round(self.settings.keep_days * _DAY_MS)

    def _delete_if_old(self, game_ids: Sequence[str]) -> int:
        deleted = 0
        for game_id in game_ids:
            with suppress(NotFound):
                if self._is_old(game_id):
                    delete_stored(self.games, self.lobby_store, self.feed_store, game_id)
                    deleted += 1
        return deleted

    def _is_old(self, game_id: str) -> bool:
        try:
            game = self.games.load(game_id)
        except DamagedGame as damaged:  # Only the index knows when it ended.
            return damaged.record.ended and self.database.in_use()
        ended_at = ended_here_at(game.metadata, game.table)
        return ended_at is not None and ended_at < self._cutoff()
