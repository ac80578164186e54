"""Whole tournaments on a real server."""

from collections import Counter
from itertools import permutations

import pytest

from tests.harness.api import ai, ok, refused
from tests.harness.hooks import Hook, Registered, first_legal_move
from tests.harness.tournaments import Tournament, entrant, recount, row_of, seating_of, standings_of
from tests.harness.waiting import wait_until


def exports_of(tournament, document):
    return [tournament.export(game["id"]) for game in document["latest_games"]]


def test_a_round_robin_plays_its_schedule_and_its_standings_are_a_recount(api):
    with Hook() as hook:
        bot = hook.register(api, name="easy")
        cup = Tournament.start(api, [ai("random"), ai("easy"), entrant(bot)], tags=["cup"], concurrency=3)
        last = cup.end()
    exports = exports_of(cup, last)
    assert (last["status"], last["games"]) == (
        "finished",
        {"total": 6, "running": 0, "finished": 6, "aborted": 0},
    )
    assert Counter(map(seating_of, exports)) == Counter(permutations(["random", "easy", bot.id], 2))
    assert standings_of(last) == recount(exports)
    points = [row["points"] for row in last["standings"]]
    assert points == sorted(points, reverse=True)
    assert [sum(cell["points"] for cell in row if cell) for row in last["crosstable"]] == points
    assert row_of(last, bot.id)["label"] == f"easy (bot {bot.id[:6]})"

    game = ok(api.get(f"/v1/games/{last['latest_games'][0]['id']}"))
    assert (game["tournament"], game["tags"], game["seeded"]) == (cup.id, ["cup"], False)
    deals = {str([event["data"] for event in events[1:8]]) for events in exports}
    assert len(deals) == 6


def test_a_gauntlet_at_three_seats_plays_only_the_sets_that_hold_its_first_entrant(api):
    with Hook() as hook:
        entrants = [ai("easy"), ai("random"), ai("medium"), entrant(hook.register(api))]
        cup = Tournament.start(api, entrants, format="gauntlet", seats=3)
        last = cup.end()
    assert (last["games"]["total"], row_of(last, "easy")["games"], row_of(last, "random")["games"]) == (
        9,
        9,
        6,
    )
    assert standings_of(last) == recount(exports_of(cup, last))


def test_in_a_cooperative_game_each_entrant_fills_the_seats_of_its_own_games(api):
    cup = Tournament.start(api, [ai("random"), ai("easy")], kind="daybreak", seats=2)
    last = cup.end()
    exports = exports_of(cup, last)
    assert sorted(map(seating_of, exports)) == [("easy", "easy"), ("random", "random")]
    assert standings_of(last) == recount(exports)


@pytest.mark.parametrize("fault", ["hangs", "junk", "deleted"])
def test_a_broken_bot_forfeits_and_the_tournament_ends(api, fault):
    with Hook() as hook:
        hook.answers["turn_requested"] = (lambda _: (200, b"<html>")) if fault == "junk" else hook.hang
        bot = hook.register(api)
        cup = Tournament.start(api, [entrant(bot), ai()], move_seconds=0.3, concurrency=1)
        if fault == "deleted":
            ok(api.request("DELETE", bot.path, bot.token), 204)
        last = cup.end()
    assert [(row["id"], row["points"], row["forfeits"]) for row in last["standings"]] == [
        ("random", 2, 0),
        (bot.id, 0, 2),
    ]


def test_it_ends_although_an_admin_aborts_and_deletes_its_games(api, admin):
    bots = [Registered(api), Registered(api)]
    cup = Tournament.start(api, list(map(entrant, bots)))
    first, second = (
        game["id"] for game in cup.wait_for(lambda now: now["games"]["running"] == 2)["latest_games"]
    )
    for game in (first, second):
        wait_until(lambda game=game: admin.post(f"/v1/games/{game}/abort").is_success)
    ok(admin.request("DELETE", f"/v1/games/{first}"), 204)
    last = cup.end()
    assert (last["status"], last["games"]["aborted"], standings_of(last)) == ("finished", 2, {})


