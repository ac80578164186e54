"""What an operator sees and does: CORS, keys, metrics, logs and shutdown."""

import json
import os
import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from cli.launcher.private_redis import private_redis
from service.clock import now
from service.http.app import create_app
from service.root import Service
from service.settings import Settings
from service.storage.records import Job, JobType
from service.storage.redis.connection import connect
from service.storage.redis.keys import shard_of
from tests.harness.api import HUMAN, Api, ai, ok, refused
from tests.harness.hooks import Hook, Registered
from tests.harness.processes import Server, Web
from tests.harness.waiting import wait_until

SITE = "https://games.example"


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    folder = tmp_path_factory.mktemp("operations")
    (folder / "keys").write_text("# The first\r\nchestnut\r\n")
    settings = {"api_keys": ["acorn"], "api_keys_file": folder / "keys", "cors_origins": [SITE]}
    with private_redis(folder) as redis, Web(redis.url, local=False, web_processes=2, **settings) as web:
        yield web


@pytest.fixture
def operator(web):
    return Api(web.url, **{"X-API-Key": "acorn", "Connection": "close"})


def metric(api, name, **labels):
    families = text_string_to_metric_families(api.get("/metrics").raise_for_status().text)
    samples = (sample for family in families for sample in family.samples)
    return sum(
        s.value for s in samples if s.name == f"treering_{name}" and labels.items() <= s.labels.items()
    )


def test_a_listed_site_may_call_and_read_even_errors_and_another_may_not(web):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    listed, other = Api(web.url, Origin=SITE), Api(web.url, Origin=f"{SITE}.elsewhere.example")
    preflight = listed.request("OPTIONS", "/v1/games", headers=asking)
    assert preflight.status_code == 204
    assert "Authorization" in preflight.headers["access-control-allow-headers"]
    for answer in (preflight, listed.get("/v1/kinds"), listed.post("/v1/games")):
        assert answer.headers["access-control-allow-origin"] == SITE
        assert "Retry-After" in answer.headers["access-control-expose-headers"]
    for answer in (other.request("OPTIONS", "/v1/games", headers=asking), other.get("/v1/kinds")):
        assert "access-control-allow-origin" not in answer.headers
        assert "Origin" in answer.headers["vary"]


def test_a_key_in_the_file_is_replaced_while_the_server_runs(web):
    def works(key):
        return Api(web.url).get("/metrics", headers={"X-API-Key": key}).status_code == 200

    assert works("chestnut")
    assert not any(map(works, ["walnut", "# The first", ""]))
    web.settings["api_keys_file"].write_text("\ufeffwalnut, hazelnut\n")
    wait_until(lambda: works("walnut") and not works("chestnut"))
    assert works("acorn")


def test_requests_are_counted_and_timed_over_all_processes(web, operator):
    refused(Api(web.url).get("/metrics"), 401, "unauthorized")
    with Web(web.redis_url) as elsewhere:
        for api in [operator] * 6 + [Api(elsewhere.url)] * 4:
            ok(api.get("/v1/games"))
        elsewhere.stop()
    wait_until(lambda: metric(operator, "http_requests_total", operation="list_games", status="200") == 10)
    latency = "http_request_duration_seconds"
    assert metric(operator, f"{latency}_bucket", operation="list_games", le="+Inf") == 10
    assert metric(operator, f"{latency}_sum", operation="list_games") > 0


def test_a_scrape_may_send_its_key_as_a_bearer_token_but_no_other_request_may(web):
    api = Api(web.url)
    assert 'treering_work_total{job="clock",outcome="failed"} 0.0' in api.get("/metrics", "acorn").text
    refused(api.get("/metrics", "beech"), 401, "unauthorized")
    refused(api.post("/v1/games", {"kind": "daybreak", "seats": [HUMAN]}, "acorn"), 401, "unauthorized")


def test_in_an_outage_an_event_source_is_told_to_come_back_and_other_clients_get_503(tmp_path):
    app = create_app(Service(Settings(redis_url=f"unix://{tmp_path}/absent", local=True))).test_client()
    path, accept = f"/v1/games/{'a' * 20}/stream", {"Accept": "text/event-stream"}
    told = app.get(path, headers=accept | {"Cache-Control": "no-cache"})
    assert (told.status_code, told.mimetype) == (200, "text/event-stream")
    assert re.fullmatch(r'retry: 1000\n: \{.*"code":"unavailable".*\}\n\n', told.text)
    assert app.get(path, headers=accept).status_code == 503


def test_a_clean_stop_loses_no_count():
    with Server(think_ms=20) as server:
        Api(server.url).create(seats=[ai("hard"), ai(), HUMAN]).wait_for(lambda game: game["to_move"] == [2])
        server.stop()
        with private_redis(server.data_dir) as redis:
            totals = Service(Settings(redis_url=redis.url)).counters.totals()
    last = [("http_requests", "create_game", "201"), ("work", "think", "done"), ("work", "play", "done")]
    assert [totals.get(series) for series in last] == [1, 1, 1]


