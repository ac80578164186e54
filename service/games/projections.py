"""A game at any point of its log, from the cache, a snapshot or the log's start. All three agree."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec

from service.games.plugin_faults import kind_in, plugin_fault
from service.pacing import Pacer
from service.storage.dump import DamagedData
from service.storage.errors import StorageError
from service.storage.game_store import GameStore
from service.storage.log_records import GameRecord, ReadRequest, ReadResult, StoredEvent
from treering.ai.observation import RECENT_EVENTS
from treering.games import KINDS
from treering.games.refusals import InvalidRequest, Reason, RulesChanged
from treering.games.viewer import ALL_SEEING
from treering.table import snapshot
from treering.table.commands import Commit
from treering.table.log import FORMAT, UPCASTS, Entry, from_json, to_json
from treering.table.refusals import InvalidLog
from treering.table.table import Table, fold_log

logger = logging.getLogger(__name__)

SNAPSHOT_EVERY = 64
CACHED_GAMES = 1024

Snapshots = dict[int, bytes]
"""Snapshots by their bucket, which is the version divided by `SNAPSHOT_EVERY`."""


class Projection(NamedTuple):
    """A table with its latest entries: what the cache holds of a game."""

    table: Table
    recent: tuple[Entry, ...] = ()
    """The last entries that were folded, so that most readers of events need not ask the store."""

    def after(self, entries: Sequence[Entry]) -> tuple["Projection", Snapshots]:
        """Fold `entries`. Return the new projection, and the snapshots that fall due on the way."""
        table, snapshots, start = self.table, Snapshots(), 0
        for end, entry in enumerate(entries, 1):
            if entry.seq == entry.commit and _bucket(entry.seq) > _bucket(table.version):
                table, start = table.after(entries[start:end]), end
                snapshots |= _snapshot_of(table)
        if start < len(entries):
            table = table.after(entries[start:])
        return self._with(table, entries), snapshots

    def after_commit(self, commit: Commit) -> tuple["Projection", Snapshots]:
        """Like `after`, for a command that has folded its own entries."""
        due = _bucket(commit.table.version) > _bucket(self.table.version)
        return self._with(commit.table, commit.entries), _snapshot_of(commit.table) if due else {}

    def _with(self, table: Table, entries: Sequence[Entry]) -> "Projection":
        recent = self.recent + tuple(entries)
        # Cut now and then rather than at each move, since every copy touches every entry.
        return Projection(table, recent[-RECENT_EVENTS:] if len(recent) > RECENT_EVENTS + 32 else recent)


class DamagedGame(InvalidLog):
    """The stored log cannot be folded. Its record is still known, so the game can be aborted and deleted."""

    def __init__(self, record: GameRecord, kind: str | None = None, why: Reason | None = None) -> None:
        refusal = f"the log of game {record.metadata.id} cannot be loaded{f': {why}' if why else ''}"
        french = "{why} Son hôte" if why else "cette partie est endommagée ; son hôte"
        super().__init__(
            Reason(
                f"{refusal}; its host can abort and delete it",
                fr=f"{french} peut encore l’arrêter et la supprimer",
                why=why and why.told,
            )
        )
        self.record, self.kind = record, kind

    @property
    def lacks_plugin(self) -> bool:
        """Whether the game may well be sound, and load in a process that has its plugin."""
        return self.kind is not None and self.kind not in KINDS


def damaged(record: GameRecord, cause: Exception, kind: str | None = None) -> DamagedGame:
    """Log which game is damaged and how, and return the refusal for its callers."""
    if why := plugin_fault(kind, cause):
        raised = cause if kind in KINDS and not isinstance(cause, DamagedData | RulesChanged) else None
        logger.error("game %s cannot be loaded: %s", record.metadata.id, why, exc_info=raised)
        return DamagedGame(record, kind, why)
    unforeseen = None if isinstance(cause, DamagedData) else cause
    logger.error("game %s is damaged: %s", record.metadata.id, cause, exc_info=unforeseen)
    return DamagedGame(record)


class Projections:
    """Loads projections, and caches the newest of each game that this process has used lately."""

    def __init__(self, logs: GameStore) -> None:
        self._logs = logs
        self._cache: OrderedDict[str, Projection] = OrderedDict()
        """The game that was last loaded or changed is last. Only a change to it needs the lock."""
        self._lock = threading.Lock()
        self._updates: dict[str, threading.Lock] = {}

    def load(self, game_id: str, request: ReadRequest) -> tuple[GameRecord, Projection | None] | None:
        """Return the record and the projection that was asked for, which is None before the first event."""
        cached = self._cache.get(game_id)
        if cached:
            request.cached_version, request.cached_time = cached.table.version, cached.table.time
        try:
            result = self._logs.read(game_id, request)
        except DamagedData as damage:
            self.forget(game_id)
            raise damaged(damage.record, damage) if damage.record else damage from None
        if result is None:
            self.forget(game_id)
            return None
        if result.first is not None:
            self.forget(game_id)
            cached = None
        if result.target == 0 and result.record.length:
            return result.record, None
        try:
            projection = self._project(game_id, result, cached)
        except StorageError:
            raise
        except Exception as error:
            kind = cached.table.setup.kind if cached else kind_in(result.first)
            raise damaged(result.record, error, kind) from None
        if result.target == result.record.length:
            self.remember(game_id, projection)
        return result.record, projection

    def catch_up(self, game_id: str) -> None:
        """Add to a cached game the few events that another process has appended. It reads no record.

        This may leave the game as it was, or drop it from the cache, so check its version and else `load` it.
        """
        cached = self._cache.get(game_id)
        if cached is None:
            return
        table = cached.table
        try:
            with self.updating(game_id):
                page = self._logs.following(game_id, table.version, table.time, RECENT_EVENTS)
                self.remember(game_id, cached.after(list(decode_page(page, table.version, table)))[0])
        except StorageError:
            raise
        except Exception:  # The `load` that follows will say what is wrong with the game.
            self.forget(game_id)

    def cached(self, game_id: str) -> Projection | None:
        """Return the newest projection in this process, after waiting for any update that is under way."""
        if update := self._updates.get(game_id):
            with update:
                pass
        return self._cache.get(game_id)

    @contextmanager
    def updating(self, game_id: str) -> Iterator[None]:
        """Make `cached` wait for the block, so that a game's many streams need not each read the store."""
        with (mine := threading.Lock()):
            first = self._updates.setdefault(game_id, mine) is mine
            try:
                yield
            finally:
                if first:
                    del self._updates[game_id]

    def remember(self, game_id: str, projection: Projection) -> None:
        with self._lock:
            known = self._cache.get(game_id)
            if known is None or known.table.version <= projection.table.version:
                self._cache[game_id] = projection
                self._cache.move_to_end(game_id)
            if len(self._cache) > CACHED_GAMES:
                self._cache.popitem(last=False)

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._cache.pop(game_id, None)

    def entries(self, game_id: str, projection: Projection, after: int, upto: int) -> Iterator[Entry]:
        """Yield the entries with `after < seq <= upto`, as far as the projection's version."""
        table, recent = projection
        upto = min(upto, table.version)
        before_recent = table.version - len(recent)
        while after < min(upto, before_recent):
            page = self._logs.events(game_id, after, min(upto, before_recent))
            if not page:
                raise InvalidLog("the game was deleted while it was being read")
            yield from decode_page(page, after, table)
            after += len(page)
        if after < upto:
            yield from recent[after - before_recent : upto - before_recent]

    def _project(self, game_id: str, result: ReadResult, cached: Projection | None) -> Projection:
        if cached and not result.snapshot and cached.table.version <= result.target:
            return self._advance(game_id, cached, result.events, result.target)
        if cached:
            setup = cached.table.setup
        else:
            assert result.first is not None
            setup = fold_log([decode(result.first, None)]).setup
        blank = Table.blank(setup)
        if not result.snapshot:
            return self._advance(game_id, Projection(blank), result.events, result.target)
        if restored := snapshot.decode(result.snapshot, blank):
            return self._advance(game_id, Projection(restored), result.events, result.target)
        return self._advance(game_id, Projection(blank), [], result.target)

    def _advance(
        self, game_id: str, projection: Projection, page: list[StoredEvent], target: int
    ) -> Projection:
        """Fold up to version `target`, starting with `page` and reading more as needed."""
        pause = Pacer()
        while projection.table.version < target:
            page = page or self._logs.events(game_id, projection.table.version, target)
            entries = list(decode_page(page, projection.table.version, projection.table))
            if not entries:
                raise DamagedData(f"event {projection.table.version + 1} is missing")
            # A reader that is only catching up would store what the writer has just stored.
            rebuilding = len(page) > SNAPSHOT_EVERY
            projection, snapshots = projection.after(entries)
            if snapshots and rebuilding:
                with suppress(StorageError):  # Reads go on when the store is full.
                    self._logs.save_snapshots(game_id, snapshots)
            if rebuilding:
                pause()
            page = []
        return projection


