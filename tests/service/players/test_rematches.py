"""A rematch is no way round a player's limits or their refusal. Outside local mode."""

import pytest

from service.games.player_lists import MOST, MOST_FROM_A_CHALLENGER
from tests.harness.api import HUMAN, OPEN, Api, Game, ok, refused
from tests.harness.hooks import Registered
from tests.harness.players import Person
from tests.harness.processes import Web


@pytest.fixture(scope="module")
def api(server):
    with Web(server.redis_url, local=False, open=["players", "bots"], api_keys=["a-key"]) as web:
        yield Api(web.url)


def rematch(game, who):
    following = Game(game.api, game.created | ok(game.post("/rematch", who)))
    following.tokens = game.tokens
    return following


def test_the_tokens_that_a_player_was_handed_ask_on_that_players_allowance(north, south):
    first = north.create(HUMAN, south.challenge)
    south.join(first)
    ok(first.post("/abort", "host"))
    second = rematch(first, south.token)
    ok(second.post("/abort", "host"))
    last, *_ = [north.create(OPEN) for _ in range(MOST["created"])]
    for who in ("host", 1):
        assert "100 unfinished" in refused(second.post("/rematch", who), 403, "forbidden")["detail"]
    ok(last.post("/abort", "host"))
    rematch(second, "host")
    refused(north.ask_for_game(OPEN), 403, "forbidden")


def test_a_challenger_gets_no_more_challenges_by_staying_out_of_the_game(north, south):
    left = north.create(south.challenge, OPEN)
    ok(left.post("/leave", north.token))
    ok(left.post("/abort", "host"))
    for _ in range(MOST_FROM_A_CHALLENGER):
        game = north.create(south.challenge)
    refused(game.post("/fork", north.token, {"seats": [HUMAN, south.challenge]}), 403, "forbidden")
    refused(left.post("/rematch", "host"), 403, "forbidden")
    assert len(south.challenged_in()) == MOST_FROM_A_CHALLENGER


def test_a_player_who_declined_after_joining_is_challenged_again_and_not_seated(api, north, south):
    east = Person(api, "East")
    game = north.create(south.challenge, east.challenge, rated=True, move_seconds=600)
    south.join(game)
    ok(game.post("/leave", south.token))
    again = rematch(game, north.token)
    assert east.join(again)["game"]["status"] == "waiting"
    assert south.challenged_in() == [again.id]
    assert south.join(again)["game"]["status"] == "running"


def test_no_clock_is_held_beside_a_bot_that_others_wait_for(api, north):
    for max_games, held in ((None, True), (1, False)):
        game = north.create(
            HUMAN, Registered(api, max_games=max_games).seat(), move_seconds=600, first_seat=0
        )
        ok(game.post("/abort", "host"))
        absent = rematch(game, north.token).read()["seats"][1]
        assert (absent["clock_held"], absent["deadline"] is None) == (held, held)
