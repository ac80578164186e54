import pytest

from service.root import Service
from service.settings import Settings
from service.storage.redis import slots
from tests.harness.api import HUMAN, OPEN, ai, at_once, ok, refused
from tests.harness.hooks import Registered


@pytest.fixture
def bot(api):
    return Registered(api, max_games=1)


def seat(api, *seats, **more):
    return api.post("/v1/games", {"kind": "photosynthesis", "seats": seats, **more})


def test_of_many_who_ask_at_once_only_as_many_as_its_limit_seat_it(api, other_api):
    bot = Registered(api, max_games=2)
    answers = at_once(*[lambda one=one: seat(one, bot.seat(), bot.seat()) for one in [api, other_api] * 4])
    assert sorted(answer.status_code for answer in answers) == [201] * 2 + [409] * 6


def test_every_way_to_seat_it_is_refused_until_its_game_ends(api, bot):
    ended = api.create(seats=[bot.seat(), ai()])
    ok(ended.post("/abort", "host"))
    waiting = api.create(seats=[bot.seat(), OPEN], move_seconds=60)
    empty = api.create(seats=[HUMAN, OPEN], move_seconds=60)
    running = api.create(seats=[bot.seat(), ai()])

    def join():
        return waiting.post("/join", json={"invite": waiting.invites[1]})

    for answer in (
        seat(api, bot.seat(), ai()),
        seat(api, bot.seat(), OPEN, move_seconds=60),
        ended.post("/rematch", "host"),
        ended.post("/fork", "host", {"at": 3, "seats": [bot.seat(), ai()]}),
        empty.post("/seats/1", "host", bot.seat()),
        join(),
    ):
        refused(answer, 409, "bot_busy")
    ok(running.post("/abort", "host"))
    assert join().is_success


def test_a_refusal_leaves_the_other_bots_free(api, bot):
    busy = Registered(api, max_games=1)
    bot, busy = sorted([bot, busy], key=lambda one: one.id)
    api.create(seats=[busy.seat(), ai()])
    refused(seat(api, bot.seat(), busy.seat()), 409, "bot_busy")
    ok(seat(api, bot.seat(), ai()), 201)


def test_a_new_limit_counts_the_games_under_way(api):
    bot = Registered(api)
    api.create(seats=[bot.seat(), ai()])
    assert ok(api.request("PATCH", bot.path, bot.token, json={"max_games": 1}))["max_games"] == 1
    refused(seat(api, bot.seat(), ai()), 409, "bot_busy")
    ok(api.request("PATCH", bot.path, bot.token, json={"max_games": None}))
    ok(seat(api, bot.seat(), ai()), 201)


def test_nobody_can_hold_it_for_ever(api, bot):
    for person in (HUMAN, OPEN):
        assert "seat 1 needs" in refused(seat(api, bot.seat(), person), 422, "invalid_request")["detail"]
    game = api.create(seats=[bot.seat(), HUMAN | {"time_bank": {"seconds": 600}}])
    refused(game.post("/pause", "host"), 403, "forbidden")


def test_a_slot_that_a_crash_left_behind_is_freed(server, bot, monkeypatch):
    own = Service(Settings(redis_url=server.redis_url)).game_slots.of(bot.id)
    assert (own.take("a" * 20, 1), own.take("b" * 20, 1)) == (True, False)
    monkeypatch.setattr(slots, "_TO_START_MS", 0)
    assert own.take("b" * 20, 1)
