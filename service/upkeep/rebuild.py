"""Working out again all that follows from the logs: snapshots, the lobby, the index, ratings and jobs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeVar

import msgspec

from service.archiving.archiver import Archiver
from service.bots.capacity import BotCapacity
from service.clock import now
from service.games.commands import Games
from service.games.player_lists import PlayerLists
from service.games.projections import fold_stored
from service.jobs.schedule import pending_jobs
from service.read_models.listing import index_row, list_entry
from service.read_models.ratings import Ratings
from service.storage.analysis_records import analysis_in, analysis_job
from service.storage.archived_game import snapshots_by_page
from service.storage.database import Database
from service.storage.dump import DamagedData, Fields, GameDump
from service.storage.records import Hint, Job, JobType, Schedule, Subscription
from service.storage.redis.heartbeat import Heartbeat
from service.storage.redis.lobby import LobbyStore
from service.storage.redis.outbox import Outbox
from service.storage.redis.players import PlayerStore, deletion_job
from service.storage.redis.ratings import RatingStore
from treering.table.document import GameMetadata
from treering.table.table import Table

T = TypeVar("T")

_GAMES_IN_A_BATCH = 200
_EVENTS_IN_A_BATCH = 20_000


class Folded(NamedTuple):
    dump: GameDump
    metadata: GameMetadata
    table: Table


def in_batches(dumps: Iterable[GameDump]) -> Iterator[list[GameDump]]:
    batch, events = [], 0
    for dump in dumps:
        batch.append(dump)
        events += len(dump.log)
        if len(batch) == _GAMES_IN_A_BATCH or events >= _EVENTS_IN_A_BATCH:
            yield batch
            batch, events = [], 0
    if batch:
        yield batch


@dataclass(kw_only=True)
class Rebuilder:
    """One run of a rebuild or a restore. Call `finish` at its end, which sets the games going."""

    games: Games
    database: Database
    archiver: Archiver
    lobby_store: LobbyStore
    player_lists: PlayerLists
    player_store: PlayerStore
    ratings: Ratings
    rating_store: RatingStore
    outbox: Outbox
    heartbeat: Heartbeat
    bot_capacity: BotCapacity
    damaged: dict[str, str] = field(default_factory=dict, init=False)
    """What is wrong with each game that could not be rebuilt, by its id."""
    _players: set[str] = field(default_factory=set, init=False)
    _jobs: Schedule = field(default_factory=dict, init=False)

    def rebuild(self, game_ids: Iterable[str]) -> int:
        """Rebuild games where they are, in Redis or in the archive. Return how many there were."""
        count = 0
        for batch in in_batches(filter(None, map(self.games.logs.dump, game_ids))):
            count += len(batch)
            live = {dump.id for dump in batch if self.games.logs.in_redis(dump.id)}
            folded = self.fold(batch)
            for game in folded:
                # The rematch is not in this store, so it can be asked for again.
                if game.metadata.rematch and not self.games.logs.exists(game.metadata.rematch):
                    self.games.logs.unlink_rematch(game.dump.id)
            self._replace_snapshots(folded, live)
            self.update_read_models([game for game in folded if game.dump.id in live])
            archived = [game for game in folded if game.dump.id not in live]
            self._index(archived)
            # It may have been archived during a restore, before it had its jobs.
            self._jobs |= {job: due for game in archived for job, due in _jobs_of(game).items()}
        return count

    def fold(self, dumps: Sequence[GameDump]) -> list[Folded]:
        """Fold each log from its start, and give its dump fresh snapshots. Note those that are damaged."""
        folded = []
        for dump in dumps:
            self.games.projections.forget(dump.id)
            try:
                record = dump.record()
                projection, dump.snapshots = fold_stored(dump.events())
            except DamagedData as damage:
                self.damaged[dump.id] = str(damage)
                continue
            self.games.projections.remember(dump.id, projection)
            folded.append(Folded(dump, record.metadata, projection.table))
        return folded

    def update_read_models(self, folded: Sequence[Folded]) -> set[str]:
        """List and index games that are in Redis, and note their jobs. Return the ids of those with any."""
        public = [game for game in folded if game.metadata.visibility == "public"]
        self.lobby_store.put(
            [(list_entry(one.metadata, one.table), one.table.version) for one in public], force=True
        )
        self._index(folded)
        for game in folded:
            self.bot_capacity.recount(game.dump.id, game.table)
            self._players |= self.player_lists.recount(game.metadata, game.table)
        jobs = {job: due for game in folded for job, due in _jobs_of(game).items()}
        self._jobs |= jobs
        return {job.game_id for job in jobs}

    def prune(self) -> None:
        """Take the games that are gone out of the lobby and the index."""
        self.lobby_store.prune(
            cache(lambda game_id: game_id not in self.damaged and self.games.logs.in_redis(game_id))
        )
        after = ""
        while self.database.in_use() and (indexed := self._indexed_ids(after)):
            self.archiver.store_rows(indexed, [])
            after = indexed[-1]

    def finish(self) -> None:
        self.ratings.rebuild()
        self._jobs |= {
            Job(JobType.RATE, result.game): now() for result in self.rating_store.unrated_results()
        }
        self.player_store.reindex()
        # A player who was deleted while a backup was being saved is still seated in its games.
        self._jobs |= {deletion_job(one): now() for one in self._players if not self.player_store.exists(one)}
        # Deadlines that passed while these games were out of service are then not held against their seats.
        self.heartbeat.record_outage()
        self.outbox.add_all(self._jobs)

    def _index(self, folded: Sequence[Folded]) -> None:
        if folded and self.database.in_use():
            rows = [index_row(game.metadata, game.table) for game in folded]
            self.archiver.store_rows([row.id for row in rows], rows)

    def _indexed_ids(self, after: str) -> list[str]:
        return self.database.read(lambda session: session.index.ids(after, 1000))

    def _replace_snapshots(self, folded: Sequence[Folded], live: set[str]) -> None:
        archived = [game.dump for game in folded if game.dump.id not in live]
        for game in folded:
            if game.dump.id in live:
                self.games.logs.drop_snapshots(game.dump.id)
                for bucket, snapshot in game.dump.snapshots.items():
                    self.games.logs.save_snapshots(game.dump.id, {bucket: snapshot})
        if archived:
            with self.database.write() as session:
                for dump in archived:
                    session.archive.replace_snapshots(dump.id, snapshots_by_page(dump.snapshots))


def _jobs_of(game: Folded) -> Schedule:
    dump, table = game.dump, game.table
    jobs = pending_jobs(dump.id, table)
    if not table.ended:
        jobs[Job(JobType.EXPIRE, dump.id)] = now()  # The workers know whether games expire, and when.
    if not table.ended and game.metadata.visibility == "public":
        jobs[Job(JobType.LOBBY, dump.id, subject="rebuilt")] = now()  # It may have changed since it was read.
    for _, subscription in _readable(dump.subscriptions, Subscription):
        if subscription.active and (subscription.delivered < table.version or not table.ended):
            jobs[Job(JobType.SUBSCRIPTION, dump.id, subject=subscription.id)] = now()
    for seat, hint in _readable(dump.hints, Hint):
        if hint.status == "pending":
            jobs[Job(JobType.HINT, dump.id, int(seat), hint.id)] = now()
    if (analysis := analysis_in(dump.head)) and analysis.status == "pending":
        jobs[analysis_job(dump.id)] = now()
    return jobs


def _readable(stored: Fields, shape: type[T]) -> Iterator[tuple[bytes, T]]:
    for name, record in stored.items():
        try:
            yield name, msgspec.json.decode(record, type=shape)
        except msgspec.DecodeError:
            continue
