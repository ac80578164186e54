"""Registering, managing and pulling."""

import secrets

import pytest

from service.clock import now
from service.storage.records import JobType
from service.storage.redis import keys
from service.storage.redis.bots import DELIVERIES_KEPT
from tests.harness.api import HUMAN, OPEN, ai, at_once, ok, refused
from tests.harness.hooks import Hook, Registered
from tests.harness.waiting import wait_until


def new_game(api, seat, kind="photosynthesis"):
    return api.post("/v1/games", {"kind": kind, "seats": [seat, HUMAN]})


def pointer(response):
    return refused(response, 422, "invalid_request")["errors"][0]["pointer"]


def test_a_url_must_answer_a_ping(api):
    with Hook(ping=lambda call: (404, None)) as hook:
        answer = api.post("/v1/bots", {"name": "b", "kinds": ["solstice"], "url": hook.url})
    assert pointer(answer) == "/url"
    assert "status 404" in answer.json()["detail"]


@pytest.mark.parametrize(
    ("change", "where"),
    [
        ({"url": "ftp://127.0.0.1/"}, "/url"),
        ({"url": "http://127.0.0.1:99999/"}, "/url"),
        ({"url": "http://[::1/"}, "/url"),
        ({"kinds": ["chess"]}, "/kinds/0"),
        ({"kinds": []}, "/kinds"),
        ({"secret": "short"}, "/secret"),
        ({"name": ""}, "/name"),
    ],
)
def test_a_bad_registration_names_its_field(api, change, where):
    assert pointer(api.post("/v1/bots", {"name": "b", "kinds": ["solstice"]} | change)) == where


def test_registering_twice_with_one_key_makes_one_bot(api, other_api):
    request, key = {"name": "b", "kinds": ["solstice"]}, secrets.token_hex(16)
    answers = at_once(
        *[lambda via=via: via.post("/v1/bots", request, key=key) for via in (api, other_api) * 3]
    )
    assert len({answer.text for answer in answers}) == 1
    bot = ok(answers[0], 201)
    assert ok(api.get(f"/v1/bots/{bot['id']}", bot["token"]))["name"] == "b"
    refused(api.post("/v1/bots", request | {"name": "c"}, key=key), 422, "idempotency_key_reused")


def test_seating_a_bot_needs_its_current_invite_and_the_invite_is_in_no_log(api):
    bot = Registered(api, kinds=["photosynthesis"])
    assert pointer(new_game(api, bot.seat(invite=None))) == "/seats/0/invite"
    assert pointer(new_game(api, bot.seat(bot="nobody"))) == "/seats/0/bot"
    assert pointer(new_game(api, bot.seat(), "solstice")) == "/seats/0/bot"
    game = api.create(seats=[bot.seat(), HUMAN])
    assert bot.invite not in game.get("/events").text + game.get().text
    refused(api.get(bot.path, bot.invite), 401, "unauthorized")

    key = secrets.token_hex(16)
    invite = ok(api.post(f"{bot.path}/invite", token=bot.token, key=key))["invite"]
    assert ok(api.post(f"{bot.path}/invite", token=bot.token, key=key))["invite"] == invite
    assert pointer(new_game(api, bot.seat())) == "/seats/0/invite"
    ok(new_game(api, bot.seat(invite=invite)), 201)


def test_a_public_bot_needs_no_invite_and_has_five_seconds(api):
    bot = Registered(api, public=True)
    seat = api.create(seats=[HUMAN, {"type": "bot", "bot": bot.id}]).read()["seats"][1]
    assert (seat["name"], seat["move_seconds"]) == ("Test bot", 5)


def test_an_owner_changes_a_bot_replaces_its_secret_and_deletes_it(api):
    bot, stranger = Registered(api), Registered(api)
    refused(api.request("PATCH", bot.path, stranger.token, json={"name": "x"}), 401, "unauthorized")
    with Hook() as hook:
        hook.secret = ok(api.post(f"{bot.path}/secret", token=bot.token))["secret"]
        changed = ok(api.request("PATCH", bot.path, bot.token, json={"name": "木", "url": hook.url}))
    assert hook.secret != bot.answer["secret"]
    assert [(call.type, call.signed) for call in hook.calls] == [("ping", True)]
    assert ok(api.get(bot.path, bot.token)) == changed
    assert (changed["name"], changed["url"]) == ("木", hook.url)
    assert not {"secret", "token", "invite"} & set(changed)

    game = api.create(seats=[HUMAN, bot.seat()])
    ok(api.request("DELETE", bot.path, bot.token), 204)
    refused(api.get(bot.path, bot.token), 404, "not_found")
    refused(game.get("", bot.token), 401, "unauthorized")


def test_a_pull_bot_waits_for_a_turn_and_is_shown_it_until_it_moves(api, other_api):
    bot = Registered(api)
    game = other_api.create(seats=[HUMAN, bot.seat()], visibility="private")
    assert bot.turns(wait=0) == []
    first = game.read(0)["you"]["legal_moves"][0]
    (turn,), _ = at_once(bot.turns, lambda: game.move(0, first))

    assert turn["type"] == "turn.requested"
    assert turn["data"]["game"] == game.read(bot.token)
    assert bot.turns(wait=0)[0]["data"] == turn["data"]
    ok(game.move(bot.token, turn["data"]["game"]["you"]["legal_moves"][0]))
    assert bot.turns(wait=0) == []


