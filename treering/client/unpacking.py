"""Undoing the `Content-Encoding` of a bot's answer, within a limit on its size."""

import zlib
from contextlib import suppress

LARGEST_ANSWER = 64 * 1024
LARGEST_PACKED = LARGEST_ANSWER + 1024
"""How much of a body is worth reading. Packing can make one a little longer."""
UNNEEDED_BODY_SECONDS = 0.25
"""How long to wait for a body that serves only to explain a failure, and to keep the connection."""

_GZIP_OR_ZLIB, _BARE_DEFLATE = zlib.MAX_WBITS | 32, -zlib.MAX_WBITS
_SUPPORTED, _UNSUPPORTED = ("gzip", "x-gzip", "deflate"), ("br", "zstd", "compress", "x-compress")
_MOST_CODINGS = 3


class BadAnswer(ValueError):
    """An answer is too large, or cannot be unpacked."""


def unpacked(body: bytes, content_encoding: str) -> bytes:
    """Return the body as it was before it was packed, or raise `BadAnswer`.

    Some servers name a charset in that header, or a coding that they did not apply. Those are passed over.
    """
    _require_within(body, LARGEST_PACKED)
    for coding in reversed(content_encoding.lower().replace(",", " ").split()[-_MOST_CODINGS:]):
        if not body or body.lstrip().startswith((b'{"', b"{ ", b"{\n", b"{\r")):
            break
        if coding in _UNSUPPORTED:
            raise BadAnswer(f"the answer is packed with {coding}; send it plain, or with gzip or deflate")
        if coding in _SUPPORTED:
            body = _inflated(body, coding)
    _require_within(body, LARGEST_ANSWER)
    return body


def _inflated(packed: bytes, coding: str) -> bytes:
    # Servers disagree on whether `deflate` has zlib's header.
    for window in (_GZIP_OR_ZLIB, _BARE_DEFLATE):
        with suppress(zlib.error):
            return _members(packed, window)
    raise BadAnswer(f"the answer could not be unpacked: it is not whole {coding} data")


def _members(packed: bytes, window: int) -> bytes:
    """Unpack every member, since gzip data may have several."""
    body = b""
    while packed:
        inflater = zlib.decompressobj(window)
        body += inflater.decompress(packed, LARGEST_ANSWER + 1 - len(body))
        _require_within(body, LARGEST_ANSWER)
        if not inflater.eof:
            raise zlib.error("cut short")
        packed = inflater.unused_data
    return body


def _require_within(body: bytes, most: int) -> None:
    if len(body) > most:
        raise BadAnswer(f"the answer is over {LARGEST_ANSWER // 1024} KiB")
