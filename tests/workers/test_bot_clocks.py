"""A bot's time runs from its call. These tests do each job by hand, and set the time."""

import time
from datetime import datetime
from types import SimpleNamespace

import pytest

from service.clock import now
from service.jobs.schedule import pending_jobs
from service.storage.errors import StorageError
from service.storage.records import JobType
from service.storage.redis import keys
from service.storage.redis.connection import connect
from tests.harness.api import HUMAN, Game, ok
from tests.harness.hooks import Hook, Registered, first_legal_move
from tests.workers.test_bot_turns import forgetful_game
from workers.handlers import handlers_of
from workers.runner import JobRunner


class Stage:
    """A server whose time stands still, and whose roles have always been up unless they are `down`."""

    def __init__(self, api, service, monkeypatch):
        self.api, self.service, self.down, self.up_since = api, service, set(), 1
        self._ms = now()
        monkeypatch.setattr(
            "service.clock.time",
            SimpleNamespace(time_ns=lambda: self._ms * 10**6, time=lambda: self._ms / 1000),
        )
        monkeypatch.setattr(
            service.heartbeat, "up_since", lambda *roles: None if self.down & set(roles) else self.up_since
        )

    def start(self, bot):
        """A game whose first seat is this bot's, with a minute a move."""
        return self.api.create(seats=[bot.seat(move_seconds=60), HUMAN], on_timeout="resign")

    def wait(self, seconds):
        self._ms = max(self._ms, round(time.time() * 1000)) + round(seconds * 1000)

    def do(self, job_type, game):
        jobs = pending_jobs(game.id, self.service.games.load(game.id).table)
        (job,) = (job for job in jobs if job.type is job_type)
        # A lease that was left behind lapses in Redis's own time, which has not moved.
        connect(self.service.settings.redis_url).delete(
            keys.lease_holder(keys.shard_of(game.id), job.encode())
        )
        self.service.inject(JobRunner)().run(job, handlers_of(self.service)[job_type])

    def clock_events(self, game):
        """Give the clock its chance to fire, and return all that it has logged."""
        self.do(JobType.CLOCK, game)
        return [event["type"] for event in game.events() if event["type"].startswith("clock")]

    def seconds_left(self, turn):
        return round(datetime.fromisoformat(turn["deadline"]).timestamp() - self._ms / 1000, 3)


@pytest.fixture
def stage(idle, monkeypatch):
    return Stage(*idle, monkeypatch)


@pytest.fixture
def hook():
    with Hook() as hook:
        yield hook


def test_a_turn_that_waited_past_its_deadline_gets_its_whole_time_and_adds_no_event(stage, hook):
    game = stage.start(hook.register(stage.api))
    stage.wait(100)
    assert stage.clock_events(game) == []

    stage.do(JobType.ASK, game)
    (call,) = hook.of_type("turn.requested")
    assert stage.seconds_left(call.data) == 60
    assert call.data["game"]["seats"][0]["deadline"] == call.data["deadline"]
    added = game.events(after=game.created["game"]["version"])
    assert [event["type"] for event in added] == ["tree_placed", "turn_started"]
    assert not connect(stage.service.settings.redis_url).exists(keys.of_game(game.id).extensions)


@pytest.mark.parametrize("answer", [(202, None), (200, b"junk"), None], ids=["defers", "errs", "pulls"])
def test_a_turn_that_is_left_open_runs_out_when_its_time_from_the_call_has(stage, hook, answer):
    hook.answers["turn_requested"] = lambda call: answer
    bot = hook.register(stage.api) if answer else Registered(stage.api)
    game = stage.start(bot)
    stage.wait(100)
    assert stage.clock_events(game) == []
    stage.do(JobType.ASK, game)
    if answer is None:
        assert [stage.seconds_left(turn["data"]) for turn in bot.turns(wait=0)] == [60]

    stage.wait(59.999)
    assert stage.clock_events(game) == []
    stage.wait(0.001)
    assert stage.clock_events(game) == ["clock_expired"]


def test_a_bot_that_keeps_failing_gains_no_time_by_it(stage, hook):
    hook.answers["turn_requested"] = lambda call: (stage.wait(25), (503, None))[1]
    game = stage.start(hook.register(stage.api))
    stage.wait(100)
    stage.do(JobType.ASK, game)
    stage.do(JobType.ASK, game)
    assert len(hook.of_type("turn.requested")) == 3
    assert stage.clock_events(game) == ["clock_expired"]


def test_a_new_url_gains_a_bot_no_time(stage, hook):
    hook.answers["turn_requested"] = lambda call: (202, None)
    bot = hook.register(stage.api)
    game = stage.start(bot)
    stage.wait(100)
    stage.do(JobType.ASK, game)
    stage.wait(45)
    ok(stage.api.request("PATCH", bot.path, bot.token, json={"url": f"{hook.url}/moved"}))
    stage.do(JobType.ASK, game)
    assert [stage.seconds_left(call.data) for call in hook.of_type("turn.requested")] == [15, 15]


def test_an_answer_that_could_not_be_stored_is_asked_for_again_with_the_whole_time(stage, hook, monkeypatch):
    def unavailable(*_):
        raise StorageError("Redis is down")

    game = stage.start(hook.register(stage.api))
    with monkeypatch.context() as outage:
        outage.setattr(stage.service.logs, "append", unavailable)
        stage.do(JobType.ASK, game)
    stage.wait(100)
    stage.up_since = now()
    assert stage.clock_events(game) == ["clock_restarted"]
    stage.wait(100)  # The old lease outlasts the restarted clock too.
    assert stage.clock_events(game) == ["clock_restarted"]

    stage.do(JobType.ASK, game)
    assert stage.seconds_left(hook.calls[-1].data) == 60
    assert game.read()["to_move"] == [1]


def test_a_call_that_breaks_the_worker_does_not_stop_the_clock(stage, hook, monkeypatch):
    game = stage.start(hook.register(stage.api))
    monkeypatch.setattr(stage.service.sender, "send", lambda *_: 1 / 0)
    stage.do(JobType.ASK, game)
    stage.wait(60)
    assert stage.clock_events(game) == ["clock_expired"]


def test_a_move_that_leaves_the_clock_running_keeps_what_was_added_and_gains_only_its_own_wait(stage, hook):
    def catch_slowly(call):
        if (catch := {"type": "catch", "target": 0}) not in call.legal_moves:
            return first_legal_move(call)
        stage.wait(20)
        return 200, {"move": catch}

    played = forgetful_game(stage.api)
    request = {"at": played.read()["version"], "seats": [HUMAN, hook.register(stage.api).seat()]}
    ok(played.post("/abort", "host"))
    game = Game(stage.api, ok(played.post("/fork", json=request), 201))
    hook.answers["turn_requested"] = catch_slowly
    for _ in range(2):
        stage.wait(100)
        assert stage.clock_events(game) == []
        stage.do(JobType.ASK, game)
    assert stage.seconds_left(hook.calls[-1].data) == 40


def test_the_clock_does_not_wait_for_a_worker_that_will_never_store_a_deadline(stage, hook):
    game = stage.start(hook.register(stage.api))
    stage.down = {"timed_calls"}
    stage.wait(60)
    assert stage.clock_events(game) == ["clock_expired"]
