"""A bulk export on disk, which can be added to after any break."""

import codecs
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import click
import msgspec

_BYTES_IN_A_WRITE = 1 << 20
_OPENING = b'{"format":'
_NOT_PUBLIC = re.compile(rb'"visibility": ?"(?:private|unlisted)"')


class _Line(msgspec.Struct):
    cursor: str


class _Part(NamedTuple):
    """Some whole lines of the file."""

    games: int
    last: bytes
    all_public: bool
    end: int


class ExportFile:
    """A compressed file is a series of gzip members, each of whole lines, so it can be cut at any of them."""

    def __init__(self, path: Path, overwrite: bool) -> None:
        self._path, self._compressed = path, path.suffix == ".gz"
        self.games = self._whole_bytes = 0
        self.cursor: str | None = None
        self.all_public = True
        self._separator = b""
        self._size = path.stat().st_size if path.exists() else 0
        if path.exists() and not overwrite:
            try:
                self._read()
            except (ValueError, zlib.error) as error:
                raise click.ClickException(
                    f"{path} is not a bulk export to add to, in UTF-8 with a game on each line ({error}). "
                    "Choose another name, or add --overwrite."
                ) from None

    def add(self, lines: Iterable[bytes]) -> int:
        """Write the lines after those that are whole, and return how many."""
        count, waiting = 0, io.BytesIO()
        try:
            for line in lines:
                count += 1
                waiting.write(line)
                if waiting.tell() >= _BYTES_IN_A_WRITE:
                    ready, waiting = waiting.getvalue(), io.BytesIO()
                    self._write(ready)
        finally:
            if waiting.tell():
                self._write(waiting.getvalue())
        if not count:
            self._write(b"")
        return count

    def _write(self, lines: bytes) -> None:
        # It holds secret hands, so only its owner may read it.
        with os.fdopen(
            os.open(self._path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600), "wb"
        ) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                raise click.ClickException(
                    f"Something else is writing to {self._path}. Try again once it ends."
                )
            self._size = file.truncate(file.seek(self._whole_bytes))
            if lines or not self._whole_bytes:
                lines, self._separator = self._separator + lines, b""
                self._size += file.write(gzip.compress(lines, 6) if self._compressed else lines)
                self._whole_bytes = self._size

    def _read(self) -> None:
        last = b""
        with self._path.open("rb") as file:
            for part in _members(file) if self._compressed else _lines(file):
                self.games, self._whole_bytes, last = self.games + part.games, part.end, part.last or last
                self.all_public &= part.all_public
        if last:
            self.cursor = _cursor_in(last)
            self._separator = b"" if last.endswith(b"\n") else b"\n"


def _lines(file: BinaryIO) -> Iterator[_Part]:
    """Yield each whole line. An editor may have added blank lines, or taken the last one's ending."""
    for line in file:
        if line.strip():
            _require_opening(line)
            if line.endswith(b"\n") or _is_json(line):
                yield _Part(1, line, not _NOT_PUBLIC.search(line), file.tell())
            elif b"\r" in line:
                raise ValueError("its lines end in a carriage return alone")


def _members(file: BinaryIO) -> Iterator[_Part]:
    """Like `_lines`, for a compressed file."""
    packed = file.read(1 << 16)
    while packed:
        unpacker, rest = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS), b""
        games, last, all_public, before_last = 0, b"", True, 0
        while packed and not unpacker.eof:
            *whole, rest = (rest + unpacker.decompress(packed)).split(b"\n")
            for line in filter(bytes.strip, whole):
                games, last, before_last = games + 1, line + b"\n", before_last + len(last)
                all_public = all_public and not _NOT_PUBLIC.search(line)
            _require_opening(last or rest)
            packed = unpacker.unused_data or file.read(1 << 16)
        if unpacker.eof and rest:
            raise ValueError("a gzip member ends inside a line")
        if unpacker.eof:
            yield _Part(games, last, all_public, file.tell() - len(packed))
        elif before_last >= _BYTES_IN_A_WRITE:
            # No write of ours is so long. Cutting it off could drop games that the server no longer has.
            raise ValueError("the file was compressed anew, and is cut short")


def _cursor_in(line: bytes) -> str:
    return msgspec.json.decode(line.removeprefix(codecs.BOM_UTF8), type=_Line).cursor


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line.removeprefix(codecs.BOM_UTF8), type=msgspec.Raw)
    except msgspec.DecodeError:
        return False
    return True


def _require_opening(line: bytes) -> None:
    """A line that was cut short opens as the server wrote it. A whole one may have been saved by a tool."""
    if not (line.startswith(_OPENING) or _OPENING.startswith(line)):
        _cursor_in(line)
