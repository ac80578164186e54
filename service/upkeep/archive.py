"""The backup file: JSON Lines, with a header, a line for each game, bot and result, and a last line."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from service.bots.registry import Bot
from service.results import RatedResult
from service.store.logs import HEAD_FORMAT
from treering.table.document import Heading

FORMAT = 1

Id = Annotated[str, Meta(pattern=r"\A[a-z2-7]{20}\Z")]


class BadArchive(ValueError):
    """The file is not a whole backup. The message says where and why."""


class _Line(Struct, frozen=True, tag_field="record"):
    pass


class Header(_Line, frozen=True, tag="backup"):
    format: int
    treering: str
    time: str


class SavedGame(_Line, frozen=True, tag="game"):
    """A game's keys as they are stored, so that even one whose log no longer loads is kept."""

    id: Id
    head: dict[str, str]
    subscriptions: dict[str, str]
    receipts: dict[str, str]
    events: list[tuple[int, int, str]]

    def __post_init__(self) -> None:
        if missing := {"format", "heading", "seed", "status"} - self.head.keys():
            raise ValueError(f"the game's head has no {min(missing)}")
        if int(self.head["format"]) > HEAD_FORMAT:
            raise ValueError("the game was stored by a newer Treering")
        bytes.fromhex(self.head["seed"])
        if msgspec.json.decode(self.head["heading"], type=Heading).id != self.id:
            raise ValueError("the game's head is another game's")


class SavedBot(_Line, frozen=True, tag="bot"):
    id: Id
    bot: Bot


class SavedResult(_Line, frozen=True, tag="result"):
    result: RatedResult
    status: Literal["rated", "waiting"]


class End(_Line, frozen=True, tag="end"):
    records: int


Saved = SavedGame | SavedBot | SavedResult

_DECODER = msgspec.json.Decoder(Header | Saved | End)


def line_of(record: Header | Saved | End) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def read(path: Path) -> Iterator[Saved]:
    """The records of a backup. Only by reading to its end does one know that it is whole."""
    lines = _lines(path)
    number, header = next(lines, (1, ""))
    _check_header(number, header)
    for records, (number, line) in enumerate(lines):
        record = _decode(number, line)
        if isinstance(record, Header):
            raise BadArchive(f"line {number}: a second backup starts here")
        if isinstance(record, End):
            if record.records != records:
                raise BadArchive(f"line {number}: the backup had {record.records} records, and has {records}")
            if extra := next(lines, None):
                raise BadArchive(f"line {extra[0]}: this comes after the end of the backup")
            return
        yield record
    raise BadArchive(f"line {number}: the backup has been cut short after this line")


def _check_header(number: int, line: str) -> None:
    try:
        header = _decode(number, line)
    except BadArchive:
        header = None
    if not isinstance(header, Header):
        raise BadArchive(f"line {number}: this is not the header that `treering backup` writes")
    if header.format > FORMAT:
        raise BadArchive(f"line {number}: format {header.format} needs a newer Treering than this one")


def _decode(number: int, line: str) -> Header | Saved | End:
    try:
        record: Header | Saved | End = _DECODER.decode(line)
    except msgspec.DecodeError as error:
        raise BadArchive(f"line {number}: {error}") from None
    return record


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open("rb") as file:
        binary = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        try:
            text = io.TextIOWrapper(binary, json.detect_encoding(binary.peek(4)[:4]))
            yield from ((number, line) for number, line in enumerate(text, 1) if not line.isspace())
        except (EOFError, UnicodeError, gzip.BadGzipFile, zlib.error) as error:
            raise BadArchive(f"the file is damaged or has been cut short: {error}") from None
