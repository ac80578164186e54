"""Opening exports: one game to play on from, or the lines of a bulk export."""

import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from treering.arguments import encode_json, integer, json_data, refuse
from treering.games.refusals import Fault, InvalidRequest
from treering.offline.playthrough import Playthrough, now
from treering.table import commands
from treering.table.document import GameMetadata
from treering.table.importing import import_log
from treering.table.log import Entry
from treering.table.reading import MAX_BYTES
from treering.table.refusals import InvalidLog, LogTooLarge
from treering.table.seats import Seat
from treering.table.soundness import fault_ahead
from treering.table.table import Table, fold_log

FilePath = str | os.PathLike[str]
Source = FilePath | bytes | Mapping[str, Any]

_GZIP = b"\x1f\x8b"
_JSON_TEXT = re.compile(r'[\s\ufeff]*\{\s*"')


def load(source: Source, at: int | None, seed: bytes) -> Playthrough:
    """Check a whole export as an import does, and return its game after `at` events, ready for a move."""
    header, entries, table, verified = import_log(_bytes_of(source))
    if at is not None:
        entries = _whole_commands(entries, integer(at, "at"))
    if not entries:
        return Playthrough.start(replace(table.setup, seats=_people(table), seeded=False, rated=False), seed)
    if len(entries) < table.version:
        table = fold_log(entries)
        if not verified and (fault := fault_ahead(table, lambda: None)):
            raise InvalidLog(f"the game could not be played on from event {table.version}: {fault}")
    if not table.ended:
        entries, table = _ready_to_play(entries, table, seed)
    game = Playthrough(table, seed, entries)
    game.metadata = GameMetadata(header.game or game.metadata.id, entries[0].time, verified=verified)
    return game


def bulk_lines(path: FilePath) -> Generator[tuple[int, bytes], None, None]:
    """Yield each line of a file that is not blank, with its number. Only one is in memory at a time."""
    number = 0
    with _opened(path) as file:
        try:
            with _unpacked(file) as data:
                encoding = json.detect_encoding(data.peek(4)[:4])
                text = io.TextIOWrapper(data, encoding, errors="surrogateescape")
                while line := text.readline(MAX_BYTES + 1):
                    number += 1
                    if len(line) > MAX_BYTES:
                        raise LogTooLarge(f"line {number}: a game may be {MAX_BYTES >> 20} MiB at most")
                    if line.strip():
                        yield number, line.encode(errors="surrogateescape")
        except (InvalidLog, UnicodeError) as damage:
            raise InvalidLog.at(number + 1, str(damage)) from None


def _bytes_of(source: Source) -> bytes:
    if isinstance(source, Mapping):
        return encode_json(json_data(source, "export"))
    if isinstance(source, str) and _JSON_TEXT.match(source):
        return source.encode(errors="surrogatepass")
    file: io.BufferedReader
    if isinstance(source, bytes | bytearray | memoryview):
        file = io.BufferedReader(io.BytesIO(source))
    elif isinstance(source, str | os.PathLike):
        file = _opened(source)
    else:
        refuse("export", "a path, bytes, or a line of a bulk export", source)
    with file, _unpacked(file) as data:
        return data.read(MAX_BYTES + 1)


def _opened(path: FilePath) -> io.BufferedReader:
    try:
        return Path(path).open("rb")
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidLog(f"cannot read {str(path)[:200]!r}: {cause}") from None


@contextmanager
def _unpacked(file: io.BufferedReader) -> Iterator[io.BufferedReader | gzip.GzipFile]:
    try:
        yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
    except EOFError:
        raise InvalidLog("the compressed file is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InvalidLog(f"the compressed file is damaged ({error})") from None


def _whole_commands(entries: list[Entry], at: int) -> list[Entry]:
    if not 1 <= at <= len(entries):
        raise InvalidRequest(Fault("/at", f"the events of this game are 1 to {len(entries)}"))
    return [entry for entry in entries[:at] if entry.commit <= at]


def _ready_to_play(entries: list[Entry], table: Table, seed: bytes) -> tuple[list[Entry], Table]:
    """Fill the open seats, start the clocks afresh and end a pause, wherever there is need."""
    timed = any(table.move_seconds(seat) or table.time_bank(seat) for seat in range(len(table.seats)))
    if timed or table.status == "waiting":
        added, table = commands.assign_seats(table, _people(table), commands.next_chance(table, seed), now())
        entries = entries + added
    if table.paused:
        added, table = commands.resume(table, now())
        entries = entries + added
    return entries, table


def _people(table: Table) -> tuple[Seat, ...]:
    return tuple(Seat("human", seat.occupant.name) for seat in table.seats)
