"""A game's stored values as plain bytes, and the parsing of them that every store shares."""

from collections.abc import Mapping, Sequence
from typing import get_args

import msgspec
from msgspec import Struct

from service.storage.log_records import GameRecord, StoredEvent
from service.tokens import Role
from treering.table.document import GameMetadata
from treering.table.table import Status

Fields = dict[bytes, bytes]
StreamEntry = tuple[bytes, Fields]

_METADATA = msgspec.json.Decoder(GameMetadata)
_STATUSES = {status.encode(): status for status in get_args(Status)}


class DamagedData(Exception):
    """What is stored of a game cannot be parsed. `record` is as much of its record as could be."""

    def __init__(self, cause: str, record: GameRecord | None = None) -> None:
        super().__init__(cause)
        self.record = record


class GameDump(Struct, kw_only=True):
    """All that is stored of a game, unparsed, so that even a damaged one can be saved and put back."""

    id: str
    head: Fields
    log: list[StreamEntry]
    subscriptions: Fields = {}
    idempotency_records: Fields = {}
    hints: Fields = {}
    snapshots: Mapping[int, bytes] = {}
    unreadable: list[bytes] = []
    """The values of an archived game that could not be unpacked."""

    def record(self) -> GameRecord:
        return parse_record(self.id, self.head, len(self.log))

    def events(self) -> list[StoredEvent]:
        if self.unreadable or not self.log:
            raise DamagedData("a part of its log is missing")
        return parse_events(self.log, after=0)

    def log_with_unreadable(self) -> list[StreamEntry]:
        """Return the log for Redis. What could not be unpacked follows a gap, so the game stays damaged."""
        last = int(self.log[-1][0].partition(b"-")[0]) if self.log and self.unreadable else 0
        return self.log + stream_entries([(0, 0, value) for value in self.unreadable], after=last + 1)


def parse_record(
    game_id: str,
    head: Mapping[bytes, bytes],
    length: int,
    role: bytes | None = None,
    idempotency_record: bytes | None = None,
) -> GameRecord:
    """Return the record in a game's head. `role` is what the head holds for the caller's token."""
    faults = []
    try:
        metadata = _METADATA.decode(head.get(b"heading") or b"")
        if rematch := head.get(b"rematch"):
            metadata = msgspec.structs.replace(metadata, rematch=rematch.decode())
    except (msgspec.DecodeError, UnicodeError):
        metadata = None
    if metadata is None or metadata.id != game_id:
        metadata = GameMetadata(game_id, created_at=0)
        faults.append("heading")
    try:
        seed = bytes.fromhex((head.get(b"seed") or b"none").decode())
    except ValueError:
        seed = b""
        faults.append("seed")
    if (status := _STATUSES.get(head.get(b"status"))) is None:
        faults.append("status")
    caller_role = Role.decode(role) if role else None
    record = GameRecord(metadata, status or "running", seed, length, caller_role, idempotency_record)
    if faults:
        raise DamagedData(f"its {' and '.join(faults)} cannot be read", record)
    return record


def parse_events(log: Sequence[StreamEntry], after: int) -> list[StoredEvent]:
    """Return the events in stream entries, which must be those that follow `after` with no gap."""
    events = []
    for seq, (entry_id, fields) in enumerate(log, after + 1):
        if entry_id != b"%d-0" % seq:
            raise DamagedData(f"event {seq} is missing")
        try:
            events.append(StoredEvent(int(fields[b"format"]), int(fields[b"time"]), fields[b"event"]))
        except (KeyError, ValueError):
            raise DamagedData(f"event {seq} cannot be read") from None
    return events


def stream_entries(events: Sequence[tuple[int, int, bytes]], after: int = 0) -> list[StreamEntry]:
    return [
        (b"%d-0" % seq, {b"format": b"%d" % version, b"time": b"%d" % time, b"event": json})
        for seq, (version, time, json) in enumerate(events, after + 1)
    ]


def tokens_in(head: Mapping[bytes, bytes]) -> dict[str, Role]:
    return {
        field.removeprefix(b"token:").decode(): Role.decode(role)
        for field, role in head.items()
        if field.startswith(b"token:")
    }


def as_text(fields: Mapping[bytes, bytes]) -> dict[str, str]:
    return {name.decode(): value.decode() for name, value in fields.items()}


def as_bytes(fields: Mapping[str, str]) -> Fields:
    return {name.encode(): value.encode() for name, value in fields.items()}
