"""Races and operators' mistakes that could lose a game, or a part of one."""

import json

import pytest

from benchmarks.import_export import long_log
from service.read_models.listing import index_row
from service.storage.errors import WrongDatabase
from service.storage.index_records import GameFilter
from service.storage.redis import keys
from service.storage.sql import tables
from service.storage.sql.connections import Connections
from tests.harness.api import Game, ok, refused
from tests.harness.hooks import Hook
from tests.service.archiving.deployment import Deployment
from treering.games.refusals import InvalidRequest
from treering.table.export import MEDIA_TYPE


def exported(site, **query):
    answer = site.admin.get("/v1/games/export", scope="all", **query)
    assert answer.status_code == 200, answer.text
    return [json.loads(line) for line in answer.content.splitlines()]


def without(members, name):
    return {one: value for one, value in members.items() if one != name}


def archived_with_two_pages(site):
    headers = {"Content-Type": MEDIA_TYPE}
    game = Game(site.api, ok(site.api.post("/v1/games/import", content=long_log(600), headers=headers), 201))
    ok(game.post("/abort", "host"))
    site.archive(game)
    return game


def copy_of(site, url):
    """Return the URL of a copy of the database, as its own tools would make."""
    held = site.service.database.read(
        lambda old: {one: old.connection.execute(one.select()).all() for one in tables.metadata.sorted_tables}
    )
    with Connections(url).transaction(create=True) as new:
        for table, found in held.items():
            new.connection.execute(table.delete())
            if found:
                new.connection.execute(table.insert(), [row._asdict() for row in found])
    return url


def test_nothing_is_archived_into_a_file_that_has_been_moved_away(tmp_path):
    file = tmp_path / "archive.sqlite"
    with Deployment(tmp_path, f"sqlite:///{file}") as site:
        archived, game = site.ended(), site.ended()
        site.archive(archived)
        file.rename(tmp_path / "away")
        with pytest.raises(WrongDatabase):
            site.service.archiver.archive([game.id])
        assert site.in_redis(game)
        refused(archived.get(), 503, "unavailable")
        assert not file.exists(), "SQLite would delete the write-ahead log that is beside an empty file"
        (tmp_path / "away").rename(file)
        assert archived.read()["status"] == "finished"
        site.archive(game)


def test_adopting_an_older_copy_ends_the_cursors_and_the_use_of_the_newer_one(site, new_database):
    site.archive(site.ended())
    older = copy_of(site, new_database())
    site.archive(site.ended())
    cursor = exported(site)[-1]["cursor"]
    try:
        site.run("rebuild", "--adopt-database", database_url=older)
        with pytest.raises(WrongDatabase, match="not the one"):
            site.service.database.check()
        adopted = site.service_with(database_url=older)
        for _ in range(3):
            adopted.archiver.index([site.ended().id])
        with pytest.raises(InvalidRequest):
            adopted.bulk_export.lines(GameFilter(), cursor)
    finally:
        site.run("rebuild", "--adopt-database")


def test_adopting_the_same_database_again_keeps_the_cursors(site):
    site.archive(site.ended())
    cursor = exported(site)[-1]["cursor"]
    site.run("rebuild", "--adopt-database")
    assert exported(site, cursor=cursor) == []


def test_a_second_redis_cannot_share_a_database_that_has_only_running_games_yet(site, redis_url):
    site.api.create()
    site.index()
    with pytest.raises(WrongDatabase, match="another Redis"):
        site.service_with(redis_url=redis_url).database.check()


def test_a_slow_rebuild_does_not_list_an_archived_game_as_running(site):
    game = site.api.create()
    loaded = site.service.games.load(game.id)
    ok(game.post("/resign", 0))
    site.archive(game)
    site.service.archiver.store_rows([game.id], [index_row(loaded.metadata, loaded.table)])
    assert [line["game"]["id"] for line in exported(site)] == [game.id]