def test_a_pull_bot_that_gets_a_url_is_called_for_the_turn_that_it_owes(api):
    bot = Registered(api)
    game = api.create(seats=[bot.seat(600), HUMAN])
    assert bot.turns()
    with Hook() as hook:
        ok(api.request("PATCH", bot.path, bot.token, json={"url": hook.url}))
        game.wait_for(lambda document: document["to_move"] == [1])
    assert [event["by"] for event in game.events() if "move" in event] == ["player"]


@pytest.mark.parametrize("pulls", [True, False], ids=["to pulling", "to another URL"])
@pytest.mark.parametrize(("answer", "calls"), [((202, None), 1), ((200, {}), 3)], ids=["deferred", "refused"])
def test_a_turn_that_is_left_unanswered_follows_the_bot(api, answer, calls, pulls):
    with Hook(turn_requested=lambda call: answer) as old, Hook() as new:
        bot = old.register(api)
        game = api.create(seats=[bot.seat(600), HUMAN])
        bot.deliveries(count=calls)
        ok(api.request("PATCH", bot.path, bot.token, json={"url": None if pulls else new.url}))
        turn = bot.turns()[0] if pulls else new.wait_for("turn.requested")[0].body
    assert turn["data"]["game"]["id"] == game.id


def test_a_turn_that_waits_out_a_long_backoff_follows_the_bot_at_once(api, store):
    with Hook(turn_requested=lambda call: (500, None)) as old, Hook() as new:
        bot = old.register(api)
        game = api.create(seats=[bot.seat(600), HUMAN])
        owed, pattern = keys.outbox(keys.shard_of(game.id)), f"{JobType.ASK}:{game.id}:*"
        # Due further ahead than any lease reaches.
        wait_until(lambda: any(due > now() + 7000 for _, due in store.zscan_iter(owed, pattern)), 60)
        ok(api.request("PATCH", bot.path, bot.token, json={"url": new.url}))
        wait_until(lambda: new.of_type("turn.requested"), 6)


def test_deleting_a_bot_ends_its_streams(api):
    bot = Registered(api)
    game = api.create(seats=[HUMAN, bot.seat()])
    with game.stream(bot.token, after=game.read()["version"], include="game") as frames:
        next(frames)
        ok(api.request("DELETE", bot.path, bot.token), 204)
        ok(game.post("/abort", "host"))
        assert [frame for frame in frames if frame.event != "comment"] == []


def test_a_bot_with_two_seats_says_which_one_it_means(api):
    bot = Registered(api)
    game = api.create(seats=[bot.seat(), HUMAN, OPEN])
    ok(game.post("/seats/2", "host", bot.seat()))
    assert pointer(game.get("", bot.token)) == "seat"
    assert game.read(bot.token, seat=2)["you"]["seat"] == 2
    assert game.read(bot.token, seat=2, at=1)["seats"][2]["type"] == "open"
    refused(game.get("", bot.token, seat=1), 403, "forbidden")
    refused(api.create().get("", bot.token), 401, "unauthorized")


def test_the_delivery_log_explains_a_refused_post_and_stays_bounded(api):
    bot = Registered(api)
    game = api.create(seats=[bot.seat(), HUMAN])
    for _ in range(DELIVERIES_KEPT + 3):
        game.move(bot.token, {"type": "place", "cell": [0, 0]})
    logged = bot.deliveries("move.posted")
    assert len(logged) == DELIVERIES_KEPT
    assert (logged[0]["outcome"], logged[0]["error"]) == ("refused", "set-up trees go on the outer ring")


def test_a_rated_game_moves_the_ratings_and_deleting_it_erases_no_loss(api):
    bot = Registered(api, name="Quitter")
    game = api.create(seats=[bot.seat(move_seconds=None), ai("easy")], rated=True)
    refused(game.post("/abort", "host"), 403, "forbidden")
    refused(game.post("/hints", bot.token), 403, "forbidden")
    bot.resign_once_all_have_moved(game)
    ok(game.delete(), 204)

    def ratings():
        board = {row["id"]: row for row in ok(api.get("/v1/kinds/photosynthesis/leaderboard"))["ratings"]}
        return bot.id in board and board

    board = wait_until(ratings)
    assert (board[bot.id]["name"], board[bot.id]["games"], board[bot.id]["wins"]) == ("Quitter", 1, 0)
    assert board[bot.id]["mu"] < 25 < board["easy"]["mu"]
    assert board["easy"]["rank"] < board[bot.id]["rank"]


@pytest.mark.parametrize(
    ("change", "where"),
    [
        ({"seats": [HUMAN, ai()]}, "/seats"),
        ({"seats": [ai(), ai()]}, "/seats"),
        ({"options": {"revolutions": 4}}, "/options"),
        ({"move_seconds": 60}, "/move_seconds"),
        ({"seed": 0}, "/seed"),
        ({"hints": True}, "/hints"),
        ({"on_timeout": "play"}, "/on_timeout"),
    ],
)
def test_a_rated_game_is_played_on_equal_terms(api, change, where):
    request = {"kind": "photosynthesis", "seats": [ai(), ai("easy")], "rated": True}
    assert pointer(api.post("/v1/games", request | change)) == where
