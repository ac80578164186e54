"""What goes on the wire, read back by the standard library's client."""

import http.client
import socket

import pytest

from service.http.answer_writer import AnswerWriter


def exchange(status, headers, pieces, method="GET", version=(1, 1), must_close=False):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        writer = AnswerWriter(ours, method, version, lambda: must_close)
        writer.start_response(status, headers)
        for piece in pieces:
            writer.write(piece)
        writer.finish()
        ours.shutdown(socket.SHUT_WR)
        answer = http.client.HTTPResponse(theirs, method=method)
        answer.begin()
        assert answer.will_close == writer.closes
        return answer, answer.read()


def test_an_answer_with_a_length_is_sent_as_it_is_and_keeps_its_connection():
    answer, body = exchange("201 CREATED", [("Content-Length", "4"), ("Location", "/a")], [b"ab", b"cd"])
    assert (answer.status, answer.headers["Location"], body) == (201, "/a", b"abcd")
    assert (answer.chunked, answer.will_close) == (False, False)
    assert answer.headers["Date"].endswith(" GMT")


def test_an_empty_piece_does_not_end_a_stream():
    answer, body = exchange("200 OK", [], [b"ab", b"", b"c" * 300])
    assert (answer.chunked, answer.will_close, body) == (True, False, b"ab" + b"c" * 300)


def test_a_client_of_http_1_0_gets_a_stream_without_chunks_and_then_the_end_of_the_connection():
    answer, body = exchange("200 OK", [], [b"ab"], version=(1, 0))
    assert (answer.chunked, answer.will_close, body) == (False, True, b"ab")


@pytest.mark.parametrize(
    ("method", "status"), [("HEAD", "200 OK"), ("GET", "304 NOT MODIFIED"), ("DELETE", "204 NO CONTENT")]
)
def test_an_answer_without_a_body_has_no_chunks(method, status):
    answer, body = exchange(status, [], [], method)
    assert (answer.chunked, answer.will_close, body) == (False, False, b"")


def test_a_connection_that_must_close_says_so():
    answer, _ = exchange("200 OK", [("Content-Length", "0")], [], must_close=True)
    assert answer.headers["Connection"] == "close"


@pytest.mark.parametrize("value", ["a\r\nSet-Cookie: b", "a\nb", "a\rb"])
def test_a_header_cannot_hold_a_line_break(value):
    with pytest.raises(ValueError, match="line break"):
        exchange("200 OK", [("Location", value)], [])
