"""The backup file: JSON Lines, with a header, a line for each game, bot, player or result, and an end."""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from service.storage.dump import DamagedData, Fields, GameDump, as_bytes, as_text, stream_entries
from service.storage.feed_records import FeedSubscription
from service.storage.log_records import GAME_FORMAT, StoredEvent
from service.storage.player_records import Player
from service.storage.records import Bot, RatedResult
from service.storage.redis import tournaments
from treering.table.document import GameMetadata

FORMAT = 2

Id = Annotated[str, Meta(pattern=r"\A[a-z2-7]{20}\Z")]


class BadBackup(ValueError):
    """The file is not a whole backup. The message says where and why."""


class _Line(Struct, frozen=True, tag_field="record"):
    pass


class Header(_Line, frozen=True, tag="backup"):
    format: int
    treering: str
    time: str


class SavedGame(_Line, frozen=True, tag="game"):
    """A game's values as Redis stores them, whichever store it is in. Its events are not parsed."""

    id: Id
    head: dict[str, str]
    subscriptions: dict[str, str]
    receipts: dict[str, str]
    events: list[tuple[int, int, str]]

    def __post_init__(self) -> None:
        if missing := {"format", "heading", "seed", "status"} - self.head.keys():
            raise ValueError(f"the game's head has no {min(missing)}")
        if int(self.head["format"]) > GAME_FORMAT:
            raise ValueError("the game was stored by a newer Treering")
        bytes.fromhex(self.head["seed"])
        if msgspec.json.decode(self.head["heading"], type=GameMetadata).id != self.id:
            raise ValueError("the game's head is another game's")

    def dump(self) -> GameDump:
        return GameDump(
            id=self.id,
            head=as_bytes(self.head),
            log=stream_entries([(version, time, text.encode()) for version, time, text in self.events]),
            subscriptions=as_bytes(self.subscriptions),
            idempotency_records=as_bytes(self.receipts),
        )


class SavedDamagedGame(_Line, frozen=True, tag="damaged_game"):
    """A game that does not fit `SavedGame`. Every name and value is kept as bytes, in Base64."""

    id: Id
    head: list[tuple[bytes, bytes]]
    subscriptions: list[tuple[bytes, bytes]]
    log: list[tuple[Annotated[str, Meta(pattern=r"\A[0-9]+-[0-9]+\Z")], list[tuple[bytes, bytes]]]]
    unreadable: list[bytes]
    damage: str

    def dump(self) -> GameDump:
        log = [(entry_id.encode(), Fields(fields)) for entry_id, fields in self.log]
        head = Fields(self.head) or {b"status": b"aborted"}
        return GameDump(
            id=self.id,
            head=head,
            log=log,
            subscriptions=Fields(self.subscriptions),
            unreadable=self.unreadable,
        )


def saved_game(dump: GameDump) -> SavedGame | SavedDamagedGame:
    try:
        dump.record()
        events = [(event.format, event.time, event.json.decode()) for event in dump.events()]
        hashes = map(as_text, (dump.head, dump.subscriptions, dump.idempotency_records))
        return SavedGame(dump.id, next(hashes), next(hashes), next(hashes), events)
    except (DamagedData, ValueError) as damage:
        log = [(entry_id.decode(), list(fields.items())) for entry_id, fields in dump.log]
        head, subscriptions = list(dump.head.items()), list(dump.subscriptions.items())
        return SavedDamagedGame(dump.id, head, subscriptions, log, dump.unreadable, str(damage))


class SavedBot(_Line, frozen=True, tag="bot"):
    id: Id
    bot: Bot


class SavedPlayer(_Line, frozen=True, tag="player"):
    id: Id
    player: Player


class SavedResult(_Line, frozen=True, tag="result"):
    result: RatedResult
    status: Literal["rated", "waiting"]


class SavedSubscription(_Line, frozen=True, tag="feed_subscription"):
    id: Id
    subscription: FeedSubscription


