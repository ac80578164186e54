"""Leaving a waiting game, and freeing a seat of one."""

import secrets

from tests.harness.api import HUMAN, OPEN, ai, at_once, ok, refused
from tests.harness.hooks import Hook, Registered
from tests.harness.waiting import wait_until

CLOCKS = {"move_seconds": 900, "time_bank": {"seconds": 600, "increment": 5}}


def joined(game, seat, name=None):
    game.tokens[seat] = ok(game.post("/join", None, {"invite": game.invites[seat], "name": name}))["token"]


def free(game, seat, who="host"):
    return game.api.request("DELETE", f"{game.path}/seats/{seat}", game.tokens.get(who, who))


def test_leaving_opens_the_seat_with_its_clocks_and_ends_its_token_but_not_its_invite(api):
    game = api.create(seats=[OPEN | CLOCKS, OPEN])
    joined(game, 0, "Rowan")
    answer = ok(game.post("/leave", 0))
    assert [(event["type"], event["seat"]) for event in answer["events"]] == [("seat_vacated", 0)]
    assert (answer["game"]["seats"], answer["game"]["you"]) == (game.created["game"]["seats"], None)
    refused(game.get("", 0), 401, "unauthorized")
    joined(game, 0, "Hazel")
    assert game.read(0)["seats"][0].items() >= CLOCKS.items()
    assert [event["text"] for event in game.events(text="en")[1:]] == [
        "Rowan joins the game.",
        "Rowan leaves the table.",
        "Hazel joins the game.",
    ]


def test_a_retried_leave_gets_its_answer_although_the_token_has_ended(api):
    game, key = api.create(seats=[HUMAN, OPEN], visibility="private"), secrets.token_hex(16)
    first = ok(game.post("/leave", 0, key=key))
    assert ok(game.post("/leave", 0, key=key)) == first
    refused(game.post("/leave", 0, key="another"), 404, "not_found")
    refused(game.post("/leave", "trs_stranger", key=key), 404, "not_found")


def test_only_a_seat_leaves_only_the_host_frees_and_neither_once_the_game_has_started(api):
    game = api.create(seats=[HUMAN, OPEN])
    refused(game.post("/leave"), 401, "unauthorized")
    for who in ("host", game.invites[1]):
        refused(game.post("/leave", who), 403, "forbidden")
    refused(free(game, 1, who=0), 403, "forbidden")
    refused(free(game, 2), 404, "not_found")
    joined(game, 1)
    assert "a commencé" in refused(game.post("/leave", 1, text="fr"), 409, "game_not_waiting")["detail"]
    refused(free(game, 1), 409, "game_not_waiting")
    assert game.read(1)["you"]["seat"] == 1


def test_freeing_a_seat_ends_its_token_and_its_invite_and_gives_a_new_one(api, client):
    game = api.create(seats=[OPEN, ai(), OPEN])
    joined(game, 0)
    old, host = game.invites[0], client.game(game.id, game.tokens["host"])
    for seat in (0, 1, 2):
        game.invites[seat] = host.free_seat(seat)["invite"]
    refused(game.get("", 0), 401, "unauthorized")
    refused(game.post("/join", None, {"invite": old}), 403, "forbidden")
    for seat in (0, 1, 2):
        joined(game, seat)
    copy = client.import_game(host.export())["game"]
    assert (copy["status"], copy["verified"]) == ("running", True)


def test_an_ended_token_loses_its_stream_and_its_subscription_in_every_process(api, other_api, client):
    game = api.create(seats=[HUMAN, HUMAN, OPEN])
    with Hook() as hook, game.through(other_api).stream(0) as far, game.stream(1) as near:
        ok(game.post("/subscriptions", 0, {"url": hook.url}), 201)
        hook.wait_for("game.events")
        assert next(far).id == next(near).id == 1
        client.game(game.id, game.tokens[0]).leave()
        ok(free(game, 1))
        assert [frame.id for frame in far if frame.id] == []
        assert [frame.id for frame in near if frame.id] in ([], [2])
        ok(game.post("/subscriptions", "host", {"url": hook.url, "after": 2}), 201)
        calls = hook.wait_for("game.events", 2)
    assert [[event["seq"] for event in call.data["events"]] for call in calls] == [[1], [3]]


def test_a_bot_that_gives_up_one_of_two_seats_stops_seeing_that_seat(api):
    bot = Registered(api)
    game = api.create("solstice", [bot.seat(), OPEN, OPEN])
    with game.stream(bot.token) as frames:
        ok(game.post("/seats/1", "host", bot.seat()))
        wait_until(lambda: next(frames).id == 2)
        ok(game.post("/leave", bot.token, seat=0))
        assert [frame.id for frame in frames if frame.id] == []
    assert game.read(bot.token)["you"]["seat"] == 1


def test_of_a_leave_and_the_last_join_at_the_same_moment_one_wins(api, other_api):
    for _ in range(15):
        game = api.create(seats=[HUMAN, OPEN])
        left, came = at_once(
            lambda game=game: game.post("/leave", 0),
            lambda game=game: game.through(other_api).post("/join", None, {"invite": game.invites[1]}),
        )
        document = game.read(ok(came)["token"])
        outcome = (
            left.status_code,
            document["status"],
            document["seats"][0]["type"],
            game.get("", 0).status_code,
        )
        assert outcome in [(200, "waiting", "open", 401), (409, "running", "human", 200)]
