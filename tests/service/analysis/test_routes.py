"""Asking for an analysis, with no workers behind the API unless a test does their work."""

import time

import pytest

from service.root import Service
from service.settings import Settings
from service.storage.analysis_records import analysis_job
from tests.harness.api import Api, Game, ok, refused
from tests.harness.processes import Web
from workers.handlers import handlers_of
from workers.runner import JobRunner

KEYS = ["first-key-that-is-long-enough", "second-key-that-is-long-enough"]
LIMITS = {"analyses_per_caller": 2, "max_analyses": 3, "max_analysis_events": 30, "analysis_ms": 1}


@pytest.fixture(scope="module")
def web(redis_url):
    with Web(redis_url, local=False, api_keys=KEYS, **LIMITS) as web:
        yield web


@pytest.fixture
def site(web, redis_url):
    site = Site(web, Service(Settings(redis_url=redis_url)))
    yield site
    for game in site.games:
        site.work_on(game)
    for key in site.service.outbox._redis.scan_iter("treering:{analyses}:*"):
        site.service.outbox._redis.delete(key)


class Site:
    def __init__(self, web, service):
        self.service, self.games = service, []
        self.stranger = Api(web.url)
        self.first, self.second = (Api(web.url, **{"X-API-Key": key}) for key in KEYS)

    def ended(self, moves=2, **more):
        game = Game(self.stranger, self.first.create(**more).created)
        if moves:
            game.play(moves)
        ok(game.post("/resign", 0))
        self.games.append(game)
        return game

    def work_on(self, game):
        job, service = analysis_job(game.id), self.service
        while service.outbox.has_any([job]):
            service.inject(JobRunner)().run(job, handlers_of(service)[job.type])


def test_it_is_asked_for_once_and_then_read_by_whoever_may_read_the_game(site):
    game = site.ended()
    refused(game.get("/analysis"), 404, "not_found")
    asked = game.post("/analysis", 1)
    pending = {"status": "pending", "progress": 0, "unit": "points", "moves": [], "seats": []}
    assert (ok(asked, 202), asked.headers["location"]) == (pending, f"{game.path}/analysis")
    assert ok(game.get("/analysis", wait=0.05)) == pending

    site.work_on(game)
    ready = ok(game.get("/analysis"))
    made = [(event["seq"], event["seat"], event["move"]) for event in game.events() if "move" in event]
    assert [(move["seq"], move["seat"], move["move"]) for move in ready["moves"]] == made
    assert (ready["status"], ready["progress"], len(ready["seats"])) == ("ready", 1, 2)
    assert ok(game.post("/analysis", "host"), 202) == ready
    assert not site.service.outbox.has_any([analysis_job(game.id)])


def test_it_takes_a_token_or_else_a_key_and_the_right_to_read(site):
    game, private = site.ended(), site.ended(0, visibility="private")
    refused(game.post("/analysis"), 401, "unauthorized")
    refused(game.post("/analysis", private.tokens[0]), 401, "unauthorized")
    ok(game.through(site.second).post("/analysis"), 202)
    refused(private.through(site.second).post("/analysis"), 404, "not_found")
    ok(private.post("/analysis", 0), 202)
    refused(private.get("/analysis"), 404, "not_found")
    ok(private.get("/analysis", 1))


def test_a_running_game_and_a_very_long_one_are_refused(site):
    running = site.first.create()
    refused(running.post("/analysis", 0), 409, "game_not_ended")
    assert "terminée" in refused(running.post("/analysis", 0, text="fr"), 409, "game_not_ended")["detail"]
    long = site.ended(moves=30)
    assert "the limit for an analysis is 30" in refused(long.post("/analysis", 0), 413, "too_large")["detail"]
    refused(long.get("/analysis"), 404, "not_found")


def test_neither_one_caller_nor_all_together_can_queue_without_end(site):
    one, two, three, four = (site.ended(moves=1) for _ in range(4))
    ok(one.post("/analysis", 0), 202)
    ok(two.post("/analysis", 0), 202)
    answer = three.post("/analysis", 0)
    assert "you may have 2" in refused(answer, 429, "rate_limited")["detail"]
    assert answer.headers["retry-after"] == "5"
    refused(three.get("/analysis"), 404, "not_found")
    ok(one.post("/analysis", 1), 202)

    ok(three.through(site.second).post("/analysis"), 202)
    assert "limit of 3" in refused(four.through(site.second).post("/analysis"), 429, "rate_limited")["detail"]
    site.work_on(one)
    time.sleep(1)
    ok(four.post("/analysis", 0), 202)
