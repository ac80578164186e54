import pickle
import socket
import time
from email.utils import formatdate
from types import SimpleNamespace
from typing import get_type_hints

import pytest

from tests.client.mock_server import mock_server
from treering import Client, Problem, Refusal, Unreachable
from treering.client import transport

MOVE = {"type": "draw"}


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    # Not `time.sleep` itself, which other tests' threads are using.
    clock = SimpleNamespace(sleep=slept.append, time=time.time, monotonic=time.monotonic)
    monkeypatch.setattr(transport, "time", clock)
    return slept


def hang_up(request):
    pass


def fine(request):
    request.answer(200, {"events": []})


def refusing(status, code, **headers):
    return lambda request: request.answer(status, {"code": code, "detail": "no"}, **headers)


def test_every_attempt_has_one_key_and_the_next_request_has_another(pauses):
    with mock_server(hang_up, lambda request: request.answer(502, b"<html>"), fine) as server:
        game = Client(server.url).game("g", "token")
        assert game.play(MOVE) == game.play(MOVE) == {"events": []}
    first, second, third, other = (request.headers["idempotency-key"] for request in server.requests)
    assert first == second == third != other
    assert len(first) >= 16


@pytest.mark.parametrize("limit", ["timeout", "patience"])
def test_a_limit_of_none_works_and_its_type_allows_it(pauses, limit):
    assert isinstance(None, get_type_hints(Client.__init__)[limit])
    with mock_server(hang_up, fine) as server:
        assert Client(server.url, **{limit: None}).game("g", "token").play(MOVE) == {"events": []}


@pytest.mark.parametrize("spelling", [lambda: "7", lambda: formatdate(time.time() + 7, usegmt=True)])
def test_it_waits_as_long_as_retry_after_says(pauses, spelling):
    with mock_server(refusing(429, "rate_limited", retry_after=spelling()), fine) as server:
        Client(server.url).game("g").play(MOVE)
    assert pauses == [pytest.approx(6, abs=1.5)]


def test_a_wait_beyond_its_patience_is_raised_at_once(pauses):
    with (
        mock_server(refusing(503, "unavailable", retry_after="600")) as server,
        pytest.raises(Problem) as raised,
    ):
        Client(server.url).game("g").play(MOVE)
    assert (raised.value.code, pauses) == ("unavailable", [])


def test_a_refusal_is_raised_with_its_code_and_is_not_tried_again():
    with mock_server(refusing(422, "illegal_move")) as server, pytest.raises(Refusal) as raised:
        Client(server.url).game("g").play(MOVE)
    problem = pickle.loads(pickle.dumps(raised.value))
    assert (problem.status, problem.code, problem.detail, len(server.requests)) == (
        422,
        "illegal_move",
        "no",
        1,
    )


@pytest.mark.parametrize("status", [200, 404])
def test_some_other_server_is_told_apart(status):
    other = mock_server(lambda request: request.answer(status, b"<html>"))
    with other as server, pytest.raises(Problem, match="not Treering's"):
        Client(server.url).game("g").get()


def test_a_server_that_stays_down_is_unreachable():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        client = Client(f"http://127.0.0.1:{unused.getsockname()[1]}", patience=0.2)
        assert not client.ready()
        with pytest.raises(Unreachable, match=client.url):
            client.kinds()


def test_a_deletion_whose_answer_was_lost_is_not_reported_as_missing(pauses):
    with mock_server(hang_up, refusing(404, "not_found")) as server:
        game = Client(server.url).game("g", "token")
        game.delete()
        with pytest.raises(Problem, match="not_found"):
            game.delete()


def test_an_id_stays_one_step_of_the_path_under_a_prefix():
    with mock_server(fine) as server:
        Client(f"{server.url}/games/").game("../x?y").get(reveal=True)
    assert server.requests[0].path == "/games/v1/games/%2E%2E%2Fx%3Fy?reveal=true"


def test_an_address_without_a_scheme_is_refused():
    with pytest.raises(ValueError, match="such as http://"):
        Client("localhost:8000")


@pytest.mark.parametrize("url", ["http://127.0.0.1:99999", "http://127.0.0.1:-1", "http://a..b"])
def test_an_address_that_no_socket_would_take_is_refused(url):
    with pytest.raises(ValueError, match="is not a"):
        Client(url)
