"""Outside local mode, where a player's token stands in for an API key."""

import pytest

from service.games.player_lists import MOST
from tests.harness.api import HUMAN, OPEN, Api, ai, at_once, ok, refused
from tests.harness.players import Person
from tests.harness.processes import Web


@pytest.fixture(scope="module")
def api(server):
    with Web(server.redis_url, local=False, open=["players"], api_keys=["a-key"]) as web:
        yield Api(web.url)


def test_a_token_creates_and_forks_only_games_that_its_player_sits_in(api, north, south):
    refused(api.post("/v1/games", {"kind": "daybreak", "seats": [HUMAN]}, north.token), 403, "forbidden")
    game = north.create(HUMAN)
    ok(game.post("/fork", north.token), 201)
    refused(game.post("/fork", south.token), 403, "forbidden")
    ok(game.post("/fork", south.token, {"seats": [south.seat, HUMAN]}), 201)
    forged = north.token[:-1] + ("1" if north.token.endswith("0") else "0")
    refused(api.post("/v1/games", {"kind": "daybreak", "seats": [north.seat]}, forged), 401, "unauthorized")


def test_the_allowance_counts_the_games_that_they_created_or_asked_for_and_no_others(api, north, south):
    ended = north.create(HUMAN)
    ok(ended.post("/resign", north.token))
    north.join(south.create(north.challenge))
    south.create(north.challenge)
    left = north.create(OPEN)
    ok(left.post("/leave", north.token))
    for _ in range(MOST["created"] - 3):
        north.create(OPEN)
    racing = at_once(*[lambda: north.ask_for_game(OPEN)] * 6)
    assert sorted(answer.status_code for answer in racing) == [201] * 2 + [403] * 4
    refused(ended.post("/rematch", north.token), 403, "forbidden")
    with_key = {"kind": "daybreak", "seats": [north.seat]}
    ok(api.post("/v1/games", with_key, north.token, headers={"X-API-Key": "a-key"}), 201)

    ok(left.post("/abort", "host"))
    ok(ended.post("/rematch", north.token))
    assert "100 unfinished games" in refused(north.ask_for_game(OPEN), 403, "forbidden")["detail"]


def test_a_players_rematch_of_a_rated_game_is_rated(api):
    north = Person(api)
    game = north.create(ai(), rated=True, move_seconds=600)
    ok(game.post("/resign", north.token))
    assert ok(game.post("/rematch", north.token))["game"]["rated"]
