"""The lobby, seats, undo, resigning, abort, delete and rematch."""

import secrets

import pytest

from service.storage.redis import keys
from tests.harness.api import HUMAN, OPEN, Game, ai, at_once, ok, refused
from tests.harness.hooks import Hook, Registered
from tests.harness.waiting import wait_until

BUY = {"type": "buy", "piece": "seed"}


def lobby(api, **query):
    page = ok(api.get("/v1/games", **query))
    rest = lobby(api, **query | {"cursor": page["next"]}) if page["more"] else []
    return [game["id"] for game in page["games"]] + rest


def test_the_lobby_lists_public_games_by_kind_and_status_in_stable_pages(api):
    hidden = api.create("solstice", [HUMAN, OPEN])
    games = [api.create("solstice", [HUMAN, OPEN], visibility="public") for _ in range(5)]
    newest_first = [game.id for game in reversed(games)]
    wait_until(lambda: lobby(api, kind="solstice", status="waiting", limit=2)[:5] == newest_first)
    assert hidden.id not in lobby(api)
    assert not set(newest_first) & set(lobby(api, kind="photosynthesis"))

    cursor = ok(api.get("/v1/games", kind="solstice", status="waiting", limit=2))["next"]
    newcomer = api.create("solstice", [HUMAN, OPEN], visibility="public")
    ok(games[4].post("/join"))
    wait_until(lambda: games[4].id in lobby(api, status="running") and newcomer.id in lobby(api))
    assert lobby(api, kind="solstice", status="waiting", cursor=cursor)[:3] == newest_first[2:]
    assert games[4].id not in lobby(api, status="waiting")
    refused(api.get("/v1/games", cursor="junk"), 422, "invalid_request")


def test_joining_needs_the_seats_invite_and_starts_the_game(api):
    game = api.create(seats=[OPEN, OPEN], visibility="unlisted")
    refused(game.post("/join"), 403, "forbidden")
    refused(game.post("/join", "host"), 403, "forbidden")
    refused(game.post("/join", json={"invite": "tri_wrong"}), 403, "forbidden")

    request, key = {"invite": game.invites[1], "name": "South"}, secrets.token_hex(16)
    joined = ok(game.post("/join", json=request, key=key))
    assert (joined["seat"], joined["game"]["status"]) == (1, "waiting")
    assert ok(game.post("/join", json=request, key=key)) == joined
    refused(game.post("/join", json=request), 409, "seat_taken")
    refused(game.move(joined["token"], BUY), 409, "game_not_running")
    refused(game.move(game.invites[1], BUY), 403, "forbidden")

    assert ok(game.post("/join", json={"invite": game.invites[0]}))["game"]["status"] == "running"
    seat = game.read(joined["token"])["seats"][1]
    assert (seat["type"], seat["name"], seat["host_issued"]) == ("human", "South", False)


def test_of_those_who_reach_for_the_last_seat_one_gets_it(api, other_api):
    game = api.create(seats=[HUMAN, OPEN], visibility="public")
    answers = at_once(*[lambda g=g: g.post("/join") for g in [game, game.through(other_api)] * 4])
    assert sorted(answer.json().get("code", "") for answer in answers) == [""] + ["seat_taken"] * 7


def test_the_host_fills_an_open_seat_with_a_computer(api):
    game = api.create(seats=[OPEN, HUMAN])
    refused(game.post("/seats/0", 1, ai()), 403, "forbidden")
    refused(game.post("/seats/0", "host", HUMAN), 422, "invalid_request")
    refused(game.post("/seats/1", "host", ai()), 409, "seat_taken")
    refused(game.post("/seats/2", "host", ai()), 404, "not_found")
    ok(game.post("/seats/0", "host", ai()))
    game.wait_for(lambda document: document["to_move"] == [1])