def test_work_keeps_its_age_under_a_lease_until_it_is_done(web, operator):
    service, job = Service(Settings(redis_url=web.redis_url)), Job(JobType.LOBBY, "a" * 20)
    service.outbox.add(job, now() - 90_000)
    service.outbox.add(Job(JobType.CLOCK, job.game_id), now() + 900_000)
    assert service.outbox.claim(shard_of(job.game_id))[0] == [job.encode()]
    service.outbox.acquire(job, "me")
    connect(service.settings.redis_url).lpush("treering-broker:think", "a task", "another")
    assert 90 <= metric(operator, "oldest_owed_work_seconds") < 300
    assert (metric(operator, "owed_work"), metric(operator, "queue_depth", queue="think")) == (1, 2)
    service.outbox.release(job, "me")
    assert (metric(operator, "owed_work"), metric(operator, "oldest_owed_work_seconds")) == (0, 0)


def test_the_workers_count_their_work_and_their_calls(api):
    def counts():
        return (
            metric(api, "webhook_calls_total", type="turn.requested", outcome="bad_answer"),
            metric(api, "bot_deliveries_total", type="turn.requested", outcome="played"),
            metric(api, "work_total", job="ask", outcome="done"),
        )

    before, answers = counts(), [(200, {"move": {"type": "place", "cell": [3, 0]}}), (500, None)]
    with Hook(turn_requested=lambda call: answers.pop()) as hook:
        api.create(seats=[hook.register(api).seat(), HUMAN])
        wait_until(lambda: all(new > old for new, old in zip(counts(), before, strict=True)), interval=0.3)


def test_each_request_is_a_json_line_with_its_id_and_no_secret(web, operator):
    game = operator.create()
    given = {"X-Request-Id": "from-the-proxy", "X-Forwarded-For": "192.0.2.9"}
    assert game.get("", 0, headers=given).headers["x-request-id"] == "from-the-proxy"
    made = operator.get(f"/v1/games/{game.tokens[0]}", headers={"X-Request-Id": 'a" b'}, key=game.tokens[1])
    with socket.create_connection(("127.0.0.1", web.port)) as broken:
        broken.sendall(f"GET /?token={game.tokens[0]} acorn HTTP/1.1\r\n\r\n".encode())
        broken.recv(1)

    after_the_greeting = web.log.partition(web.url)[2].splitlines()[1:]
    lines = [json.loads(line) for line in after_the_greeting]
    by_id = {line.get("request_id"): line for line in lines}
    expected = {"operation": "get_game", "game": game.id, "status": 200, "client": "127.0.0.1"}
    assert by_id["from-the-proxy"].items() >= expected.items()
    assert by_id[made.headers["x-request-id"]]["status"] == 404
    assert 'a" b' not in by_id
    assert lines[-1]["logger"] == "gunicorn.error"
    assert not any(secret in web.log for secret in ["acorn", *game.tokens.values()])


def test_on_sigterm_waits_end_at_once_and_a_request_in_progress_finishes(web):
    with Web(web.redis_url) as stopping, ThreadPoolExecutor() as pool:
        api, idle = Api(stopping.url), Api(stopping.url)
        ok(idle.get("/healthz"))
        game, bot = api.create(), Registered(api)
        poll, pull = pool.submit(game.read, after=99, wait=60), pool.submit(bot.turns, 60)
        channels = connect(web.redis_url).pubsub_channels
        wait_until(lambda: channels(f"*{game.id}") and channels(f"*{bot.id}"))
        body = json.dumps({"kind": "photosynthesis", "seats": [HUMAN, HUMAN]}).encode()
        with game.stream() as frames, socket.create_connection(("127.0.0.1", stopping.port)) as slow:
            head = b"Host: localhost\r\nContent-Type: application/json\r\nExpect: 100-continue"
            slow.sendall(b"POST /v1/games HTTP/1.1\r\n%b\r\nContent-Length: %d\r\n\r\n" % (head, len(body)))
            assert b"100 Continue" in slow.recv(4096)
            os.kill(stopping.pid, signal.SIGTERM)

            assert [frame.id for frame in frames] == list(range(1, poll.result()["version"] + 1))
            assert pull.result() == []
            time.sleep(0.4)  # Idle connections have been closed by now, and this one must not be.
            slow.sendall(body)
            assert slow.recv(4096).startswith(b"HTTP/1.1 201")
        wait_until(lambda: not stopping.running)
        assert stopping.exit_status == 0
        assert len(stopping.log.splitlines()) == 2, "a quiet start, and no complaint about stragglers"
