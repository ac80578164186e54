"""What a player has to do now, and the games that they have played."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.storage.redis import keys
from tests.harness.api import HUMAN, OPEN, ok, refused
from tests.harness.waiting import wait_until
from treering import Client


def test_turns_come_most_urgent_first_and_only_while_they_are_owed(north):
    old, slow, quick = (north.create(HUMAN, move_seconds=seconds) for seconds in (None, 9000, 600))
    new, paused = north.create(HUMAN), north.create(HUMAN)
    north.create(HUMAN, first_seat=1)
    ok(paused.post("/pause", "host"))
    assert north.to_move_in() == [quick.id, slow.id, old.id, new.id]
    first, *_, last = (turn["data"] for turn in north.turns()["turns"])
    assert (first["deadline"], last["deadline"]) == (quick.read()["seats"][0]["deadline"], None)
    assert first["game"] == quick.read(0)
    quick.play(1)
    ok(slow.post("/abort", "host"))
    assert north.to_move_in() == [old.id, new.id]


@pytest.mark.parametrize("cause", ["move", "challenge"])
def test_a_wait_ends_with_the_first_turn_or_challenge(store, north, south, cause):
    game = north.create(HUMAN, first_seat=1)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(north.turns, wait=60)
        wait_until(lambda: store.pubsub_numsub(keys.player_channel(north.id))[0][1])
        game.play(1) if cause == "move" else south.create(north.challenge)
        answer = waiting.result(timeout=30)
    assert (len(answer["turns"]), len(answer["challenges"])) == ((1, 0) if cause == "move" else (0, 1))


def test_search_and_export_open_a_players_games_to_their_own_token(api, admin, north, south):
    public, private = (north.create(HUMAN, visibility=one) for one in ("public", "private"))
    south.create(north.challenge, visibility="public")
    ok(private.post("/resign", north.token))
    ok(private.post("/fork", north.token, {"visibility": "public"}), 201)

    def listed(asker, token=None):
        return [
            (one["id"], one["status"]) for one in ok(asker.get("/v1/games", token, player=north.id))["games"]
        ]

    both = [(private.id, "finished"), (public.id, "running")]
    wait_until(lambda: listed(api, north.token) == both)
    assert listed(admin) == both
    assert listed(api) == listed(api, south.token) == both[1:]
    refused(api.get("/v1/games", public.tokens[1], player=north.id), 401, "unauthorized")
    assert (
        json.loads(api.get("/v1/games/export", north.token, player=north.id).text)["game"]["id"] == private.id
    )
    assert api.get("/v1/games/export", south.token, player=north.id).text == ""


def test_search_and_export_close_a_private_game_to_a_player_who_left_it(api, north, south):
    game = north.create(OPEN, OPEN, visibility="private")
    south.join(game, invite=game.invites[1])

    def found(player, route="/v1/games"):
        answer = api.get(route, player.token, player=player.id)
        assert answer.status_code == 200
        return game.id in answer.text

    wait_until(lambda: found(south))
    ok(game.post("/leave", south.token))
    ok(game.post("/abort", "host"))
    wait_until(lambda: found(north, "/v1/games/export"))
    assert not found(south)
    assert not found(south, "/v1/games/export")


def test_the_client_has_a_method_for_each_route(server, client, north):
    made = client.create_player("East")
    east = client.player(made["id"], made["token"])
    seats = [north.seat, {"type": "open", "player": east.id}]
    game_id = client.create_game("photosynthesis", seats, first_seat=1, token=north.token)["game"]["id"]
    assert [game["id"] for game in east.turns()["challenges"]] == [game_id]
    assert east.game(game_id).join()["token"] is None
    turn = east.turns(wait=30)["turns"][0]["data"]
    east.game(game_id).answer(turn, turn["game"]["you"]["legal_moves"][0])
    assert north.to_move_in() == [game_id]
    wait_until(lambda: [game["id"] for game in east.games(status="running")] == [game_id])

    east.end_token(east.add_token("Phone")["id"])
    assert [token["id"] for token in east.tokens()] == [made["token_id"]]
    east.update(name="West")
    with Client(server.url, api_key=server.admin_key) as admin:
        assert next(admin.players())["name"] == east.get()["name"] == "West"
        east.delete()
        assert next(admin.players())["id"] == north.id