class SavedTournament(_Line, frozen=True, tag="tournament"):
    """A tournament's values as Redis stores them. A ladder has only its latest events."""

    id: Id
    head: dict[str, str]
    events: list[tuple[int, int, str]]

    def __post_init__(self) -> None:
        if missing := {"format", "setup", "status", "version"} - self.head.keys():
            raise ValueError(f"the tournament's head has no {min(missing)}")
        if int(self.head["format"]) > tournaments.FORMAT:
            raise ValueError("the tournament was stored by a newer Treering")
        if not int(self.head["version"]) >= len(self.events) >= self._after_snapshot():
            raise ValueError("the tournament's events do not reach from its snapshot to its version")

    def dump(self) -> tournaments.TournamentDump:
        events = [StoredEvent(version, time, text.encode()) for version, time, text in self.events]
        return tournaments.TournamentDump(self.id, self.head, events)

    def _after_snapshot(self) -> int:
        return int(self.head["version"]) - int(self.head.get("snapshot_at", 0))


class End(_Line, frozen=True, tag="end"):
    records: int


Saved = (
    SavedGame | SavedDamagedGame | SavedBot | SavedPlayer | SavedResult | SavedSubscription | SavedTournament
)

_OBJECT = msgspec.json.Decoder(dict[str, object])


def line_of(record: Header | Saved | End) -> bytes:
    fields = msgspec.to_builtins(record)
    if isinstance(record, Saved):
        fields["sha256"] = _checksum(fields)
    return msgspec.json.encode(fields) + b"\n"


def _checksum(fields: dict[str, object]) -> str:
    """Hash the values and not the bytes, so the file may be saved in another encoding or key order."""
    return hashlib.sha256(msgspec.json.encode(fields, order="sorted")).hexdigest()


def read(path: Path) -> Iterator[Saved]:
    """Yield the records of a backup. Only by reading to its end does one know that it is whole."""
    lines = _lines(path)
    number, header = next(lines, (1, ""))
    _check_header(number, header)
    for records, (number, line) in enumerate(lines):
        record = _decode(number, line)
        if isinstance(record, Header):
            raise BadBackup(f"line {number}: a second backup starts here")
        if isinstance(record, End):
            if record.records != records:
                raise BadBackup(f"line {number}: the backup had {record.records} records, and has {records}")
            if extra := next(lines, None):
                raise BadBackup(f"line {extra[0]}: this comes after the end of the backup")
            return
        yield record
    raise BadBackup(f"line {number}: the backup has been cut short after this line")


def _check_header(number: int, line: str) -> None:
    try:
        fields = _OBJECT.decode(line)
    except msgspec.DecodeError:
        fields = {}
    if fields.get("record") != "backup":
        instead = _mistaken_for_a_header(line, fields)
        raise BadBackup(f"line {number}: this is not the header that `treering backup` writes{instead}")
    # A later format may change the rest of the header too, so this comes before its shape.
    if isinstance(version := fields.get("format"), int) and version > FORMAT:
        raise BadBackup(f"line {number}: format {version} needs a newer Treering than this one")
    _decode(number, line)


def _mistaken_for_a_header(line: str, fields: dict[str, object]) -> str:
    if not line:
        return "; the file is empty"
    if fields.keys() >= {"format", "kind", "events"}:
        return "; it is the export of one game, which goes to POST /v1/games/import"
    if fields.keys() >= {"game", "events", "cursor"}:
        return "; it is a bulk export, each line of which can go to POST /v1/games/import"
    if line.lstrip().startswith("["):
        return "; if the backup was made into a list, `jq -c '.[]'` gives a record a line again"
    if line.strip() == "{":
        return "; if the backup was indented, `jq -c .` gives a record a line again"
    return ""


def _decode(number: int, line: str) -> Header | Saved | End:
    try:
        fields = _OBJECT.decode(line)
        checksum = fields.pop("sha256", None)
        record: Header | Saved | End = msgspec.convert(fields, Header | Saved | End)
    except msgspec.DecodeError as error:
        raise BadBackup(f"line {number}: {error}") from None
    if isinstance(record, Saved) and checksum != _checksum(fields):
        raise BadBackup(
            f"line {number}: this record has changed since it was saved: its sha256 is not its own"
        )
    return record


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open("rb") as file:
        binary = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        try:
            text = io.TextIOWrapper(binary, json.detect_encoding(binary.peek(4)[:4]))
            yield from ((number, line) for number, line in enumerate(text, 1) if not line.isspace())
        except (EOFError, UnicodeError, gzip.BadGzipFile, zlib.error) as error:
            raise BadBackup(f"the file is damaged or has been cut short: {error}") from None
