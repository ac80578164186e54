"""A bank does not pay for an outage, or for a call's wait in a queue. The workers' jobs are run by hand."""

import time
from datetime import datetime

import pytest
from redis import Redis

from cli.launcher.private_redis import private_redis
from service.clock import now
from service.games import new_game
from service.games.creation import create
from service.jobs.schedule import pending_jobs
from service.root import Service
from service.settings import Settings
from service.storage.records import JobType
from service.storage.redis import heartbeat, keys
from tests.harness.api import HUMAN, Api, Game, ok
from tests.harness.hooks import Hook, Registered
from tests.harness.processes import Web
from treering.table.seats import TimeBank
from treering.table.times import milliseconds_of
from workers import clocks
from workers.bot_turns import BotTurns

PLACE = {"type": "place", "cell": [3, 0]}
MINUTE = {"seconds": 60}


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    """A web process and a service, on a Redis whose heartbeats a test may rewrite."""
    with private_redis(tmp_path_factory.mktemp("redis")) as redis, Web(redis.url) as web:
        yield Api(web.url), Service(Settings(redis_url=redis.url, local=True)), Redis.from_url(redis.url)


def begun_earlier(parts, monkeypatch, ms, seconds=60):
    """Return a game with banks whose first turn began `ms` ago, and that time."""
    api, service, _ = parts
    start = now() - ms
    body = {"kind": "photosynthesis", "seats": [HUMAN, HUMAN], "time_bank": TimeBank(seconds)}
    body |= {"rated": False, "first_seat": 0, "ai_delay_ms": 0, "visibility": "unlisted", "tags": ()}
    monkeypatch.setattr(new_game, "now", lambda: start)
    game, tokens = create(service.games, lambda: new_game.draft_of(body, service.bots))
    seats = {role.seat: token for role, token in tokens.items()}
    created = {"game": {"id": game.id}, "host_token": seats.pop(None), "seat_tokens": seats, "invites": {}}
    return Game(api, created), start


def web_was_down(parts, began, ended):
    beats = {"earlier_since": 1, "earlier_last": began, "since": ended, "last": now() + 600_000}
    parts[2].hset(keys.HEARTBEATS, mapping={f"web:{name}": at for name, at in beats.items()})


def job_of(service, game, job_type):
    return next(
        job for job in pending_jobs(game.id, service.games.load(game.id).table) if job.type is job_type
    )


def refunds(game):
    return [
        (event["data"]["reason"], event["data"]["ms"]) for event in game.events() if "ms" in event["data"]
    ]


def ms_of(text):
    return milliseconds_of(datetime.fromisoformat(text))


@pytest.mark.parametrize("route", ["/moves", "/pause"])
def test_the_end_of_a_decision_gives_back_an_outage_and_no_more(parts, monkeypatch, route):
    game, start = begun_earlier(parts, monkeypatch, 30_000)
    web_was_down(parts, start + 5000, start + 25_000)
    answer = ok(game.move(0, PLACE, expected_version=3) if route == "/moves" else game.post(route, "host"))
    taken = ms_of(answer["events"][0]["time"]) - start
    assert refunds(game) == [("outage", 20_000)]
    assert answer["game"]["seats"][0]["time_left"] == (60_000 - taken + 20_000) / 1000


def test_a_bank_that_ran_out_in_an_outage_goes_on_from_where_it_stopped(parts, monkeypatch):
    service = parts[1]
    game, start = begun_earlier(parts, monkeypatch, 100_000)
    web_was_down(parts, start + 5000, start + 95_000)
    service.inject(clocks.fire)(job_of(service, game, JobType.CLOCK))
    assert ms_of(game.read()["seats"][0]["deadline"]) == start + 150_000


def test_a_bank_that_a_short_outage_does_not_excuse_still_resigns_its_seat(parts, monkeypatch):
    service = parts[1]
    game, start = begun_earlier(parts, monkeypatch, 100_000)
    web_was_down(parts, start + 5000, start + 8000)
    for _ in range(2):
        service.inject(clocks.fire)(job_of(service, game, JobType.CLOCK))
    assert (refunds(game), game.read()["result"]["winners"]) == ([("outage", 3000)], [1])


def test_a_bot_pays_for_its_thinking_and_not_for_the_wait_before_its_call(parts):
    api, service, _ = parts
    with Hook() as hook:
        game = api.create(seats=[hook.register(api).seat(None), HUMAN], time_bank=MINUTE)
        time.sleep(0.3)
        service.inject(BotTurns)().ask(job_of(service, game, JobType.ASK))
    (call,) = hook.of_type("turn.requested")
    assert call.data["game"]["seats"][0]["bank_deadline"] == call.data["deadline"]
    assert_paid_only_since_told(game, call.data)


def test_a_pull_bot_does_not_pay_for_the_wait_before_its_turn_is_listed(parts):
    api, service, _ = parts
    bot = Registered(api)
    game = api.create(seats=[bot.seat(None), HUMAN], time_bank=MINUTE)
    time.sleep(0.3)
    service.inject(BotTurns)().ask(job_of(service, game, JobType.ASK))
    (call,) = bot.turns()
    ok(game.move(bot.token, PLACE))
    assert_paid_only_since_told(game, call["data"])


def assert_paid_only_since_told(game, turn):
    ((reason, ms),) = refunds(game)
    left_ms = ms_of(turn["deadline"]) - ms_of(game.events()[-1]["time"])
    assert ms >= 300
    # No worker beats here, so a machine that takes over two seconds sees an outage.
    assert reason == "outage" or game.read()["seats"][0]["time_left"] == left_ms / 1000


@pytest.mark.parametrize(
    ("beats", "down"),
    [
        ({"web": [(0, 100)]}, 0),
        ({"web": [(0, 20), (50, 100)]}, 30),
        ({"web": [(0, 5), (30, 100)]}, 20),
        ({"web": [(0, 20), (30, 40), (50, 100)]}, 40),
        ({"web": [(50, 100)]}, 40),
        ({"web": [(0, 70)]}, 30),
        ({"web": [(0, 20), (50, 100)], "calls": [(0, 40), (60, 90)]}, 50),
    ],
)
def test_downtime_between_10_and_100_seconds_follows_from_the_beats(parts, monkeypatch, beats, down):
    _, service, redis = parts
    monkeypatch.setattr(keys, "HEARTBEATS", "test:heartbeats")
    redis.delete(keys.HEARTBEATS)
    zero = now()
    for role, stretches in beats.items():
        for second in (second for first, last in stretches for second in range(first, last + 1)):
            monkeypatch.setattr(heartbeat, "now", lambda second=second: zero + second * 1000)
            service.heartbeat.beat(role)
    assert service.heartbeat.downtime(zero + 10_000, zero + 100_000, *beats) == down * 1000
