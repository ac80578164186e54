"""The form of a game in the archive: one row for its record, and a compressed page for each 500 events."""

import zlib
from bisect import bisect_right
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from service.storage.dump import DamagedData, Fields, GameDump, parse_record, stream_entries
from service.storage.log_records import ReadRequest, ReadResult, StoredEvent

PAGE_EVENTS = 500
"""Part of the stored format."""


class PageRow(NamedTuple):
    number: int
    events: bytes
    snapshots: bytes


class GameRow(NamedTuple):
    id: str
    length: int
    record: bytes


class _Record(Struct, omit_defaults=True):
    head: Fields = {}
    subscriptions: Fields = {}
    hints: Fields = {}


def rows_of(dump: GameDump) -> tuple[GameRow, list[PageRow]]:
    """Return the rows that hold a game. Raises `DamagedData` if they could not hold all of it."""
    dump.record()
    events, snapshots = dump.events(), snapshots_by_page(dump.snapshots)
    pages = [
        PageRow(number, _pack(events[start : start + PAGE_EVENTS]), snapshots.get(number, b""))
        for number, start in enumerate(range(0, len(events), PAGE_EVENTS))
    ]
    return GameRow(dump.id, len(events), _pack(_Record(dump.head, dump.subscriptions, dump.hints))), pages


def snapshots_by_page(snapshots: Mapping[int, bytes]) -> dict[int, bytes]:
    pages: dict[int, dict[int, bytes]] = {}
    for bucket, snapshot in snapshots.items():
        with suppress(ValueError):  # A snapshot is disposable.
            pages.setdefault(_page_of(_version_of(snapshot)), {})[bucket] = snapshot
    return {number: _pack(page) for number, page in pages.items()}


class ArchivedGame:
    """Reads one game's rows, and fetches each page when it is first needed."""

    def __init__(
        self, row: GameRow, page: PageRow | None, fetch_page: Callable[[int], PageRow | None]
    ) -> None:
        self._row, self._fetch_page = row, fetch_page
        self._pages: dict[int, PageRow | None] = {page.number: page} if page else {}
        self._events: dict[int, list[StoredEvent]] = {}
        self._record: _Record = _unpack(row.record, _Record) or _Record()
        self.head = self._record.head

    def read(self, request: ReadRequest, idempotency_record: bytes | None) -> ReadResult:
        """Answer as `read.lua` does for a game in Redis."""
        length, role = self._row.length, self.head.get(f"token:{request.token}".encode())
        # A game whose record is lost has still ended, so it can be deleted.
        head = {b"status": b"aborted"} | self.head
        record = parse_record(self._row.id, head, length, role, idempotency_record)._replace(archived=True)
        try:
            target = min(request.at or length, length)
            if request.at_time is not None:
                target = bisect_right(range(1, target + 1), request.at_time, key=self._time_of)
            cached = request.cached_version or 0
            cache_is_valid = 0 < cached <= length and self._time_of(cached) == request.cached_time
            start, snapshot = cached if cache_is_valid and cached <= target else 0, None
            if request.snapshot_every and target - start > request.snapshot_every / 2:
                found = self._snapshot_before(target)
                if found and _version_of(found) > start:
                    start, snapshot = _version_of(found), found.partition(b" ")[2]
            first = None if cache_is_valid else self.events(0, 1)[0]
            return ReadResult(record, target, first, snapshot, self.events(start, target))
        except DamagedData as damage:
            raise DamagedData(str(damage), record) from None

    def events(self, after: int, upto: int) -> list[StoredEvent]:
        """Return the events with `after < seq <= upto`, as far as the end of a page."""
        if after >= min(upto, self._row.length):
            return []
        number, offset = divmod(after, PAGE_EVENTS)
        if number not in self._events:
            page = self._page(number)
            events = _unpack(page.events, list[StoredEvent]) if page else None
            if events is None or len(events) != min(PAGE_EVENTS, self._row.length - number * PAGE_EVENTS):
                raise DamagedData(f"page {number} of its log in the archive cannot be read")
            self._events[number] = events
        return self._events[number][offset : offset + upto - after]

    def dump(self) -> GameDump:
        """Return all that can be unpacked, and the rest as it is."""
        record, snapshots = self._record, {}
        dump = GameDump(
            id=self._row.id, head=record.head, log=[], subscriptions=record.subscriptions, hints=record.hints
        )
        if not record.head:
            dump.unreadable.append(self._row.record)
        for number, after in enumerate(range(0, self._row.length, PAGE_EVENTS)):
            snapshots.update(self._snapshots_in(number))
            try:
                dump.log += stream_entries(self.events(after, self._row.length), after)
            except DamagedData:
                dump.unreadable.append(page.events if (page := self._page(number)) else b"")
        dump.snapshots = snapshots
        return dump

    def _time_of(self, seq: int) -> int:
        return self.events(seq - 1, seq)[0].time

    def _page(self, number: int) -> PageRow | None:
        if number not in self._pages:
            self._pages[number] = self._fetch_page(number)
        return self._pages[number]

    def _snapshots_in(self, number: int) -> dict[int, bytes]:
        page = self._page(number)
        return (_unpack(page.snapshots, dict[int, bytes]) if page else None) or {}

    def _snapshot_before(self, target: int) -> bytes | None:
        for number in range(_page_of(target), max(_page_of(target) - 2, -1), -1):
            if earlier := [one for one in self._snapshots_in(number).values() if _version_of(one) <= target]:
                return max(earlier, key=_version_of)
        return None


def _page_of(seq: int) -> int:
    return (seq - 1) // PAGE_EVENTS


def _version_of(snapshot: bytes) -> int:
    return int(snapshot[:20].partition(b" ")[0])


def _pack(value: object) -> bytes:
    """zlib's checksum is what shows that a value has been damaged."""
    return zlib.compress(msgspec.msgpack.encode(value))


def _unpack(stored: bytes, shape: Any) -> Any:
    try:
        return msgspec.msgpack.decode(zlib.decompress(stored), type=shape)
    except (zlib.error, msgspec.DecodeError, TypeError):
        return None
