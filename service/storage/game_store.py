"""Where a game is: in Redis, or else in the archive. No caller needs to know which."""

from collections.abc import Iterator, Sequence

from redis import Redis

from service.storage.archived_game import ArchivedGame
from service.storage.database import Database
from service.storage.dump import Fields, GameDump
from service.storage.errors import StorageError
from service.storage.log_records import Append, ReadRequest, ReadResult, StoredEvent
from service.storage.redis.archive_queues import DELETED, ArchiveQueues
from service.storage.redis.dumps import Dumps
from service.storage.redis.logs import Logs

_IDS_AT_ONCE = 1000


class GameStore(Logs):
    """The logs in Redis, with a fall-through to the archive.

    If a game is in both, the copy in Redis counts. A write to an archived game first brings it back.
    """

    def __init__(self, redis: Redis, dumps: Dumps, queues: ArchiveQueues, database: Database) -> None:
        super().__init__(redis)
        self._dumps = dumps
        self._queues = queues
        self._database = database

    def read(self, game_id: str, request: ReadRequest) -> ReadResult | None:
        if found := super().read(game_id, request):
            return found
        archived = self._archived(game_id, page_with=request.at or 1)
        if archived is None:
            return None
        earlier = request.idempotency_id and self._dumps.idempotency_record(game_id, request.idempotency_id)
        return archived.read(request, earlier or None)

    def events(self, game_id: str, after: int, upto: int) -> list[StoredEvent]:
        if found := super().events(game_id, after, upto):
            return found
        if self.in_redis(game_id):  # It has just come back, or its log ends here whatever an old row holds.
            return super().events(game_id, after, upto)
        archived = self._archived(game_id, page_with=after + 1)
        return archived.events(after, upto) if archived else []

    def head(self, game_id: str) -> Fields:
        if found := super().head(game_id):
            return found
        archived = self._archived(game_id)
        return archived.head if archived else {}

    def append(self, append: Append) -> bool:
        append.reindex = append.reindex and self._database.in_use()
        return super().append(append)

    def exists(self, game_id: str) -> bool:
        return self.in_redis(game_id) or self._archived(game_id) is not None

    def existing(self, game_ids: Sequence[str]) -> set[str]:
        """Like `exists`, for many games in few round trips."""
        statuses = self._queues.statuses(game_ids)
        found = {game_id for game_id, status in statuses.items() if status != DELETED}
        elsewhere = [game_id for game_id in game_ids if game_id not in statuses]
        if elsewhere and self._database.may_hold_games():
            found |= self._database.read(lambda session: session.archive.held(elsewhere))
        return found

    def dump(self, game_id: str) -> GameDump | None:
        if found := self._dumps.read(game_id):
            return found
        archived = self._archived(game_id)
        if archived is None:
            return None
        dump = archived.dump()
        if dump.unreadable and not self.exists(game_id):  # It was deleted between two pages.
            return None
        dump.idempotency_records = self._dumps.idempotency_records(game_id)
        return dump

    def all_ids(self) -> Iterator[str]:
        """Yield the id of every game once. A game that moves meanwhile is not missed, as Redis is first."""
        live = self.ids()
        yield from live
        seen, after = set(live), ""
        while self._database.may_hold_games() and (ids := self._archived_ids(after)):
            yield from (game_id for game_id in ids if game_id not in seen)
            after = ids[-1]

    def bring_back(self, game_id: str) -> bool:
        """Make sure that a game is in Redis. False if there is no such game."""
        for _ in range(10):
            if not self._database.may_hold_games():
                return self.in_redis(game_id)
            if not self.exists(game_id):  # So that an id of no game leaves no ticket behind.
                return False
            ticket = self._dumps.begin_return(game_id)
            if isinstance(ticket, bool):
                return ticket
            archived = self._archived(game_id)
            if archived is None:
                return False
            if self._dumps.finish_return(archived.dump(), ticket):
                return True
        raise StorageError(RuntimeError(f"game {game_id} keeps moving between Redis and the archive"))

    def delete(self, game_id: str) -> None:
        """Delete a game from Redis at once. The archiver removes its rows, and a tombstone hides them."""
        if self._database.may_hold_games():
            archived = None if self.in_redis(game_id) else self._archived(game_id)
            self._dumps.delete_with_tombstone(game_id, archived.head if archived else {})
        super().delete(game_id)

    def wait_for_replicas(self, count: int, game_id: str, version: int, time: int) -> None:
        if self.in_redis(game_id) or self._archived(game_id) is None:
            super().wait_for_replicas(count, game_id, version, time)

    def reserve_rematch(self, game_id: str) -> str | None:
        reserved_before = self._dumps.head_field(game_id, "rematch_id") or not self.in_redis(game_id)
        rematch_id = super().reserve_rematch(game_id)
        if rematch_id and reserved_before:
            # An attempt that was cut off may have stored it. In Redis, it cannot be stored a second time.
            self.bring_back(rematch_id)
        return rematch_id

    def unlink_rematch(self, game_id: str) -> None:
        self.bring_back(game_id)
        super().unlink_rematch(game_id)

    def _set_once(self, game_id: str, field: str, value: str) -> str | None:
        while (held := super()._set_once(game_id, field, value)) is None and self.bring_back(game_id):
            pass
        return held

    def _archived_ids(self, after: str) -> list[str]:
        return self._database.read(lambda session: session.archive.ids(after, _IDS_AT_ONCE))

    def _archived(self, game_id: str, page_with: int = 1) -> ArchivedGame | None:
        """Return a game from the archive, along with the page that holds one event."""
        if not self._database.may_hold_games() or self._dumps.has_tombstone(game_id):
            return None
        rows = self._database.read(lambda session: session.archive.game(game_id, page_with))
        if rows is None:
            return None
        return ArchivedGame(
            *rows, lambda n: self._database.read(lambda session: session.archive.page(game_id, n))
        )