def test_a_log_in_redis_is_not_continued_from_a_row_that_it_has_replaced(site, tmp_path):
    game = site.api.create()
    site.run("backup", tmp_path / "backup")
    ok(game.post("/resign", 0))
    site.archive(game)
    site.run("restore", tmp_path / "backup", "--overwrite")
    assert site.service.logs.events(game.id, game.read()["version"], 100) == []


def test_a_game_that_is_deleted_as_it_is_saved_is_not_saved_as_damaged(site, monkeypatch):
    game, read = archived_with_two_pages(site), site.service.database.read

    def then_deleted(query):
        monkeypatch.undo()
        found = read(query)
        ok(game.delete(), 204)
        site.index()
        return found

    monkeypatch.setattr(site.service.database, "read", then_deleted)
    assert site.service.logs.dump(game.id) is None


def test_a_game_whose_last_page_is_damaged_is_not_restored_as_a_shorter_one(site, tmp_path):
    game = archived_with_two_pages(site)
    site.sql("UPDATE treering_archived_pages SET events = :junk WHERE number = 1", junk=b"what is left")
    site.run("backup", tmp_path / "backup")
    site.empty()
    assert f"game {game.id} is kept" in site.run("restore", tmp_path / "backup")
    refused(game.get("", "host"), 422, "invalid_log")
    assert b"what is left" in site.service.logs.dump(game.id).log[-1][1].values()
    ok(game.delete(), 204)


def test_a_bots_extension_does_not_stay_in_redis(site):
    game = site.ended()
    site.redis.hset(keys.of_game(game.id).extensions, "0", "{}")
    site.archive(game)
    assert site.keys(f"*{game.id}*") == []


def test_the_sweep_unlists_a_game_that_a_failover_has_lost(site):
    lost, kept = site.api.create(), site.api.create()
    site.index()
    site.redis.delete(*keys.of_game(lost.id))
    list(site.service.sweeper.sweep())
    site.index()
    assert site.listed(site.admin, scope="all") == [kept.id]


def test_a_resumed_restore_delivers_to_a_game_that_was_archived_before_it_had_its_jobs(site, tmp_path):
    game = site.ended()
    with Hook() as hook:
        ok(game.post("/subscriptions", 0, {"url": hook.url}), 201)
        site.run("backup", tmp_path / "backup")
        site.redis.delete(keys.outbox(keys.shard_of(game.id)))
        site.archive(game)
        site.run("restore", tmp_path / "backup", "--skip-existing")
        site.do_jobs()
    assert [call.data["events"] for call in hook.calls] == [game.events(0)]


def test_rebuild_unlinks_a_deleted_rematch_from_an_archived_game_too(site):
    game = site.ended()
    path = f"/v1/games/{ok(game.post('/rematch', 0))['game']['id']}"
    ok(site.api.post(f"{path}/abort", token=game.tokens["host"]))
    ok(site.admin.request("DELETE", path), 204)
    site.archive(game)
    site.run("rebuild")
    assert game.read()["rematch"] is None


def test_an_entry_that_is_damaged_or_lacks_any_member_is_remade_from_its_game(site):
    game = site.ended(visibility="public")
    site.archive(game)
    (entry,) = ok(site.api.get("/v1/games"))["games"]
    older = [without(entry, name) for name in entry]
    older += [
        entry | {"seats": [without(seat, name) for seat in entry["seats"]]} for name in entry["seats"][0]
    ]
    for stored in ("junk", *map(json.dumps, older)):
        site.sql("UPDATE treering_games SET entry = :entry", entry=stored)
        assert ok(site.api.get("/v1/games"))["games"] == [line["game"] for line in exported(site)] == [entry]
    site.index()
    assert json.loads(site.sql("SELECT entry FROM treering_games")[0].entry) == entry


def test_an_entry_in_the_lobby_that_lacks_a_member_is_remade_too(site):
    site.api.create(visibility="public")
    site.do_jobs()
    (entry,) = ok(site.api.get("/v1/games"))["games"]
    site.service.lobby_store.put([(without(entry, "paused"), 1)], force=True)
    assert ok(site.api.get("/v1/games"))["games"] == [entry]
