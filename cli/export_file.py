"""A bulk export on disk, which can be added to after any break."""

import gzip
import io
import os
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

_BYTES_IN_A_WRITE = 1 << 20
_OPENING = b'{"format":'


class _Line(msgspec.Struct):
    cursor: str


class ExportFile:
    """A compressed file is a series of gzip members, each of whole lines, so it can be cut at any of them."""

    def __init__(self, path: Path, overwrite: bool) -> None:
        self._path, self._compressed = path, path.suffix == ".gz"
        self.games = self._whole_bytes = 0
        self.cursor: str | None = None
        if path.exists() and not overwrite:
            try:
                self._read()
            except (ValueError, zlib.error):
                raise click.ClickException(
                    f"{path} is not a bulk export to add to. Choose another name, or add --overwrite."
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
            file.truncate(file.seek(self._whole_bytes))
            if lines or not self._whole_bytes:
                self._whole_bytes += file.write(gzip.compress(lines, 6) if self._compressed else lines)

    def _read(self) -> None:
        last = b""
        with self._path.open("rb") as file:
            for lines, final, end in _members(file) if self._compressed else _lines(file):
                self.games, self._whole_bytes, last = self.games + lines, end, final or last
        if last:
            self.cursor = msgspec.json.decode(last, type=_Line).cursor


def _lines(file: BinaryIO) -> Iterator[tuple[int, bytes, int]]:
    """Yield each whole part of the file: how many lines it has, the last of them, and where it ends."""
    for line in file:
        _require_opening(line)
        if line.endswith(b"\n"):
            yield 1, line, file.tell()


def _members(file: BinaryIO) -> Iterator[tuple[int, bytes, int]]:
    """Like `_lines`, for a compressed file."""
    packed = file.read(1 << 16)
    while packed:
        unpacker, lines, last, rest = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS), 0, b"", b""
        while packed and not unpacker.eof:
            *whole, rest = (rest + unpacker.decompress(packed)).split(b"\n")
            lines, last = lines + len(whole), whole[-1] if whole else last
            _require_opening(last or rest)
            packed = unpacker.unused_data or file.read(1 << 16)
        if unpacker.eof and rest:
            raise ValueError("a gzip member ends inside a line")
        if unpacker.eof:
            yield lines, last, file.tell() - len(packed)


def _require_opening(line: bytes) -> None:
    if not (line.startswith(_OPENING) or _OPENING.startswith(line)):
        raise ValueError("this is not a line of a bulk export")
