"""A release's data folder and its backup open whole, give the same answers, and carry on."""

import json
from contextlib import suppress
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from tests.harness.api import Api, ai, ok, refused
from tests.harness.checkout import WORKING_TREE
from tests.harness.hooks import Hook, Registered
from tests.harness.processes import PATIENCE, Web
from tests.harness.waiting import wait_until
from tests.releases.answers import ask, brisk, differences, ending
from tests.releases.pull_bot import pull_bot
from tests.releases.scene import COMPETITIVE, game_of, ratings


@pytest.fixture(scope="module")
def hook(release):
    """The receiver at the URL that the store holds. No server starts on that store until the port is ours."""

    def listening():
        with suppress(OSError):  # Another run of these tests has the port.
            return Hook(port=urlsplit(release.manifest["hook"]["url"]).port)

    with wait_until(listening, PATIENCE) as hook:
        hook.secret = release.manifest["hook"]["secret"]
        yield hook


class Opened:
    """Today's server on a release's store. It is asked everything before any test changes a game."""

    def __init__(self, release, server):
        self.api, self._games = Api(server.url), release.manifest["games"]
        self.reads = [ask(self.api, read["request"]) for read in release.answers["reads"]]
        self.ratings = {kind: ratings(self.api, kind) for kind in COMPETITIVE}

    def game(self, name):
        return game_of(self.api, self._games[name])


@pytest.fixture(scope="module", params=["data folder", "backup"])
def opened(request, release, hook, tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("data")
    if request.param == "backup":
        WORKING_TREE.treering("restore", release.folder / "backup.jsonl.gz", "--data-dir", data_dir)
    else:
        with ZipFile(release.folder / "data.zip") as archive:
            archive.extractall(data_dir)
    hook.calls.clear()
    with WORKING_TREE.server(data_dir=data_dir, think_ms=20) as server:
        yield Opened(release, server)


def test_every_read_gives_the_same_answer(release, opened):
    found = []
    for read, answer in zip(release.answers["reads"], opened.reads, strict=True):
        found += differences(read["answer"], answer, f"{read['request']} ")
    assert found == []


def test_the_ratings_are_the_same(release, opened):
    assert differences(release.answers["ratings"], opened.ratings) == []


def test_running_and_forked_games_end_as_they_did_in_the_release(release, opened):
    endings = {name: ending(opened.game(name)) for name in release.answers["endings"]}
    assert {one["status"] for one in endings.values()} == {"finished"}
    assert differences(release.answers["endings"], endings) == []


def test_an_invite_starts_a_waiting_game(release, opened):
    games = [opened.game(name) for name in release.manifest["games"] if name.startswith("waiting ")]
    for game in games:
        game.tokens[1] = ok(game.post("/join", None, {"invite": game.invites[1]}))["token"]
        seat = game.read(1)["to_move"][0]
        assert ok(game.move(seat, game.read(seat)["you"]["legal_moves"][0]))["game"]["status"] == "running"
    assert games


@pytest.mark.parametrize("name", ["easy to move", "hard to move"])
def test_an_ai_makes_the_move_that_was_due(release, opened, name):
    stored = release.manifest["games"][name]["version"]
    assert opened.game(name).wait_for(lambda game: game["to_move"] == [1])["version"] > stored


@pytest.mark.parametrize("kind", COMPETITIVE)
def test_ratings_go_on_from_the_releases_but_not_for_a_bot_that_never_moved(release, opened, kind):
    bot = release.manifest["bots"]["absent"]
    assert bot["id"] not in release.answers["ratings"][kind]
    game = opened.game(f"running rated {kind}")
    # A rated bot's clock is short and starts afresh with the server, so it may have resigned for the bot.
    if (answer := game.post("/resign", bot["token"])).is_error:
        refused(answer, 409, "game_not_running")
    assert game.read()["result"]["winners"] == [1]

    newcomer = Registered(opened.api)
    newcomer.resign_once_all_have_moved(opened.api.create(kind, [newcomer.seat(None), ai()], rated=True))
    wait_until(lambda: newcomer.id in ratings(opened.api, kind))
    rated = ratings(opened.api, kind)
    assert rated["random"]["games"] == release.answers["ratings"][kind]["random"]["games"] + 1
    assert bot["id"] not in rated


def test_both_kinds_of_bot_and_the_subscription_carry_on(release, opened, hook, tmp_path):
    identity = release.load("identity.json") | {"server": opened.api.url}
    (tmp_path / "identity.json").write_text(json.dumps(identity))
    game, stored = opened.game("bots"), release.manifest["games"]["bots"]["version"]
    with pull_bot(opened.api.url, tmp_path / "identity.json", WORKING_TREE) as greeting:
        assert f"again bot {identity['id']}" in greeting
        last = game.play(choose=brisk(0))
    assert last["status"] == "finished"
    assert {event["by"] for event in game.events() if "by" in event} == {"player"}

    def delivered():
        return {event["seq"] for call in hook.of_type("game.events") for event in call.data["events"]}

    wait_until(lambda: last["version"] in delivered())
    assert delivered() == set(range(stored + 1, last["version"] + 1))
    assert hook.of_type("turn.requested")
    assert all(call.signed for call in hook.calls)


def test_a_request_that_is_retried_across_an_upgrade_counts_once(released_code, redis_url):
    """The release runs here, since a recorded idempotency key would have expired after a day."""
    with Web(redis_url, environment=released_code.environment) as server:
        game = Api(server.url).create()
        move = game.read(0)["you"]["legal_moves"][0]
        first = ok(game.move(0, move, key="sent-before-the-upgrade"))
    with Web(redis_url) as server:
        game = game.through(Api(server.url))
        assert differences(first, ok(game.move(0, move, key="sent-before-the-upgrade"))) == []
        assert game.read()["version"] == first["game"]["version"]
