"""The limits on each caller, through two web processes. Each test comes from an address of its own."""

import socket
import time
from contextlib import ExitStack
from itertools import count, cycle, islice

import pytest

from tests.harness.api import HUMAN, OPEN, Api, ok, refused
from tests.harness.processes import Web
from tests.harness.waiting import wait_until

# So low that a busy machine cannot pay a request off before it sends the next.
ONE_REQUEST = {"requests_per_second": 0.01}
PUBLIC = {"local": False, "api_keys": ["acorn"], "trusted_proxies": ["127.0.0.1"]}

_hosts = count(1)


def visitor(web, address=None):
    return Api(web.url, **{"X-Forwarded-For": address or f"192.0.2.{next(_hosts)}"})


@pytest.fixture(scope="module")
def strict(redis_url):
    with Web(redis_url, **PUBLIC, **ONE_REQUEST) as one, Web(redis_url, **PUBLIC, **ONE_REQUEST) as other:
        yield one, other


@pytest.fixture(scope="module")
def web(redis_url):
    limits = {"streams_per_caller": 2, "slow_client_seconds": 0.5, "max_import_events": 3}
    with Web(redis_url, **PUBLIC, **limits, open=["games"], max_import_bytes=4096) as web:
        yield web


def test_the_rate_limit_is_shared_by_processes_and_says_when_to_come_back(strict):
    one, other = (visitor(web, "198.51.100.1") for web in strict)
    ok(one.get("/v1/kinds"))
    answer = other.get("/v1/kinds")
    assert "0.01 requests a second" in refused(answer, 429, "rate_limited")["detail"]
    assert 0 < int(answer.headers["retry-after"]) <= 100
    ok(visitor(strict[1]).get("/v1/kinds"))
    for path in ("/healthz", "/readyz", "/"):
        assert other.get(path).status_code == 200


def test_invented_tokens_keys_and_addresses_do_not_escape_it(strict, web):
    game, api = visitor(web).create(), visitor(strict[0], "2001:db8::1")
    ok(api.get("/v1/kinds", "trs_first"))
    for headers in (
        {"Authorization": "Bearer trs_first"},
        {"Authorization": "Bearer trs_second"},
        {"X-API-Key": "chestnut"},
        {"X-Forwarded-For": "203.0.113.7, 2001:db8::1"},
        {"X-Forwarded-For": "2001:db8::2"},
    ):
        refused(api.get(game.path, headers=headers), 429, "rate_limited")


@pytest.mark.parametrize("route", ["lobby", "join"])
def test_a_route_that_ignores_an_invented_token_gives_it_no_allowance(strict, web, route):
    api, token = visitor(strict[0]), f"trs_invented_for_{route}"
    game = visitor(web).create(seats=[HUMAN, OPEN]).through(api)
    ok(
        api.get("/v1/games", token)
        if route == "lobby"
        else game.post("/join", token, {"invite": game.invites[1]})
    )
    refused(api.get("/v1/games", token), 429, "rate_limited")


def test_a_token_that_works_and_an_operators_key_have_allowances_of_their_own(strict, web):
    api = visitor(strict[0])
    game = visitor(web).create().through(api)
    game.read(0)
    refused(game.get(), 429, "rate_limited")
    game.read(0)
    refused(game.get("", 0), 429, "rate_limited")
    refused(game.get(headers={"Authorization": f"bearer   {game.tokens[0]}"}), 429, "rate_limited")
    ok(game.get(headers={"X-API-Key": "acorn"}))
    refused(game.get(headers={"X-API-Key": "acorn"}), 429, "rate_limited")


def test_streams_and_long_polls_share_a_limit_and_a_closed_one_makes_room(web):
    game = visitor(web).create()
    with game.stream(), ExitStack() as second:
        second.enter_context(game.stream())
        assert "2 streams" in refused(game.get("/stream"), 429, "rate_limited")["detail"]
        refused(game.get(after=99, wait=30), 429, "rate_limited")
        game.read()
        game.through(visitor(web)).read(after=99, wait=0.01)
        second.close()
        wait_until(lambda: game.get(after=99, wait=0.01).status_code == 200, timeout=10)
        for _ in range(3):  # Neither an answer nor a refusal keeps its place.
            game.read(after=99, wait=0.01)
            refused(game.get("/stream", after=-1), 422, "invalid_request")


def test_a_reader_that_stops_reading_is_dropped(web):
    game = visitor(web).create()
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 200)  # It keeps the sender's buffer small.
        reader.connect(("127.0.0.1", web.port))
        head = f"Host: x\r\nAuthorization: Bearer {game.tokens[0]}\r\n\r\n"
        reader.sendall(f"GET {game.path}/stream?include=game&text=en HTTP/1.1\r\n{head}".encode())
        place = {"move": {"type": "place", "cell": [3, 0]}}
        for route, body in islice(cycle([("/moves", place), ("/undo", None)]), 4000):
            game.post(route, 0, body)
            if "dropped a client" in web.log:
                break
        assert "dropped a client" in web.log
        reader.settimeout(30)
        while reader.recv(1 << 16):
            pass


@pytest.mark.parametrize(
    "rest", [b"Content-Length: 50\r\n\r\n{", b"Transfer-Encoding: chunked\r\n\r\nzz\r\n"]
)
def test_a_body_that_stalls_or_is_broken_is_refused(web, rest):
    with socket.create_connection(("127.0.0.1", web.port), timeout=30) as sender:
        sender.sendall(b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n" + rest)
        assert sender.recv(4096).startswith(b"HTTP/1.1 400")


def test_a_stream_that_is_only_idle_outlives_that_patience(web):
    game = visitor(web).create()
    with game.stream(after=game.read()["version"]) as frames:
        time.sleep(0.7)
        game.play(1)
        assert next(frames).data["type"] == "tree_placed"


def test_the_limits_on_imports_are_settings(web):
    api, lines = visitor(web), {"Content-Type": "application/x-ndjson"}
    game = api.create()
    ok(api.post("/v1/games/import", content=game.get("/export").content, headers=lines), 201)
    game.play(3)
    for content, limit in ((game.get("/export").content, "limit is 3"), (b" " * 4097, "4096 bytes")):
        answer = api.post("/v1/games/import", content=content, headers=lines)
        assert limit in refused(answer, 413, "too_large")["detail"]
