"""A plugin's games on a server: while it is there, once it is edited or removed, and when it is back."""

import json
from types import SimpleNamespace

import pytest

from tests.harness.api import HUMAN, Api, ai, ok, refused
from tests.harness.feed import FeedReader
from tests.harness.plugins import example
from tests.harness.processes import Server, Web, Worker
from tests.harness.tournaments import Tournament
from tests.harness.waiting import wait_until
from tests.sdk.authors import APPLY, edited, treering, write

TAKE = {"type": "take", "stones": 1}
FAULTY = {
    "raising": (APPLY, "        raise KeyError('oops')\n"),
    "stuck": ("n <= state.stones", "state.stones == 21"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    faulty = [write(folder, edited("nim", '"nim"', f'"{kind}"', *FAULTY[kind]), kind) for kind in FAULTY]
    rules = [example("nim"), example("connect_four"), *faulty]
    with Server(rules=rules, think_ms=20, archive_after_seconds=0.01) as server:
        admin = Api(server.url, **{"X-API-Key": server.admin_key})
        yield SimpleNamespace(server=server, api=Api(server.url), admin=admin, folder=folder)


@pytest.fixture(scope="module")
def games(site):
    """A game of Nim that is running, and one that has ended and is indexed."""
    feed = FeedReader(site.admin, kind="nim")
    running, ended = (site.api.create("nim", tags=["kept"]) for _ in range(2))
    running.play(3)
    ended.play()
    wait_until(lambda: exported(site.admin))
    return SimpleNamespace(running=running, ended=ended, feed_start=feed.cursor)


def exported(admin, **filters):
    answer = admin.get("/v1/games/export", scope="all", tag="kept", **filters)
    assert answer.status_code == 200, answer.text
    return [json.loads(line) for line in answer.content.splitlines()]


def keyed(site, web):
    return Api(web.url, **{"X-API-Key": site.server.admin_key})


def test_the_server_describes_its_plugins_and_serves_their_boards(site):
    described = site.api.get("/openapi.yaml").text
    assert [name for name in ("NimTake", "StuckTake", "ConnectFourGame") if name not in described] == []
    assert site.api.get("/static/games/connect_four/game.js").status_code == 200


def test_search_the_feed_and_the_bulk_export_have_its_games(site, games):
    found = ok(site.admin.get("/v1/games", kind="nim", tag="kept", scope="all", status="finished"))
    assert [game["id"] for game in found["games"]] == [games.ended.id]
    (line,) = exported(site.admin, kind="nim")
    changes = FeedReader(site.admin, games.feed_start, kind="nim").drain(games.ended)
    told = [event["type"] for change in changes for event in change["events"]]
    assert told == [event["type"] for event in line["events"]]
    assert told[-2:] == ["move_made", "game_finished"]


def test_rules_that_raise_or_give_no_move_spoil_only_their_game(site):
    raising, stuck = site.api.create("raising"), site.api.create("stuck", [HUMAN, ai()])
    refused(raising.move(0, TAKE), 500, "internal_error")
    assert raising.read()["state"]["stones"] == 21
    ok(stuck.move(0, TAKE))
    assert site.api.create("nim", [HUMAN, ai()]).play()["status"] == "finished"
    for game in (raising, stuck):
        assert ok(game.post("/abort", "host"))["game"]["status"] == "aborted"


def test_after_an_edit_its_games_are_refused_with_the_reason(site, games):
    changed = write(site.folder / "changed", edited("nim", "stones: int = 21", "stones: int = 25"))
    with Web(site.server.redis_url, rules=changed) as web:
        for game in (games.running, games.ended):
            problem = refused(game.through(Api(web.url)).get(), 422, "invalid_log")
            assert "the rules of nim have changed since this game was played" in problem["detail"]


def test_without_it_its_games_are_refused_by_name_and_kept_whole(site, games):
    both = (games.running, games.ended)
    before, lines = [game.read(0) for game in both], exported(site.admin)
    spare = site.api.create("nim")
    with Web(site.server.redis_url, admin_keys=[site.server.admin_key]) as web:
        for game in both:
            problem = refused(game.through(Api(web.url)).get(), 422, "invalid_log")
            assert "a game of nim, whose plugin is not installed" in problem["detail"]
        assert exported(keyed(site, web)) == lines
        changes = FeedReader(keyed(site, web), games.feed_start).drain(games.ended)
        assert {(change["kind"], change["damaged"]) for change in changes} == {("nim", True)}
        ok(spare.through(Api(web.url)).post("/abort", "host"))
    for command in (["backup", "saved"], ["restore", "saved", "--overwrite"], ["rebuild"]):
        done = treering(site.folder, *command, f"--data-dir={site.server.data_dir}")
        assert done.returncode == 0, done.stderr
    assert f"game {games.ended.id} is kept, but its log cannot be loaded: it is a game of nim" in done.stderr
    assert [game.read(0) for game in both] == before
    assert [line["events"] for line in exported(site.admin)] == [line["events"] for line in lines]


def test_a_worker_that_lacks_it_leaves_its_jobs_to_one_that_has_it(site):
    with Worker(site.server.redis_url, only=["chores"]) as lacking:
        tournament = Tournament.start(site.api, [ai(), ai("easy")], kind="nim", rounds=2)
        standings = tournament.end()["standings"]
        assert "a game of nim, whose plugin is not installed" in lacking.log
    assert ([row["games"] for row in standings], sum(row["wins"] for row in standings)) == ([4, 4], 4)
