"""Whatever dies, games go on. These tests share a server of their own, which they break."""

import os
import signal
import threading
import time
from urllib.parse import urlsplit

import psutil
import pytest
from redis import Redis

from tests.harness.api import HUMAN, Api, ai, ok, refused
from tests.harness.hooks import Hook, first_legal_move
from tests.harness.processes import Server, Worker
from tests.harness.waiting import wait_until


@pytest.fixture(scope="module")
def server():
    with Server(think_ms=1500) as server:
        yield server


@pytest.fixture
def api(server):
    return Api(server.url, Connection="close")


def test_a_worker_killed_while_it_thinks_does_not_stall_the_game(server, api):
    game = api.create(seats=[ai("hard"), HUMAN])
    with Redis.from_url(server.redis_url) as redis:
        wait_until(lambda: redis.keys(f"*held:think:{game.id}*"))
    for pid in (*server.pool_pids("think"), server.pids()["think"]):
        os.kill(pid, signal.SIGKILL)
    game.wait_for(lambda document: document["to_move"] == [1])
    assert [event["type"] for event in game.events()].count("tree_placed") == 1


def test_an_analysis_goes_on_after_its_worker_is_killed(server, api):
    game = api.create()
    game.play(12)
    ok(game.post("/resign", 0))
    ok(game.post("/analysis", 0), 202)
    wait_until(lambda: ok(game.get("/analysis"))["progress"])
    for pid in (*server.pool_pids("think"), server.pids()["think"]):
        os.kill(pid, signal.SIGKILL)
    assert ok(game.get("/analysis"))["status"] == "pending"
    analysis = wait_until(lambda: (found := ok(game.get("/analysis", wait=10)))["moves"] and found)
    made = [event["seq"] for event in game.events() if "move" in event]
    assert [move["seq"] for move in analysis["moves"]] == made


def test_a_bot_loses_no_turn_when_one_of_two_workers_is_killed_during_its_calls(server, api):
    killed = threading.Event()

    def kill_the_second_worker_if_it_is_calling():
        peers = [connection.raddr for connection in psutil.Process(pid).net_connections()]
        if any(peer and peer.port == urlsplit(hook.url).port for peer in peers):
            os.kill(pid, signal.SIGKILL)
            killed.set()

    def answer(call):
        if not killed.is_set():
            kill_the_second_worker_if_it_is_calling()
        return first_legal_move(call)

    with Worker(server.redis_url, only=["calls"]) as second, Hook(turn_requested=answer) as hook:
        seats, pid = [hook.register(api).seat(move_seconds=4), HUMAN], second.pids()["calls"]
        for _ in range(200):
            game = api.create(seats=seats)
            game.wait_for(lambda document: document["to_move"] == [1])
            assert [event["by"] for event in game.events() if "by" in event] == ["player"]
            if killed.is_set():
                break
    assert killed.is_set()


def test_with_redis_down_the_answer_is_503_and_service_resumes_by_itself(server, api):
    game = api.create(seats=[HUMAN, ai()])
    pid, move = server.pids()["redis"], {"type": "place", "cell": [3, 0]}
    os.kill(pid, signal.SIGSTOP)
    try:
        answer = game.move(0, move, key="k")
        refused(answer, 503, "unavailable")
        assert int(answer.headers["retry-after"]) > 0
        refused(api.get("/readyz"), 503, "unavailable")
        ok(api.get("/healthz"))
    finally:
        os.kill(pid, signal.SIGKILL)

    wait_until(lambda: game.move(0, move, key="k").status_code == 200)
    game.wait_for(lambda document: document["to_move"] == [0])
    assert [event["seat"] for event in game.events() if "move" in event] == [0, 1]


def test_a_full_redis_refuses_moves_and_goes_on_with_reads(server, api):
    game = api.create("solstice")
    before = game.read(0)
    with Redis.from_url(server.redis_url) as redis:
        redis.config_set("maxmemory", 1)
        try:
            answer = game.move(
                before["to_move"][0], game.read(before["to_move"][0])["you"]["legal_moves"][-1]
            )
            assert set(refused(answer, 503, "unavailable")) == {"type", "title", "status", "code", "detail"}
            refused(api.get("/readyz"), 503, "unavailable")
            assert game.read(0) == before
        finally:
            redis.config_set("maxmemory", 0)
    ok(api.get("/readyz"))


def test_a_game_to_500_and_a_clock_both_carry_on_after_a_restart(server, api):
    def careful(moves):
        return min(moves, key=lambda move: ["catch", "call", "play"].count(move["type"]) == 0)

    game = api.create("solstice", [HUMAN, ai("medium"), ai("medium"), ai("medium")], seed=5)
    while max(player["score"] for player in game.play(10, choose=careful)["state"]["players"]) < 250:
        pass
    timed = api.create(seats=[{"type": "human", "move_seconds": 3}, HUMAN])
    server.stop()
    time.sleep(3)  # The deadline must pass while the service is down.
    server.start()

    timed.wait_for(lambda document: document["to_move"] == [1])
    clock = [(e["type"], e["data"]) for e in timed.events() if e["type"].startswith("clock")]
    assert (clock[0], clock[-1]) == (("clock_restarted", {"reason": "outage"}), ("clock_expired", {}))
    result = game.play(choose=careful)["result"]
    assert max(result["scores"]) >= 500
