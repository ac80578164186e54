"""Making players, signing them in, ending their tokens, and deleting them."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.players.registry import MOST_TOKENS
from service.storage.redis import keys
from tests.harness.api import HUMAN, OPEN, at_once, ok, refused
from tests.harness.hooks import Hook
from tests.harness.players import Person
from tests.harness.waiting import wait_until


@pytest.fixture
def external_id():
    return f"chat:{secrets.token_hex(8)} é\0/{{}}"


def sign_in(admin, external_id, name="North", **more):
    return admin.post("/v1/players", {"name": name, "external_id": external_id}, **more)


def test_anyone_reads_a_name_and_only_its_player_changes_it(api, admin, south, external_id):
    north = Person(admin, "Nor\nth", external_id=external_id)
    shown = ok(api.get(north.path))
    assert (shown["name"], shown["label"], shown["ratings"]) == ("Nor\nth", "Nor th", [])
    assert "external_id" not in shown | ok(api.get(north.path, south.token))
    assert ok(api.get(north.path, north.token))["external_id"] == external_id
    refused(api.request("PATCH", north.path, south.token, json={"name": "West"}), 401, "unauthorized")
    assert ok(api.request("PATCH", north.path, north.token, json={"name": "East"}))["name"] == "East"


def test_twenty_racing_sign_ins_make_one_player(api, admin, external_id):
    answers = at_once(*[lambda: sign_in(admin, external_id)] * 20)
    assert sorted(answer.status_code for answer in answers) == [200] * 19 + [201]
    (player,) = ok(admin.get("/v1/players", external_id=external_id))["players"]
    assert {answer.json()["id"] for answer in answers} == {player["id"]}
    for answer in answers:
        assert len(ok(api.get(f"/v1/players/{player['id']}/tokens", answer.json()["token"]))["tokens"]) == 20
    assert [one["id"] for one in ok(admin.get("/v1/players"))["players"]].count(player["id"]) == 1


def test_a_sign_in_needs_an_admin_key_even_in_local_mode(api, external_id):
    refused(sign_in(api, external_id), 401, "unauthorized")


def test_a_look_up_by_an_empty_external_id_finds_nobody_else(admin, north):
    refused(admin.get("/v1/players", external_id=""), 422, "invalid_request")
    assert ok(admin.get("/v1/players", external_id="nobody's"))["players"] == []


def test_the_list_is_paged_newest_first(admin, north, south):
    first = ok(admin.get("/v1/players", limit=1, cursor=""))
    second = ok(admin.get("/v1/players", limit=1, cursor=first["next"]))
    assert [page["players"][0]["id"] for page in (first, second)] == [south.id, north.id]
    refused(admin.get("/v1/players", cursor="2"), 422, "invalid_request")


@pytest.mark.parametrize("attempt", range(10))
def test_a_retry_gets_the_same_player_and_the_same_token(api, north, attempt):
    key = secrets.token_hex(16)
    first, again = at_once(*[lambda: ok(api.post("/v1/players", {"name": "East"}, key=key), 201)] * 2)
    assert first == again
    refused(api.post("/v1/players", {"name": "West"}, key=key), 422, "idempotency_key_reused")
    added = [ok(api.post(f"{north.path}/tokens", {}, north.token, key=key), 201) for _ in range(2)]
    assert added[0] == added[1]
    assert len(ok(api.get(f"{north.path}/tokens", north.token))["tokens"]) == 2


def test_a_sign_in_beyond_the_limit_ends_the_oldest_sign_in_and_no_device(api, admin, external_id):
    north = Person(admin, external_id=external_id)
    phone = north.add_token(name="Phone")
    for _ in range(MOST_TOKENS - 1):
        ok(sign_in(admin, external_id))
    refused(api.get(f"{north.path}/tokens", north.token), 401, "unauthorized")
    tokens = ok(api.get(f"{north.path}/tokens", phone["token"]))["tokens"]
    assert (len(tokens), tokens[0]["name"], tokens[0]["current"]) == (MOST_TOKENS, "Phone", True)


def test_an_ended_token_stops_at_once_in_every_process_and_the_others_go_on(api, other_api, north):
    game, phone = north.create(HUMAN), north.add_token()
    elsewhere, move = game.through(other_api), game.read(0)["you"]["legal_moves"][0]
    assert elsewhere.read(phone["token"])["you"]["seat"] == 0
    north.end_token(phone["id"])
    refused(elsewhere.move(phone["token"], move), 401, "unauthorized")
    refused(
        api.post("/v1/games", {"kind": "daybreak", "seats": [HUMAN]}, phone["token"]), 401, "unauthorized"
    )
    waiting = api.create(seats=[HUMAN, OPEN])
    refused(waiting.post("/join", phone["token"], {"invite": waiting.invites[1]}), 401, "unauthorized")
    ok(elsewhere.move(north.token, move))


def test_ending_a_token_ends_its_stream_and_its_long_polls_with_no_event(api, store, north):
    game, phone = north.create(HUMAN), north.add_token()
    version, tag = game.read()["version"], north.turns()["next"]

    def is_heard(channel):
        return store.pubsub_numsub(channel)[0][1]

    with ThreadPoolExecutor(2) as pool:
        polls = [
            pool.submit(game.get, "", phone["token"], after=version, wait=60),
            pool.submit(api.get, f"{north.path}/turns", phone["token"], after=tag, wait=60),
        ]
        wait_until(lambda: is_heard(keys.game_channel(game.id)) and is_heard(keys.player_channel(north.id)))
        with game.stream(phone["token"], after=version, include="game") as frames:
            assert next(frames).event == "game"
            north.end_token(phone["id"])
            assert {frame.event for frame in frames} <= {"comment"}
        for poll in polls:
            refused(poll.result(timeout=30), 401, "unauthorized")


def test_ending_a_token_ends_its_subscriptions(store, north):
    game, phone = north.create(HUMAN), north.add_token()
    version = game.read()["version"]
    with Hook() as ended, Hook() as kept:
        for hook, token in ((ended, phone["token"]), (kept, north.token)):
            ok(game.post("/subscriptions", token, {"url": hook.url, "after": version}), 201)
        north.end_token(phone["id"])
        game.play(1)
        kept.wait_for("game.events")
        wait_until(lambda: store.hlen(keys.of_game(game.id).subscriptions) == 1)
        assert ended.calls == []


def test_deleting_a_player_resigns_leaves_and_declines_and_erases_them(api, admin, store, south, external_id):
    north = Person(admin, "A name to erase", external_id=external_id)
    running, waiting, challenge = north.create(HUMAN), north.create(OPEN), south.create(north.challenge)
    north.delete()
    refused(running.get("", north.token), 401, "unauthorized")
    refused(api.get(north.path), 404, "not_found")
    assert running.wait_for(lambda game: game["result"])["result"]["winners"] == [1]
    assert waiting.wait_for(lambda game: game["seats"][0]["type"] == "open")["seats"][0]["player"] is None
    assert challenge.wait_for(lambda game: game["status"] != "waiting")["status"] == "aborted"
    refused(running.post("/rematch", 1), 403, "forbidden")
    refused(south.ask_for_game(north.challenge), 422, "invalid_request")
    assert ok(sign_in(admin, external_id), 201)["id"] != north.id
    own = keys.of_player(north.id)
    wait_until(lambda: not store.exists(own.record, own.seated, own.challenged))
    assert store.get(own.deleted) == b""
