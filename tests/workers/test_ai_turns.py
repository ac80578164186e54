"""Built-in opponents on the server."""

import logging
import threading
from datetime import datetime, timedelta

import pytest

from cli.launcher.roles import worker_children
from service.storage.records import Job, JobType
from service.storage.redis.broker import PREFIX, THINK
from service.storage.redis.connection import connect
from tests.harness.api import HUMAN, ai, ok
from workers import ai_turns, thinking


def when(event):
    return datetime.fromisoformat(event["time"])


def test_a_game_of_computer_seats_plays_itself_to_the_end(api):
    game = api.create(seats=[ai("random"), ai("easy"), ai("medium"), ai("hard")])
    assert game.wait_for(lambda document: document["result"])["result"]["reason"] == "last_round"
    turns = [event["seat"] for event in game.events() if event["type"] == "turn_ended"]
    assert [turns.count(seat) for seat in range(4)] == [18] * 4


def test_an_ai_waits_for_the_delay_that_the_creator_asked_for(api):
    game = api.create(seats=[ai(), HUMAN], ai_delay_ms=400)
    game.wait_for(lambda document: document["to_move"] == [1])
    events = game.events()
    assert when(events[-1]) - when(events[0]) >= timedelta(milliseconds=400)


@pytest.mark.parametrize("delay", [0, 200])
def test_an_opponent_gives_a_forgetful_person_a_moment_and_then_catches_them(api, delay):
    def never_call(moves):
        return next(move for move in moves if move["type"] not in ("call", "catch"))

    game = api.create(
        "solstice", [HUMAN, ai("medium")], seed=3, options={"target": 10_000}, ai_delay_ms=delay
    )
    mine = game.read(0)
    while mine["to_move"] != [1] or {"type": "call"} not in mine["you"]["legal_moves"]:
        mine = game.play(1, choose=never_call)
    game.wait_for(lambda document: document["version"] > mine["version"])
    forgot, caught = game.events(after=mine["version"] - 1)[:2]
    assert caught["move"] == {"type": "catch", "target": 0}
    assert when(caught) - when(forgot) >= timedelta(milliseconds=1500 + delay)
    ok(game.post("/abort", "host"))


def first_job(game):
    return Job(JobType.PLAY, game.id, 0, f"d{game.read()['version']}")


def test_a_task_that_is_repeated_changes_nothing(idle):
    api, service = idle
    game = api.create(seats=[ai(), ai()])
    job = first_job(game)
    for _ in range(3):
        service.inject(ai_turns.play)(job)
    assert [event["seat"] for event in game.events() if "move" in event] == [0]


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [
        (lambda *_: 1 / 0, "the AI failed"),
        (lambda *_: threading.Event().wait(1), "overran"),
        (lambda *_: None, "not legal"),
    ],
)
def test_an_ai_that_goes_wrong_is_logged_and_a_legal_move_is_played(
    idle, monkeypatch, caplog, broken, complaint
):
    api, service = idle
    monkeypatch.setattr(ai_turns, "choose", broken)
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 0.5)
    game = api.create(seats=[ai(), HUMAN])
    with caplog.at_level(logging.ERROR):
        service.inject(ai_turns.play)(first_job(game))
    assert complaint in caplog.text
    assert game.read()["to_move"] == [1]


def test_budgets_shrink_once_more_thinking_is_owed_than_there_are_cores():
    assert [thinking.share(1.0, waiting, cores=2).seconds for waiting in (0, 2, 18)] == [1.0, 0.5, 0.1]


def test_the_cores_that_count_are_those_given_to_thinking_however_many_the_machine_has(idle, monkeypatch):
    api, service = idle
    game = service.games.load(api.create().id)
    (think,) = worker_children(["think"], 1, service.settings, {})
    monkeypatch.setattr("os.environ", think._environment)
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    connect(service.settings.redis_url).lpush(PREFIX + THINK, *["a task"] * 9)
    try:
        assert thinking.fair_budget(game, service.settings, service.broker).seconds == 0.1
    finally:
        connect(service.settings.redis_url).delete(PREFIX + THINK)
