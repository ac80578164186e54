"""Deadlines fire by themselves, once."""

from datetime import datetime

from service.storage.redis import keys
from tests.harness.api import HUMAN, at_once, ok
from tests.harness.waiting import wait_until

TIMED = {"type": "human", "move_seconds": 0.3}


def story(game):
    return [event.get("by") or event["type"] for event in game.events() if event["seat"] == 0]


def test_with_no_client_connected_a_deadline_fires_once_and_the_easy_ai_plays(api, store):
    game = api.create(seats=[TIMED, HUMAN])
    deadline = game.created["game"]["seats"][0]["deadline"]
    wait_until(lambda: store.xlen(keys.of_game(game.id).log) > 5)
    game.wait_for(lambda document: document["to_move"] == [1])

    (expired,) = [event for event in game.events() if event["type"] == "clock_expired"]
    assert datetime.fromisoformat(expired["time"]) >= datetime.fromisoformat(deadline)
    assert story(game)[-2:] == ["clock_expired", "timeout"]
    assert [seat["deadline"] for seat in game.read()["seats"]] == [None, None]


def test_the_third_timeout_in_a_row_resigns(api):
    game = api.create(seats=[TIMED, HUMAN])
    del game.tokens[0]
    result = game.play(choose=lambda moves: moves[-1])["result"]
    assert (result["winners"], result["reason"]) == ([1], "timeout")
    assert story(game).count("clock_expired") == 3


def test_a_game_can_resign_a_seat_at_its_first_timeout(api):
    game = api.create(move_seconds=0.1, on_timeout="resign")
    assert game.wait_for(lambda document: document["result"])["result"]["winners"] == [1]
    assert story(game)[-2:] == ["clock_expired", "seat_resigned"]


def test_a_move_that_races_its_deadline_has_one_winner(api):
    def race():
        game = api.create(seats=[{"type": "human", "move_seconds": 0.05}, HUMAN])
        decision = str(game.created["game"]["version"])
        answer = game.move(0, {"type": "place", "cell": [3, 0]}, decision=decision)
        game.wait_for(lambda document: document["to_move"] == [1])
        return answer.status_code, [
            step for step in story(game) if step in ("player", "clock_expired", "timeout")
        ]

    for outcome in at_once(*[race] * 12):
        assert outcome in [(200, ["player"]), (409, ["clock_expired", "timeout"])]


def test_a_move_in_time_cancels_the_deadline(api, store):
    game = api.create(seats=[{"type": "human", "move_seconds": 600}, HUMAN])
    owed = keys.outbox(keys.shard_of(game.id))
    assert f"clock:{game.id}" in str(store.zrange(owed, 0, -1))
    ok(game.move(0, {"type": "place", "cell": [3, 0]}))
    assert game.id not in str(store.zrange(owed, 0, -1))
