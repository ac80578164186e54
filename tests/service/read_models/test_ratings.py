import pytest

from service.storage.redis import keys
from tests.harness.api import ai, ok
from tests.harness.hooks import Registered
from tests.harness.waiting import wait_until


def board(api):
    return {
        row["id"]: row for row in ok(api.get("/v1/kinds/photosynthesis/leaderboard", limit=1000))["ratings"]
    }


def rated_game(api, *seats):
    return api.create(seats=seats, rated=True, first_seat=0)


def rated_bot(api, name):
    bot = Registered(api, name=name)
    bot.resign_once_all_have_moved(rated_game(api, bot.seat(None), ai()))
    wait_until(lambda: bot.id in board(api))
    return bot


@pytest.mark.parametrize(("moves", "counts"), [(0, False), (1, False), (2, True)])
def test_a_game_counts_only_if_every_seat_has_moved(api, store, moves, counts):
    bots = [Registered(api), Registered(api)]
    game = rated_game(api, *(bot.seat(None) for bot in bots))
    for bot in bots[:moves]:
        ok(game.move(bot.token, game.read(bot.token)["you"]["legal_moves"][0]))
    ok(game.post("/resign", bots[0].token))

    wait_until(lambda: not store.hexists(keys.unrated(keys.shard_of(game.id)), game.id))
    assert [bot.id in board(api) for bot in bots] == [counts, counts]


def test_a_deleted_bot_leaves_the_leaderboard_and_other_ratings_stay(api):
    gone, staying = rated_bot(api, "Gone"), rated_bot(api, "Staying")
    before = board(api)
    ok(api.request("DELETE", gone.path, gone.token), 204)
    after = board(api)
    assert gone.id not in after
    assert after[staying.id]["rating"] == before[staying.id]["rating"]
    assert after["random"]["games"] >= before["random"]["games"] >= 2
    assert [row["rank"] for row in after.values()] == list(range(1, len(after) + 1))


def test_a_bot_cannot_pass_for_a_level(api):
    bot = rated_bot(api, "hard")
    rows = board(api)
    assert (rows[bot.id]["name"], rows[bot.id]["label"]) == ("hard", f"hard (bot {bot.id[:6]})")
    assert rows["random"]["label"] == "random"
