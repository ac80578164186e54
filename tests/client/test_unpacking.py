import gzip
import zlib

import pytest

from treering.client.unpacking import LARGEST_ANSWER, BadAnswer, unpacked

BODY = b'{"move": {"type": "draw"}}'
LARGEST = BODY.ljust(LARGEST_ANSWER)


@pytest.mark.parametrize(
    ("packed", "header"),
    [
        (gzip.compress(BODY), "gzip"),
        (gzip.compress(BODY), "X-GZIP"),
        (gzip.compress(BODY[:9]) + gzip.compress(BODY[9:]), "gzip"),
        (zlib.compress(BODY), "deflate"),
        (zlib.compress(BODY, wbits=-15), "deflate"),
        (gzip.compress(zlib.compress(BODY)), "deflate, gzip"),
        *((BODY, header) for header in ("", "identity", "UTF-8", "gzip", "br")),
    ],
)
def test_an_answer_is_unpacked_as_servers_really_pack_it(packed, header):
    assert unpacked(packed, header) == BODY


@pytest.mark.parametrize("level", [0, 9])
def test_the_limit_is_on_the_unpacked_size(level):
    assert unpacked(gzip.compress(LARGEST, level), "gzip") == LARGEST
    with pytest.raises(BadAnswer, match="over 64 KiB"):
        unpacked(gzip.compress(LARGEST + b" ", level), "gzip")


@pytest.mark.parametrize(
    ("packed", "header", "cause"),
    [
        (LARGEST + b" ", "", "over 64 KiB"),
        (gzip.compress(LARGEST) * 100, "gzip", "over 64 KiB"),
        (gzip.compress(BODY)[:-9], "gzip", "not whole gzip"),
        (b"\x8b\x0c\x80", "br", "packed with br"),
    ],
    ids=["plain", "members", "cut", "brotli"],
)
def test_a_bad_answer_is_refused_with_its_cause(packed, header, cause):
    with pytest.raises(BadAnswer, match=cause):
        unpacked(packed, header)
