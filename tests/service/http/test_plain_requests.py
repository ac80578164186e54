"""The short way of reading a request agrees with gunicorn's parser, or leaves the request to it."""

import json
import socket
from http.client import HTTPResponse

import pytest
from gunicorn.config import Config
from gunicorn.http import RequestParser, wsgi
from hypothesis import given, settings
from hypothesis import strategies as st

from service.http.plain_requests import of_the_connection, plain_request
from tests.harness.api import HUMAN

CONFIG, PEER = Config(), ("192.0.2.1", 5000)
READ = b"GET /v1/kinds HTTP/1.1\r\nHost: localhost\r\n\r\n"
MOVE = (
    b"POST /v1/games/abc/moves?text=en&seat=1 HTTP/1.1\r\nHost: localhost\r\nauthorization:  Bearer a \r\n"
    b"Content-Type: application/json\r\nConnection: Keep-Alive\r\nContent-Length: 2\r\n\r\n{}"
)


def as_gunicorn_reads(received):
    request = next(RequestParser(CONFIG, [received], PEER))
    environ = wsgi.create(request, None, PEER, ("127.0.0.1", 80), CONFIG)[1]
    environ["body"] = environ["wsgi.input"].read()
    assert not request.should_close()
    assert request.unreader.read() == b""
    return environ


def assert_agrees(environ, received):
    theirs = as_gunicorn_reads(received)
    assert environ.pop("wsgi.input").read() == theirs["body"]
    unused = ("RAW_URI", "REMOTE_PORT", "SERVER_SOFTWARE")
    ours, theirs = (
        {key: one[key] for key in one if key.isupper() and key not in unused} for one in (environ, theirs)
    )
    assert ours == theirs


def read_plainly(received):
    return plain_request(received, of_the_connection(as_gunicorn_reads(MOVE)))


@pytest.mark.parametrize("received", [READ, MOVE])
def test_a_usual_request_is_plain_and_keeps_nothing_of_the_one_before(received):
    assert_agrees(read_plainly(received), received)


@pytest.mark.parametrize(
    "received",
    [
        b"",
        MOVE[:-1],
        MOVE[:-4],
        MOVE + READ,
        MOVE.replace(b"Length: 2", b"Length: +2"),
        MOVE.replace(b"Length: 2", b"Length: 2\r\ncontent-length: 2"),
        MOVE.replace(b"Length: 2", b"Length: 2\r\nTransfer-Encoding: chunked"),
        MOVE.replace(b"Length: 2", b"Length: 2\r\nExpect: 100-continue"),
        MOVE.replace(b"Content-Length", b"Content_Length"),
        MOVE.replace(b"Keep-Alive", b"close"),
        MOVE.replace(b"localhost\r\n", b"localhost\n"),
        MOVE.replace(b"localhost", b"localhost\r\n folded"),
        MOVE.replace(b"localhost", b"x" * 4000),
        MOVE.replace(b"/abc/", b"/a%2Fc/"),
        MOVE.replace(b"HTTP/1.1", b"HTTP/1.0"),
    ],
)
def test_a_request_that_is_cut_short_or_at_all_odd_is_left_to_gunicorn(received):
    assert read_plainly(received) is None


@settings(max_examples=500, deadline=None)
@given(st.lists(st.tuples(st.integers(0, len(MOVE)), st.integers(0, 2), st.binary(max_size=2)), max_size=3))
def test_whatever_is_read_plainly_is_read_as_gunicorn_reads_it(edits):
    received = MOVE
    for at, removed, added in edits:
        received = received[:at] + added + received[at + removed :]
    if environ := read_plainly(received):
        assert_agrees(environ, received)


def test_one_connection_takes_plain_and_other_requests_in_any_order(server):
    body = json.dumps({"kind": "solstice", "seats": [HUMAN, HUMAN]}).encode()
    head = b"POST /v1/games HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    plain = head + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
    chunked = head + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)
    unread = plain.replace(b"/v1/games", b"/v1/nothing")
    steps = [
        (READ, 200),
        (plain, 201),
        (chunked, 201),
        (plain, 201),
        (READ, 200),
        (unread, 404),
        (plain, 201),
    ]
    with socket.create_connection(("127.0.0.1", server.port), 60) as connection:
        for request, status in [*steps, (b"GET /v1/kinds HTTP/1.1\r\nHost\r\n\r\n", 400)]:
            connection.sendall(request)
            answer = HTTPResponse(connection)
            answer.begin()
            assert (answer.status, type(json.loads(answer.read()))) == (status, dict)
        assert connection.recv(1) == b""
