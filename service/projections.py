"""A game at any point of its log, from the cache, a snapshot or the log's start. All three agree."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec
from redis import RedisError

from service.pacing import Pacer
from service.store.logs import Head, Logs, Question, Reading, Stored
from treering.ai.observation import RECENT_EVENTS
from treering.games.viewer import ALL_SEEING
from treering.table import snapshot
from treering.table.log import FORMAT, Entry, from_json, to_json
from treering.table.refusals import InvalidLog
from treering.table.table import Table, fold_log

logger = logging.getLogger(__name__)

SNAPSHOT_EVERY = 64
CACHED_GAMES = 1024


class Projection(NamedTuple):
    table: Table
    recent: tuple[Entry, ...] = ()
    """The last entries that were folded, so that most readers of events need not ask Redis."""

    def after(self, entries: Sequence[Entry]) -> tuple["Projection", dict[int, bytes]]:
        """The projection once `entries` have happened, and the snapshots that fall due on the way."""
        table, snapshots, start = self.table, {}, 0
        bucket = table.version // SNAPSHOT_EVERY
        for end, entry in enumerate(entries, 1):
            if entry.seq == entry.commit and entry.seq // SNAPSHOT_EVERY > bucket:
                table, start, bucket = table.after(entries[start:end]), end, entry.seq // SNAPSHOT_EVERY
                snapshots[bucket] = b"%d %b" % (table.version, snapshot.encode(table))
        if start < len(entries):
            table = table.after(entries[start:])
        return Projection(table, (*self.recent, *entries)[-RECENT_EVENTS:]), snapshots


class Unloadable(InvalidLog):
    """The stored log cannot be folded. The head is still known, so the game can be aborted and deleted."""

    def __init__(self, head: Head) -> None:
        super().__init__("this game's log cannot be loaded; its host can still abort it and delete it")
        self.head = head


class Projections:
    def __init__(self, logs: Logs) -> None:
        self._logs = logs
        self._cache: OrderedDict[str, Projection] = OrderedDict()
        self._lock = threading.Lock()
        self._on_its_way: dict[str, threading.Lock] = {}

    def load(self, game: str, question: Question) -> tuple[Head, Projection | None] | None:
        """The head and the projection that was asked for, which is None for a time before the game."""
        cached = self._cache.get(game)
        if cached:
            question.have, question.have_time = cached.table.version, cached.table.time
        reading = self._logs.read(game, question)
        if reading is None:
            self.forget(game)
            return None
        if reading.first is not None:
            self.forget(game)
            cached = None
        if reading.target == 0 and reading.head.length:
            return reading.head, None
        with _folding(reading.head):
            projection = self._project(game, reading, cached)
        if reading.target == reading.head.length:
            self.remember(game, projection)
        return reading.head, projection

    def cached(self, game: str) -> Projection | None:
        """The newest projection in this process, once any that is on its way has arrived."""
        if on_its_way := self._on_its_way.get(game):
            with on_its_way:
                pass
        return self._cache.get(game)

    @contextmanager
    def bringing(self, game: str) -> Iterator[None]:
        """Say that a newer projection is on its way, so that a game's many streams need not each fetch it."""
        with (mine := threading.Lock()):
            first = self._on_its_way.setdefault(game, mine) is mine
            try:
                yield
            finally:
                if first:
                    del self._on_its_way[game]

    def remember(self, game: str, projection: Projection) -> None:
        with self._lock:
            known = self._cache.pop(game, None)
            newer = known and known.table.version > projection.table.version
            self._cache[game] = known if known and newer else projection
            if len(self._cache) > CACHED_GAMES:
                self._cache.popitem(last=False)

    def forget(self, game: str) -> None:
        with self._lock:
            self._cache.pop(game, None)

    def entries(self, game: str, projection: Projection, after: int, upto: int) -> Iterator[Entry]:
        """The entries with `after < seq <= upto`, as far as the projection's version."""
        table, recent = projection
        upto = min(upto, table.version)
        before_recent = table.version - len(recent)
        while after < min(upto, before_recent):
            page = self._logs.events(game, after, min(upto, before_recent))
            if not page:
                raise InvalidLog("the game was deleted while it was being read")
            yield from (decode(stored, table) for stored in page)
            after += len(page)
        if after < upto:
            yield from recent[after - before_recent : upto - before_recent]

    def _project(self, game: str, reading: Reading, cached: Projection | None) -> Projection:
        if cached and not reading.snapshot and cached.table.version <= reading.target:
            return self._advance(game, cached, reading.events, reading.target)
        if cached:
            setup = cached.table.setup
        else:
            assert reading.first is not None
            setup = fold_log([decode(reading.first, None)]).setup
        blank = Table.blank(setup)
        if not reading.snapshot:
            return self._advance(game, Projection(blank), reading.events, reading.target)
        if restored := snapshot.decode(reading.snapshot, blank):
            return self._advance(game, Projection(restored), reading.events, reading.target)
        return self._advance(game, Projection(blank), [], reading.target)

    def _advance(self, game: str, projection: Projection, page: list[Stored], target: int) -> Projection:
        pause = Pacer()
        while projection.table.version < target:
            page = page or self._logs.events(game, projection.table.version, target)
            entries = [decode(stored, projection.table) for stored in page]
            if entries[0].seq != projection.table.version + 1:
                raise ValueError(f"event {projection.table.version + 1} is missing")
            # A reader that is only catching up would store what the writer has just stored.
            rebuilding = len(page) > SNAPSHOT_EVERY
            projection, snapshots = projection.after(entries)
            if snapshots and rebuilding:
                with suppress(RedisError):  # Reads go on when Redis is full.
                    self._logs.keep_snapshots(game, snapshots)
            if rebuilding:
                pause()
            page = []
        return projection


def encode(entry: Entry) -> Stored:
    return Stored(FORMAT, entry.time, msgspec.json.encode(to_json(entry, ALL_SEEING)))


def decode(stored: Stored, table: Table | None) -> Entry:
    return from_json(msgspec.json.decode(stored.json), type(table.rules) if table else None, stored.format)


@contextmanager
def _folding(head: Head) -> Iterator[None]:
    try:
        yield
    except RedisError:
        raise
    except Exception:
        logger.exception("game %s cannot be loaded", head.metadata.id)
        raise Unloadable(head) from None
