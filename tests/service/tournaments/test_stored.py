"""A tournament's games in search and the archive, and tournaments in a backup."""

import json

import pytest
from redis import Redis

from service.storage.redis import keys
from tests.cli.test_upkeep import treering, wipe
from tests.harness.api import Api, ai, ok, refused
from tests.harness.hooks import Registered
from tests.harness.processes import Server
from tests.harness.tournaments import Tournament, entrant, recount, resign, row_of, standings_of
from tests.harness.waiting import wait_until
from treering import Client

LEVELS = [ai("random"), ai("easy")]


@pytest.fixture(scope="module")
def server():
    with Server(archive_after_seconds=0) as server:
        yield server


@pytest.fixture
def store(server):
    with Redis.from_url(server.redis_url) as redis:
        yield redis


@pytest.fixture
def api(server, store):
    wipe(store)
    return Api(server.url)


@pytest.fixture
def run(server):
    return lambda *arguments, **more: treering(*arguments, "--data-dir", server.data_dir, **more)


def exported(cup, count):
    def lines():
        found = cup.api.get("/v1/games/export", cup.host, tournament=cup.id).content.splitlines()
        return len(found) == count and [json.loads(line) for line in found]

    return wait_until(lines, 60)


def wait_for_the_archive(store):
    wait_until(lambda: not keys.ids_of(store, "game"), 60)


def test_its_games_are_found_by_its_id_and_outlive_it(api, server, run):
    cup, other = Tournament.start(api, LEVELS), Tournament.start(api, LEVELS)
    played = {game["id"] for game in cup.end()["latest_games"]}
    assert standings_of(cup.read()) == recount(line["events"] for line in exported(cup, 2))
    exported(other, 2)
    ok(api.post(f"/v1/games/{min(played)}/fork", {}, cup.host), 201)
    with Client(server.url) as client:
        assert {game["id"] for game in client.games(tournament=cup.id)} == played
        ok(api.request("DELETE", cup.path, cup.host), 204)
        assert list(client.games(tournament=cup.id)) == []
    listed = run("games", "--server", server.url, "--tournament", cup.id, "--json")
    assert {json.loads(line)["id"] for line in listed.splitlines()} == played


def test_a_private_ones_games_are_listed_for_its_host_and_each_bot_gets_only_its_own(api):
    bot, other = Registered(api), Registered(api)
    cup = Tournament.start(api, [entrant(bot), entrant(other), ai()], visibility="private")
    wait_until(lambda: len(ok(api.get("/v1/games", cup.host, tournament=cup.id))["games"]) == 6)
    resign(bot)
    exported(cup, 1)

    def count(token, **more):
        return len(ok(api.get("/v1/games", token, tournament=cup.id, **more))["games"])

    assert (count(None), count(bot.token), count(bot.token, bot=bot.id)) == (0, 0, 4)
    assert (count(cup.host), count(cup.host, bot=bot.id)) == (6, 4)
    assert api.get("/v1/games/export", bot.token, tournament=cup.id).content == b""


def test_after_a_wipe_and_a_restore_tournaments_carry_on_with_their_old_tokens(api, store, run, tmp_path):
    bot = Registered(api, max_games=1)
    done = Tournament.start(api, LEVELS, visibility="public")
    ladder = Tournament.start(api, [ai()], format="ladder")
    cup = Tournament.start(api, [entrant(bot), ai()])
    bot.turns()
    before = done.end(), ladder.read(), cup.read()
    assert "3 tournaments" in run("backup", tmp_path / "all")
    assert "already has 3 games, 3 tournaments" in run("restore", tmp_path / "all", status=1)
    wipe(store)
    run("restore", tmp_path / "all")

    assert (done.read(), ladder.read(), cup.read()) == before
    assert [one["id"] for one in ok(api.get("/v1/tournaments"))["tournaments"]] == [done.id]
    refused(api.post("/v1/games", {"kind": "solstice", "seats": [bot.seat(), ai()]}), 409, "bot_busy")
    resign(bot)
    resign(bot)
    assert row_of(cup.end(), bot.id)["forfeits"] == 2
    ladder.cancel()


def test_a_tournament_that_is_behind_its_archived_games_counts_them_and_plays_none_again(
    api, store, run, tmp_path
):
    bot = Registered(api)
    cup = Tournament.start(api, [entrant(bot), ai()], rounds=2, concurrency=1)
    bot.turns()
    run("backup", tmp_path / "early")
    for _ in range(4):
        resign(bot)
    last, games = cup.end(), exported(cup, 4)
    wait_for_the_archive(store)
    store.delete(*keys.of_tournament(cup.id))
    run("restore", tmp_path / "early", "--skip-existing")
    assert standings_of(cup.end()) == standings_of(last)
    assert [cup.export(game["game"]["id"]) for game in games] == [game["events"] for game in games]


def test_a_rebuild_mends_the_standings_and_names_a_log_with_a_gap(api, store, run, tmp_path):
    cup = Tournament.start(api, LEVELS)
    last, own = cup.end(), keys.of_tournament(cup.id)
    store.hset(own.head, "snapshot", "junk")
    run("rebuild")
    assert cup.read() == last
    store.xdel(own.log, "1-0")
    assert f"tournament {cup.id} is kept, but its log cannot be loaded" in run("rebuild")
    assert cup.read() == last
    store.hdel(own.head, "setup")
    assert f"tournament {cup.id} is left out" in run("backup", tmp_path / "all")
