"""Reading a request's body within a limit, and unpacking it if it is compressed."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

from flask import Request

from schemas.json_text import MalformedRequest
from service.pacing import Pacer
from service.refusals import TooLarge, UnsupportedMediaType
from treering.games.refusals import Reason

_PIECE = 1 << 16
_GZIP, _ZLIB = b"\x1f\x8b", b"\x78"
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_CODINGS = ("gzip", "x-gzip", "deflate")
_OTHER_CODINGS = ("br", "zstd", "compress", "x-compress", "bzip2", "xz", "lz4", "snappy")
_BEFORE_JSON = b" \t\r\n\x00\xef\xbb\xbf\xfe\xff"
"""White space, and what a byte-order mark or a wide encoding puts before the first bracket."""


def small_body_of(request: Request, most: int) -> bytes | None:
    """Return the body in one read, if it is short and not compressed, as nearly all are. Otherwise None."""
    sent = request.environ
    length = int(sent.get("CONTENT_LENGTH") or 0)
    if not 0 < length <= min(most, _PIECE) or "HTTP_CONTENT_ENCODING" in sent:
        return None
    body: bytes = sent["wsgi.input"].read(length)
    return body


def body_of(request: Request, most: int) -> Iterator[bytes]:
    """Yield the body in pieces. It may have `most` bytes, both as it is sent and once it is unpacked."""
    if (request.content_length or 0) > most:
        raise _too_large(most)
    pieces = _within(most, _as_sent(request))
    coding = request.environ.get("HTTP_CONTENT_ENCODING", "").rpartition(",")[2].strip().lower()
    if coding not in _CODINGS + _OTHER_CODINGS:  # Some clients put a charset here.
        return pieces
    first = next(pieces, b"")
    pieces = chain([first], pieces)
    if coding in _CODINGS and first.startswith((_GZIP, _ZLIB)):
        return _within(most, _unpacked(pieces))
    if first.lstrip(_BEFORE_JSON)[:1] in b"{[":  # A proxy has unpacked it, and left the header.
        return pieces
    raise UnsupportedMediaType(f"this body cannot be unpacked as {coding}; send it as it is, or with gzip")


def _as_sent(request: Request) -> Iterator[bytes]:
    size, declared = 0, request.content_length
    while size != declared and (piece := request.stream.read(_PIECE)):
        size += len(piece)
        yield piece


def _within(most: int, pieces: Iterable[bytes]) -> Iterator[bytes]:
    size, pause = 0, Pacer()
    for piece in pieces:
        size += len(piece)
        if size > most:
            raise _too_large(most)
        yield piece
        pause()


def _unpacked(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """A gzip file may be several, one after another."""
    member = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        for piece in pieces:
            while piece:
                if member.eof:
                    member = zlib.decompressobj(_GZIP_OR_ZLIB)
                yield member.decompress(piece, _PIECE)
                piece = member.unused_data if member.eof else member.unconsumed_tail
        yield member.flush()
    except zlib.error:
        raise MalformedRequest("the compressed body is damaged") from None
    if not member.eof:
        raise MalformedRequest("the compressed body is cut short")


def _too_large(most: int) -> TooLarge:
    return TooLarge(
        Reason(
            f"the body is over the limit of {most} bytes", fr=f"l’envoi dépasse la limite de {most} octets"
        )
    )
