"""What the feed holds, and how it is read."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from service.feed import reading
from service.storage.errors import StorageError
from service.storage.feed_records import FeedFilter
from service.storage.redis import keys
from tests.harness.api import HUMAN, OPEN, Api, Game, ai, at_once, ok, refused
from tests.harness.feed import FeedReader, commands_of
from tests.harness.hooks import Registered
from treering import Client


@pytest.fixture
def admin(alone):
    return alone[0]


@pytest.fixture
def service(alone):
    return alone[1]


def test_it_needs_an_admin_key_even_in_local_mode(admin):
    for method, path in [("GET", "/v1/feed"), ("GET", "/v1/subscriptions"), ("POST", "/v1/subscriptions")]:
        refused(Api(admin.url).request(method, path), 401, "unauthorized")


def test_a_reader_that_stops_anywhere_sees_each_command_once_and_in_order(admin):
    reader, rng, seen = FeedReader(admin), random.Random(1), []
    games = [admin.create(kind, visibility="private") for kind in ("photosynthesis", "solstice") * 3]
    with ThreadPoolExecutor(len(games)) as pool:
        playing = [pool.submit(game.play, 20) for game in games]
        while not all(future.done() for future in playing):
            seen += reader.page(limit=rng.choice([1, 2, 7]))["changes"]
    seen += reader.drain(limit=9)
    for game in games:
        own = [change for change in seen if change["game_id"] == game.id]
        assert len(own) == 21
        assert [change["events"] for change in own] == commands_of(game.events())
        assert all(change["version"] == change["events"][-1]["seq"] for change in own)
    assert len({change["id"] for change in seen}) == len(seen)
    from_the_oldest = FeedReader(admin, after="").drain(games[0], limit=1000)
    assert from_the_oldest == [change for change in seen if change["game_id"] == games[0].id]


def test_asked_has_the_seats_whose_turn_starts_and_not_those_that_were_to_move(admin):
    reader, bot = FeedReader(admin), Registered(admin)
    game = admin.create(seats=[HUMAN, OPEN], tags=["a"])
    ok(game.post("/seats/1", "host", bot.seat()))
    ok(game.post("/seats/0/token"))
    game.tokens[0] = ok(game.post("/seats/0/token"))["token"]
    deadline = game.play(1)["seats"][1]["deadline"]
    changes = reader.drain()
    assert [change["asked"] for change in changes] == [
        [],
        [{"seat": 0, "player": None, "bot": None, "deadline": None}],
        [],
        [],
        [{"seat": 1, "player": None, "bot": bot.id, "deadline": deadline}],
    ]
    assert {name: changes[0][name] for name in changes[0].keys() - {"id", "events", "asked"}} == {
        "game_id": game.id,
        "kind": "photosynthesis",
        "tags": ["a"],
        "version": 1,
        "rematch": None,
        "deleted": False,
    }


def test_a_copy_is_one_change_with_its_last_command(admin):
    game = admin.create()
    game.play(6)
    reader = FeedReader(admin)
    fork = Game(admin, ok(game.post("/fork"), 201))
    ok(game.post("/resign", 0))
    export = {"content": game.get("/export").content, "headers": {"Content-Type": "application/x-ndjson"}}
    imported = Game(admin, ok(admin.post("/v1/games/import", **export), 201))
    changes = reader.drain()
    for copy in (fork, imported):
        (change,) = (change for change in changes if change["game_id"] == copy.id)
        assert change["events"] == commands_of(copy.events())[-1]
        assert [asked["seat"] for asked in change["asked"]] == copy.read()["to_move"]


def test_a_rematch_and_a_deletion_are_one_change_each_and_a_deletion_takes_the_earlier_ones(admin):
    game = admin.create("solstice", tags=["cup"])
    early, reader = FeedReader(admin), FeedReader(admin)
    version = ok(game.post("/resign", 0))["game"]["version"]
    (rematch,) = {ok(one)["game"]["id"] for one in at_once(*[lambda: game.post("/rematch", 0)] * 4)}
    assert [(one["rematch"], one["version"], bool(one["events"])) for one in reader.drain(game)] == [
        (None, version, True),
        (rematch, version, False),
    ]
    at_once(game.delete, game.delete, game.delete)
    (deletion,) = reader.drain(game, kind="solstice", tag="cup", type="deleted")
    assert (deletion["deleted"], deletion["events"], deletion["version"]) == (True, [], version)
    assert early.drain(game) == [deletion]


def test_filters_combine(admin):
    start = FeedReader(admin).cursor
    both, one = admin.create(tags=["a", "50%_'&"]), admin.create("solstice", [HUMAN, OPEN], tags=["a"])
    ok(both.post("/resign", 0))

    def found(**filters):
        changes = FeedReader(admin, start, **filters).drain()
        return [(change["game_id"], change["events"][0]["type"]) for change in changes]

    created, waiting, resigned = found()
    assert found(tag="a") == [created, waiting, resigned]
    assert found(tag=["a", "50%_'&"]) == [created, resigned]
    assert found(kind="solstice") == [(one.id, "game_created")]
    assert found(type="game_finished") == [resigned]
    assert found(type="asked") == [created]
    assert found(type=["asked", "game_finished"], kind="photosynthesis", tag="") == [created, resigned]
    assert found(type="game_finished", kind="solstice") == []


@pytest.mark.parametrize(
    "query", [{"type": "game_finishd"}, {"kind": "chess"}, {"tag": ["a"] * 17}, {"limit": 0}]
)
def test_a_bad_filter_is_refused_by_name(admin, query):
    assert refused(admin.get("/v1/feed", **query), 422, "invalid_request")["errors"][0]["pointer"].startswith(
        *query
    )


def test_a_wrong_or_foreign_cursor_is_refused(admin):
    good = FeedReader(admin).cursor
    assert len(good) < 1000
    changed = good[:40] + ("B" if good[40] == "A" else "A") + good[41:]
    for cursor in ("0", "f1.", "f1.é", good[:-8], changed, "001766660000000-" + "a" * 20):
        assert (
            refused(admin.get("/v1/feed", after=cursor), 422, "invalid_request")["errors"][0]["pointer"]
            == "after"
        )


def test_a_wait_ends_with_the_first_change_that_passes_the_filter(admin):
    game, reader = admin.create(), FeedReader(admin, type="game_finished")
    assert reader.page(wait=0.1)["changes"] == []
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(reader.page, wait=60)
        game.play(2)
        time.sleep(0.2)
        assert not waiting.done()
        ok(game.post("/resign", 0))
        assert [change["game_id"] for change in waiting.result(30)["changes"]] == [game.id]


def test_a_page_ends_at_its_size_and_a_scan_at_its_time(admin, service, monkeypatch):
    start = service.feed.start("now")
    admin.create().play(3)
    monkeypatch.setattr(reading, "_SCAN_SECONDS", -1)
    page = service.feed.read(start, FeedFilter(kind="daybreak"), 100)
    assert (page.changes, page.more, page.next == start) == ([], True, False)
    monkeypatch.undo()
    monkeypatch.setattr(reading, "PAGE_BYTES", 1)
    page = service.feed.read(start, FeedFilter(), 100)
    assert (len(page.changes), page.more) == (1, True)


def test_a_damaged_game_is_marked_and_holds_up_no_other(admin, service):
    reader = FeedReader(admin)
    damaged, sound = admin.create(seats=[HUMAN, ai()]), admin.create()
    with Redis.from_url(service.settings.redis_url) as redis:
        redis.xadd(keys.of_game(damaged.id).log, {"format": 1, "time": 1, "event": "{"}, id="4-0")
    ok(damaged.post("/abort"))
    assert [(one["game_id"], one.get("damaged"), bool(one["events"])) for one in reader.drain()] == [
        (damaged.id, True, False),
        (sound.id, None, True),
        (damaged.id, True, False),
    ]
    ok(damaged.delete(), 204)
    assert [one["deleted"] for one in reader.drain(kind="photosynthesis")] == [True]


def test_a_game_whose_store_is_down_is_not_skipped(admin, service, monkeypatch):
    def unavailable(*_):
        raise StorageError(ConnectionError())

    start = service.feed.start("now")
    admin.create()
    monkeypatch.setattr(service.games.logs, "read", unavailable)
    with pytest.raises(StorageError):
        service.feed.read(start, FeedFilter(), 100)


def test_the_client_follows_it(admin, service):
    with Client(admin.url, api_key=service.settings.admin_keys[0]) as client:
        pages = client.feed(kind="solstice", tags=["x", "y"], types=["asked"]).follow("now")
        assert next(pages)["changes"] == []
        admin.create("solstice", tags=["x"])
        game = admin.create("solstice", tags=["y", "x"])
        assert [change["game_id"] for change in next(pages)["changes"]] == [game.id]