def test_the_host_replaces_a_token_that_it_was_handed_and_no_other(api):
    game = api.create(seats=[HUMAN, OPEN], visibility="public")
    ok(game.post("/join"))
    refused(game.post("/seats/1/token", "host"), 403, "forbidden")
    with game.stream(0, after=game.read()["version"], include="game") as frames:
        next(frames)
        token = ok(game.post("/seats/0/token", "host"))["token"]
        assert [frame for frame in frames if frame.event != "comment"] == []
    refused(game.get("", 0), 401, "unauthorized")
    assert game.read(token)["you"]["legal_moves"]


def test_undo_appends_an_event_can_be_repeated_and_leaves_the_past_alone(api):
    game = api.create()
    game.play(4, choose=lambda moves: moves[0])
    refused(game.post("/undo", 0), 409, "undo_not_allowed")
    before = game.read(0)
    bought = ok(game.move(0, BUY))
    ok(game.move(0, {"type": "end_turn"}))
    refused(game.post("/undo", 1), 409, "undo_not_allowed")

    assert ok(game.post("/undo", 0))["game"]["state"] == bought["game"]["state"]
    undone = ok(game.post("/undo", 0))
    assert undone["events"][0]["data"] == {"events": [event["seq"] for event in bought["events"]]}
    assert (undone["game"]["state"], undone["game"]["to_move"]) == (before["state"], [0])
    assert game.read(0, at=bought["game"]["version"]) == bought["game"]
    refused(game.move(0, BUY, decision=before["you"]["decision"]), 409, "stale_decision")


def test_undo_is_refused_across_a_draw_and_under_a_clock(api):
    cards = api.create("solstice", seed=1)
    seat = cards.read()["to_move"][0]
    ok(cards.move(seat, {"type": "draw"}))
    refused(cards.post("/undo", seat), 409, "undo_not_allowed")
    timed = api.create(move_seconds=600)
    timed.play(1)
    assert "clocks" in refused(timed.post("/undo", 0), 409, "undo_not_allowed")["detail"]


def test_resigning_hands_the_win_to_the_other_seat_or_the_seat_to_an_ai(api):
    result = ok(api.create().post("/resign", 0))["game"]["result"]
    assert (result["winners"], result["ranks"], result["reason"]) == ([1], [2, 1], "resignation")

    game = api.create(seats=[HUMAN] * 3)
    ok(game.post("/resign", 0))
    game.wait_for(lambda document: document["to_move"] == [1])
    assert [(event["seat"], event["by"]) for event in game.events() if "by" in event] == [(0, "takeover")]


def test_a_game_whose_log_no_longer_loads_can_be_aborted_and_deleted_and_harms_no_other(api, store):
    broken, healthy = api.create(), api.create(seats=[ai(), HUMAN])
    seq = broken.read()["version"] + 1
    store.xadd(keys.of_game(broken.id).log, {"format": 1, "time": 1, "event": '{"type": "?"}'}, id=f"{seq}-0")
    refused(broken.get(), 422, "invalid_log")
    refused(broken.post("/abort", 0), 403, "forbidden")
    refused(broken.delete(), 409, "game_not_running")

    (aborted,) = ok(broken.post("/abort", "host", key="k"))["events"]
    assert ok(broken.post("/abort", "host", key="k"))["events"] == [aborted]
    refused(broken.post("/abort", "host"), 409, "game_not_running")
    assert (aborted["type"], aborted["seq"]) == ("game_aborted", seq + 1)
    ok(broken.delete(), 204)
    healthy.wait_for(lambda document: document["to_move"] == [1])


