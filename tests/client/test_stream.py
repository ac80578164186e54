import json

import pytest

from tests.client.mock_server import mock_server
from treering import Client, Problem, Unreachable
from treering.client import transport

EVENTS = [{"seq": 1, "type": "seat_filled", "name": "a\u2028b"}, {"seq": 2, "type": "game_finished"}]


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(transport, "FIRST_PAUSE", 0.001)


def wire(after=0):
    frames = [f"id: {e['seq']}\r\ndata: {json.dumps(e, ensure_ascii=False)}\r\n\r\n" for e in EVENTS[after:]]
    return ": heartbeat\n\n".join(frames).encode()


def sending(data):
    return lambda request: request.answer(200, data, content_type="text/event-stream")


def resuming(request):
    sending(wire(int(request.headers["last-event-id"])))(request)


def test_a_stream_cut_at_any_byte_has_no_gap_and_no_repeat():
    def cutting(request):
        (sending(wire()[: cuts.pop()]) if cuts else resuming)(request)

    with mock_server(cutting) as server:
        game = Client(server.url).game("g")
        for cut in range(len(wire())):
            cuts = [cut]
            assert list(game.stream()) == EVENTS


def test_a_connection_that_goes_silent_is_replaced():
    def silent(request):
        sending(wire().partition(b": heartbeat")[0])(request)
        request.hang()

    with mock_server(silent, resuming) as server:
        assert list(Client(server.url).game("g").stream(silence=0.2)) == EVENTS


def test_a_stream_waits_out_a_503_and_ends_at_a_204():
    with mock_server(lambda request: request.answer(503), lambda request: request.answer(204)) as server:
        assert list(Client(server.url).game("g").stream(after=2)) == []
    assert len(server.requests) == 2


def test_a_refused_stream_raises_its_problem():
    missing = mock_server(lambda request: request.answer(404, {"code": "not_found", "detail": "no"}))
    with missing as server, pytest.raises(Problem, match="not_found"):
        next(Client(server.url).game("g").stream())


def test_a_stream_that_never_gives_anything_is_given_up():
    with mock_server(sending(b"")) as server, pytest.raises(Unreachable):
        next(Client(server.url, patience=0.1).game("g").stream())
