"""Bodies that are compressed, or that no route reads."""

import gzip
import http.client
import json
import socket
import zlib

import pytest

from tests.harness.api import HUMAN, ok, refused

GAME = json.dumps({"kind": "photosynthesis", "seats": [HUMAN, HUMAN]}).encode()


def create(api, content, coding, **more):
    headers = {"Content-Type": "application/json", "Content-Encoding": coding}
    return api.post("/v1/games", content=content, headers=headers, **more)


@pytest.mark.parametrize(
    ("coding", "content"),
    [
        ("gzip", gzip.compress(GAME)),
        ("X-Gzip", gzip.compress(GAME[:9]) + gzip.compress(GAME[9:])),
        ("gzip", gzip.compress(b" " * 900_000 + GAME)),
        ("deflate", zlib.compress(GAME)),
        *((coding, GAME) for coding in ("identity", "utf-8", "gzip", "br")),
    ],
    ids=range(8),
)
def test_a_body_is_unpacked_if_it_is_packed(api, coding, content):
    ok(create(api, content, coding), 201)


@pytest.mark.parametrize(
    ("coding", "content", "status", "code"),
    [
        ("gzip", gzip.compress(b" " * (2 << 20) + GAME), 413, "too_large"),
        ("gzip", gzip.compress(GAME)[:-5], 400, "malformed_request"),
        ("gzip", gzip.compress(GAME)[:-8] + bytes(8), 400, "malformed_request"),
        ("zstd", b"\x28\xb5\x2f\xfd\x00", 415, "unsupported_media_type"),
    ],
    ids=["too large", "cut short", "damaged", "unknown"],
)
def test_a_body_that_cannot_be_unpacked_is_refused(api, coding, content, status, code):
    refused(create(api, content, coding), status, code)


def test_an_import_is_the_same_request_however_it_was_packed(api):
    export, headers = api.create().get("/export").content, {"Content-Type": "application/x-ndjson"}
    ids = {
        ok(api.post("/v1/games/import", key="packed-or-not-0123", **sent), 201)["game"]["id"]
        for sent in (
            {"content": export, "headers": headers},
            {"content": gzip.compress(export), "headers": headers | {"Content-Encoding": "gzip"}},
        )
    }
    assert len(ids) == 1


@pytest.mark.parametrize("framing", [b"Content-Length: 68157440", b"Transfer-Encoding: chunked"])
def test_a_refusal_ends_the_connection_without_waiting_for_a_large_body(server, framing):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as client:
        client.sendall(b"POST /nowhere HTTP/1.1\r\nHost: localhost\r\n%b\r\n\r\n" % framing)
        answer = client.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 404")
    assert b"Connection: close" in answer


@pytest.mark.parametrize(("path", "status"), [("/nowhere", 404), ("/v1/games/import", 413)])
def test_a_client_that_sends_everything_first_still_reads_the_refusal(server, path, status):
    client = http.client.HTTPConnection("127.0.0.1", server.port)
    client.request("POST", path, bytes(65 << 20), {"Content-Type": "application/x-ndjson"})
    assert json.load(client.getresponse())["status"] == status


def test_a_connection_is_kept_after_a_small_unread_body_or_a_large_read_one(api):
    answers = [
        api.post("/nowhere", content=GAME),
        create(api, b" " * 900_000 + GAME, "identity"),
        create(api, iter([b" " * 900_000, GAME]), "identity"),
    ]
    assert [answer.headers["connection"] for answer in answers] == ["keep-alive"] * 3


@pytest.mark.parametrize("path", ["/", "/openapi.yaml", "/static/main.js", "/v1/kinds"])
@pytest.mark.parametrize("wanted", ["bytes=0-9", "bytes=99999999-", "bytes=0-1,5-9", "items=0-24", "?"])
def test_a_range_is_ignored(api, path, wanted):
    answer = api.get(path, headers={"Range": wanted})
    assert (answer.status_code, answer.content) == (200, api.get(path).content)