def test_deleting_a_game_leaves_nothing_behind(api, store):
    request = {"kind": "solstice", "seats": [HUMAN, HUMAN], "visibility": "public", "move_seconds": 600}
    game = Game(api, ok(api.post("/v1/games", request, key=secrets.token_hex(16)), 201))
    receipt = store.hget(keys.of_game(game.id).head, "receipt")
    with Hook() as hook:
        ok(game.post("/subscriptions", 0, {"url": hook.url}), 201)
        ok(game.post("/hints", game.play(50)["to_move"][0]), 202)
        refused(game.delete(), 409, "game_not_running")
        ok(game.post("/abort", "host", key="k"))
    wait_until(lambda: game.id in lobby(api))
    refused(game.delete(0), 403, "forbidden")
    ok(game.delete(), 204)

    refused(game.get("", "host"), 404, "not_found")
    assert game.id not in lobby(api)
    assert not store.exists(receipt)
    owed = keys.outbox(keys.shard_of(game.id))
    wait_until(lambda: not store.keys(f"*{game.id}*") and game.id not in str(store.zrange(owed, 0, -1)))


def test_all_who_ask_for_a_rematch_at_once_get_one_game_with_everyone_in_it(api, other_api):
    game = api.create(seats=[HUMAN, OPEN, HUMAN], options={"revolutions": 4}, visibility="private")
    game.tokens[1] = ok(game.post("/join", json={"invite": game.invites[1], "name": "Late"}))["token"]
    refused(game.post("/rematch", 0), 409, "game_not_running")
    ok(game.post("/abort", "host"))
    ended = game.get("", 0)

    copies = [game, game.through(other_api)]
    asks = [lambda g=g, who=who: g.post("/rematch", who) for g in copies for who in (0, 1, 2, "host")]
    (rematch,) = {ok(answer)["game"]["id"] for answer in at_once(*asks)}
    for seat in range(3):
        new = ok(api.get(f"/v1/games/{rematch}", game.tokens[seat]))
        assert (new["you"]["seat"], new["to_move"], new["origin"]["game"]) == (seat, [1], game.id)
    assert (new["seats"], new["options"]) == (ended.json()["seats"], ended.json()["options"])

    latest = game.get("", 0)
    assert (latest.json()["rematch"], latest.json()["version"]) == (rematch, ended.json()["version"])
    assert latest.headers["etag"] != ended.headers["etag"]


def test_a_rematch_that_is_refused_is_not_made(api):
    bot = Registered(api)
    game = api.create(seats=[bot.seat(), bot.seat()])
    ok(game.post("/abort", "host"))
    refused(game.post("/rematch", bot.token), 422, "invalid_request")
    ok(api.request("PATCH", bot.path, bot.token, json={"kinds": ["solstice"]}))
    assert "seat 0" in refused(game.post("/rematch", "host"), 403, "forbidden")["detail"]
    ok(api.request("DELETE", bot.path, bot.token), 204)
    refused(game.post("/rematch", "host"), 403, "forbidden")
    assert game.read()["rematch"] is None


@pytest.mark.parametrize("public", [False, True])
def test_an_owner_can_end_a_run_of_rematches_against_a_bot(api, public):
    bot = Registered(api, public=public)
    game = api.create(seats=[HUMAN, bot.seat()])
    ok(game.post("/abort", "host"))
    again = Game(api, game.created | ok(game.post("/rematch", "host")))
    ok(again.post("/abort", "host"))
    if public:
        ok(api.request("PATCH", bot.path, bot.token, json={"public": False}))
    else:
        bot.invite = ok(api.post(f"{bot.path}/invite", token=bot.token))["invite"]
    assert "current invite" in refused(again.post("/rematch", "host"), 403, "forbidden")["detail"]

    invited = api.create(seats=[HUMAN, bot.seat()])
    ok(invited.post("/abort", "host"))
    ok(invited.post("/rematch", "host"))


def test_a_rematch_that_was_deleted_is_said_to_be(api):
    game = api.create()
    ok(game.post("/abort", "host"))
    rematch = Game(api, game.created | ok(game.post("/rematch", "host")))
    ok(rematch.post("/abort", "host"))
    ok(rematch.delete(), 204)
    assert "rematch" in refused(game.post("/rematch", "host"), 404, "not_found")["detail"]
