"""A game whose values in Redis are damaged is named, saved as it is, and can be aborted and deleted."""

import pytest

from benchmarks.import_export import long_log
from service.storage.redis import keys
from tests.harness.api import Game, ok, refused
from treering.table.export import MEDIA_TYPE

pytestmark = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)


def rewrite(redis, own, seq, **fields):
    entries = redis.xrange(own.log)
    redis.delete(own.log)
    for number, (entry_id, stored) in enumerate(entries, 1):
        changes = {name.encode(): value for name, value in fields.items()} if number == seq else {}
        redis.xadd(own.log, stored | changes, id=entry_id)


DAMAGE = {
    "time": lambda redis, own: rewrite(redis, own, redis.xlen(own.log), time=b"17x"),
    "bytes": lambda redis, own: rewrite(redis, own, redis.xlen(own.log), time=b"1", event=b"\xff\xfe"),
    "heading": lambda redis, own: redis.hset(own.head, "heading", "{"),
    "no heading": lambda redis, own: redis.hdel(own.head, "heading"),
    "seed": lambda redis, own: redis.hdel(own.head, "seed"),
    "status": lambda redis, own: redis.hset(own.head, "status", "?"),
    "gap": lambda redis, own: redis.xdel(own.log, "5-0"),
    "last event": lambda redis, own: redis.xdel(own.log, f"{redis.xlen(own.log)}-0"),
    "no log": lambda redis, own: redis.delete(own.log),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_is_refused_and_can_be_aborted_and_deleted(site, damage):
    game = site.api.create()
    game.play(4)
    DAMAGE[damage](site.redis, keys.of_game(game.id))
    for route in ("", "/events", "/scores", "/export"):
        refused(game.get(route, 0), 422, "invalid_log")
    assert f"game {game.id} is damaged" in site.web.log
    refused(game.post("/abort", 0), 403, "forbidden")
    assert ok(game.post("/abort", "host"))["events"][0]["type"] == "game_aborted"
    ok(game.delete(), 204)
    assert site.keys(f"*{game.id}*") == []


@pytest.mark.parametrize("damage", [name for name in DAMAGE if name != "last event"])
def test_upkeep_does_the_rest_names_the_game_and_keeps_its_bytes(site, tmp_path, damage):
    broken, healthy = site.api.create(visibility="public"), site.api.create(visibility="public")
    broken.play(4)
    own = keys.of_game(broken.id)
    DAMAGE[damage](site.redis, own)
    stored = site.redis.hgetall(own.head), site.redis.xrange(own.log)

    assert f"game {broken.id} is kept" in site.run("rebuild")
    assert site.listed() == [healthy.id]
    said = site.run("backup", tmp_path / "backup")
    assert (f"game {broken.id} is damaged" in said, "Saved 2 games" in said) == (True, True)
    site.empty()
    assert f"game {broken.id} is kept" in site.run("restore", tmp_path / "backup")
    assert (site.redis.hgetall(own.head), site.redis.xrange(own.log)) == stored
    assert healthy.read()["status"] == "running"


@pytest.mark.parametrize("fields", [{"time": b"17x"}, {"event": b"{"}, {"event": b'{"type": "?"}'}])
def test_damage_before_a_snapshot_is_found_by_whatever_reads_that_far(site, fields):
    headers = {"Content-Type": MEDIA_TYPE}
    game = Game(site.api, ok(site.api.post("/v1/games/import", content=long_log(700), headers=headers), 201))
    rewrite(site.redis, keys.of_game(game.id), 5, **fields)
    for route, query in (("", {"at": 6}), ("/events", {}), ("/scores", {}), ("/export", {})):
        refused(game.get(route, 0, **query), 422, "invalid_log")


def test_a_rebuild_that_fails_leaves_the_lobby_as_it_was(site, monkeypatch):
    game = site.api.create(visibility="public")
    site.do_jobs()
    monkeypatch.setattr("service.upkeep.rebuild.fold_stored", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        site.run("rebuild")
    assert site.listed() == [game.id]
