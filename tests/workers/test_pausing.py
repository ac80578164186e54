"""A pause stops the clocks, the built-in AIs and the calls to bots."""

import threading

from service.storage.redis import keys
from tests.harness.api import HUMAN, Game, ai, ok, refused
from tests.harness.hooks import Hook, Registered, first_legal_move
from tests.harness.waiting import wait_until

PLACE = {"type": "place", "cell": [3, 0]}


def test_only_the_host_pauses_and_a_paused_game_takes_no_move_and_gives_no_hint(api, client):
    game = api.create()
    host = client.game(game.id, game.tokens["host"])
    refused(game.post("/pause", 0), 403, "forbidden")
    refused(game.post("/resume", "host"), 409, "game_not_paused")
    assert host.pause()["game"]["paused"]
    for answer in (game.move(0, PLACE), game.post("/hints", 0), game.post("/pause", "host")):
        refused(answer, 409, "game_not_running")
    refused(game.post("/resume", 0), 403, "forbidden")
    assert not host.resume()["game"]["paused"]
    ok(game.move(0, PLACE))


def test_a_rated_game_cannot_be_paused(api):
    game = api.create(seats=[ai("random"), ai("easy")], rated=True, ai_delay_ms=60_000)
    refused(game.post("/pause", "host"), 403, "forbidden")


def test_a_pause_leaves_no_job_for_a_clock_or_an_ai_and_resuming_brings_them_back(api, store):
    for job, seat in (("clock", HUMAN), ("play", ai())):
        game = api.create(seats=[seat, HUMAN], move_seconds=600, ai_delay_ms=60_000)
        outbox = keys.outbox(keys.shard_of(game.id))
        ok(game.post("/pause", "host"))
        assert game.id not in str(store.zrange(outbox, 0, -1))
        ok(game.post("/resume", "host"))
        assert f"{job}:{game.id}" in str(store.zrange(outbox, 0, -1))


def test_a_pull_bot_has_no_turn_in_a_pause_and_a_new_one_after_it(api):
    bot = Registered(api)
    game = api.create(seats=[bot.seat(), HUMAN])
    (first,) = bot.turns()
    ok(game.post("/pause", "host"))
    assert bot.turns(wait=0) == []
    ok(game.post("/resume", "host"))
    (second,) = bot.turns()
    assert first["data"]["game"]["you"]["decision"] != second["data"]["game"]["you"]["decision"]


def test_an_answer_that_comes_in_a_pause_is_dropped_and_the_bot_is_asked_again(api):
    paused = threading.Event()
    with Hook(turn_requested=lambda call: paused.wait(60) and first_legal_move(call)) as hook:
        bot = hook.register(api)
        game = api.create(seats=[bot.seat(), HUMAN])
        hook.wait_for("turn.requested")
        ok(game.post("/pause", "host"))
        paused.set()
        assert (bot.deliveries()[0]["outcome"], game.read()["to_move"]) == ("late", [0])
        ok(game.post("/resume", "host"))
        game.wait_for(lambda document: document["to_move"] == [1])


def test_the_lobby_the_past_a_fork_and_an_import_all_show_the_pause(api, client):
    game = api.create(visibility="public", time_bank={"seconds": 600})
    paused = ok(game.post("/pause", "host"))["game"]
    (listed,) = wait_until(
        lambda: [one for one in ok(api.get("/v1/games"))["games"] if one["id"] == game.id and one["paused"]]
    )
    assert (listed["time_bank"], listed["seats"]) == ({"seconds": 600, "increment": 0}, paused["seats"])
    export = game.get("/export").content
    ok(game.post("/resume", "host"))
    assert game.read(at=paused["version"]) == paused
    for made in (client.game(game.id).fork(paused["version"]), client.import_game(export)):
        copy = Game(api, made)
        assert (copy.read()["paused"], copy.read()["seats"]) == (True, paused["seats"])
        ok(copy.post("/resume", "host"))
        ok(copy.move(0, PLACE))