def encode(entry: Entry) -> StoredEvent:
    return StoredEvent(FORMAT, entry.time, msgspec.json.encode(to_json(entry, ALL_SEEING)))


def decode(stored: StoredEvent, table: Table | None) -> Entry:
    return from_json(msgspec.json.decode(stored.json), type(table.rules) if table else None, stored.format)


def decode_page(page: Sequence[StoredEvent], after: int, table: Table) -> Iterator[Entry]:
    """Yield the entries that follow `after`. Raises `DamagedData` at one that is wrong or missing."""
    for seq, stored in enumerate(page, after + 1):
        try:
            entry = decode(stored, table)
        except (msgspec.DecodeError, InvalidRequest, KeyError) as error:
            raise DamagedData(f"event {seq} cannot be read ({type(error).__name__})") from None
        if entry.seq != seq:
            raise DamagedData(f"event {seq} is missing")
        yield entry


def fold_stored(events: Sequence[StoredEvent]) -> tuple[Projection, Snapshots]:
    """Fold a whole stored log from its start. Raises `DamagedData` if that fails in any way."""
    try:
        blank = Table.blank(fold_log([decode(events[0], None)]).setup)
        return Projection(blank).after(list(decode_page(events, 0, blank)))
    except Exception as error:
        if why := plugin_fault(kind_in(events[0]) if events else None, error):
            raise DamagedData(why) from None
        if isinstance(error, DamagedData):
            raise
        raise DamagedData(f"its log does not fold ({type(error).__name__})") from None


def event_json(stored: StoredEvent) -> msgspec.Raw:
    """Return an event as JSON in today's format, with its secrets. It is checked only for being JSON."""
    event = msgspec.json.decode(stored.json, type=msgspec.Raw)
    for version in range(stored.format, FORMAT):
        event = msgspec.Raw(msgspec.json.encode(UPCASTS[version](msgspec.json.decode(event))))
    return event


def _bucket(version: int) -> int:
    return version // SNAPSHOT_EVERY


def _snapshot_of(table: Table) -> Snapshots:
    return {_bucket(table.version): b"%d %b" % (table.version, snapshot.encode(table))}