def test_cancelling_stops_new_games_and_the_running_ones_count(api):
    bot = Registered(api)
    cup = Tournament.start(api, [entrant(bot), ai()], rounds=50, concurrency=1)
    game = bot.turns()[0]["data"]["game"]["id"]
    assert cup.cancel()["status"] == cup.cancel()["status"] == "cancelled"
    ok(api.post(f"/v1/games/{game}/resign", token=bot.token))
    assert cup.end()["games"] == {"total": 100, "running": 0, "finished": 1, "aborted": 0}
    assert bot.turns(wait=0.5) == []


def test_a_bot_gets_no_more_games_at_once_than_its_limit_from_all_tournaments_together(api):
    with Hook() as hook:
        bot = hook.register(api, max_games=1)
        cups = [Tournament.start(api, [entrant(bot), ai(level)]) for level in ("random", "easy")]
        spans = sorted((e[0]["time"], e[-1]["time"]) for cup in cups for e in exports_of(cup, cup.end()))
    assert len(spans) == 4
    assert all(spans[n][1] <= spans[n + 1][0] for n in range(3))


def test_the_others_play_on_while_a_busy_bot_is_waited_for(api):
    bot = Registered(api, max_games=1)
    elsewhere = api.create(seats=[bot.seat(), ai()])
    cup = Tournament.start(api, [entrant(bot), ai("random"), ai("easy")], concurrency=1)
    assert cup.wait_for(lambda now: now["games"]["finished"] == 2)["games"]["running"] == 0
    ok(elsewhere.post("/abort", "host"))
    cup.wait_for(lambda now: now["games"]["running"] == 1)
    ok(api.request("DELETE", cup.path, cup.host), 204)
    refused(api.get(cup.path), 404, "not_found")


def test_a_rated_tournament_reaches_the_leaderboard(api):
    with Hook() as hook:
        bot = hook.register(api)
        Tournament.start(api, [entrant(bot), ai()], kind="photosynthesis", rated=True).end()

    def rated_games():
        ratings = ok(api.get("/v1/kinds/photosynthesis/leaderboard", limit=1000))["ratings"]
        return [row["games"] for row in ratings if row["id"] == bot.id]

    wait_until(lambda: rated_games() == [2])


def test_a_ladder_rests_a_silent_bot_and_takes_it_back_when_it_answers(api):
    ladder = Tournament.start(
        api, [ai()], format="ladder", games_per_hour=36_000, concurrency=1, move_seconds=1
    )
    with Hook() as hook:
        bot = hook.register(api)
        hook.answers |= dict.fromkeys(["turn_requested", "ping"], lambda _: (503, None))
        ok(api.post(f"{ladder.path}/entrants", token=bot.token), 201)
        rested = ladder.wait_for(lambda now: row_of(now, bot.id)["resting"])
        hook.wait_for("ping", 2)
        assert (
            ladder.read()["games"]
            == rested["games"]
            == {"total": None, "running": 0, "finished": 2, "aborted": 0}
        )

        hook.answers = {"turn_requested": first_legal_move}
        back = ladder.wait_for(lambda now: (row := row_of(now, bot.id))["games"] > row["forfeits"])
        assert not row_of(back, bot.id)["resting"]
        ok(api.request("DELETE", f"{ladder.path}/entrants/{bot.id}", bot.token), 204)
        assert row_of(ladder.cancel(), bot.id) is None


def test_a_resting_bot_with_no_url_is_back_once_it_asks_for_its_turns(api):
    bot = Registered(api)
    ladder = Tournament.start(
        api, [ai(), entrant(bot)], format="ladder", games_per_hour=36_000, concurrency=1, move_seconds=0.2
    )
    rested = ladder.wait_for(lambda now: row_of(now, bot.id)["resting"])
    assert [row["id"] for row in rested["standings"]] == ["random", bot.id]
    assert ladder.read(after=rested["version"], wait=3)["version"] == rested["version"]
    bot.turns(wait=0)
    ladder.wait_for(lambda now: now["games"]["finished"] > 2)
    ok(api.request("DELETE", bot.path, bot.token), 204)
    ladder.wait_for(lambda now: row_of(now, bot.id) is None)
    ladder.cancel()
