"""Backup, restore and rebuild over both stores."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from service.storage.sql import tables
from service.upkeep.backup import records
from tests.harness.api import ok


def test_a_backup_holds_both_stores_and_carries_a_server_to_another_database(site, tmp_path):
    archived, live, running = site.ended(visibility="public", tags=["oak"]), site.ended(), site.api.create()
    rematch = ok(archived.post("/rematch", 0))["game"]["id"]
    ok(site.api.post(f"/v1/games/{rematch}/abort", token=archived.tokens["host"]))
    site.index()
    site.service.archiver.archive([archived.id, rematch])
    before = [game.read(0) for game in (archived, live, running)], site.listed(tag="oak")

    assert "Saved 4 games" in site.run("backup", tmp_path / "backup")
    assert "already has 4 games" in site.run("restore", tmp_path / "backup", status=1)
    site.empty()
    assert "Restored 4 games" in site.run("restore", tmp_path / "backup")
    assert ([game.read(0) for game in (archived, live, running)], site.listed(tag="oak")) == before


def test_restore_moves_old_games_on_to_the_archive_as_it_goes(site, tmp_path, monkeypatch):
    game = site.ended()
    site.run("backup", tmp_path / "backup")
    site.empty()
    monkeypatch.setenv("TREERING_ARCHIVE_AFTER_SECONDS", "0")
    site.run("restore", tmp_path / "backup")
    assert (game.read()["status"], site.in_redis(game)) == ("finished", False)


def test_a_game_that_is_put_back_to_a_running_version_is_played_on_and_archived_anew(site, tmp_path):
    game = site.api.create(visibility="public")
    site.run("backup", tmp_path / "backup")
    ok(game.post("/resign", 0))
    site.archive(game)
    site.run("restore", tmp_path / "backup", "--overwrite")
    assert site.listed(status="finished") == []
    ok(game.post("/resign", 1))
    site.archive(game)
    assert game.read()["result"]["winners"] == [0]


@pytest.mark.parametrize("moves", ["to the archive", "back to Redis"])
def test_a_backup_misses_no_game_that_moves_meanwhile(site, moves):
    site.api.create()
    games = [site.ended() for _ in range(4)]
    if moves == "back to Redis":
        site.archive(*games)
    saving = site.service.inject(records)(pytest.fail)
    saved = [next(saving)]
    for game in games:
        site.archive(game) if moves == "to the archive" else site.service.logs.bring_back(game.id)
    ids = [record.id for record in (*saved, *saving)]
    assert len(ids) == len(set(ids)) == 5


def test_rebuild_keeps_the_link_to_a_rematch_that_is_archived(site):
    game = site.ended()
    rematch = ok(game.post("/rematch", 0))["game"]["id"]
    ok(site.api.post(f"/v1/games/{rematch}/abort", token=game.tokens["host"]))
    site.index()
    site.service.archiver.archive([rematch])
    site.run("rebuild")
    assert (game.read()["rematch"], site.service.logs.in_redis(rematch)) == (rematch, False)


@pytest.mark.parametrize("command", ["backup", "restore", "rebuild"])
def test_without_the_archive_that_redis_names_upkeep_stops(site, new_database, tmp_path, command):
    site.archive(site.ended())
    site.run("backup", tmp_path / "restore")
    arguments = [command] if command == "rebuild" else [command, tmp_path / command]
    assert "TREERING_DATABASE_URL" in site.run(*arguments, status=1, database_url="")
    assert "is empty" in site.run(*arguments, status=1, database_url=new_database())
    assert not (tmp_path / "backup").exists()


def test_the_migrations_give_the_tables_that_the_code_uses(site):
    def differences(session):
        context = MigrationContext.configure(session.connection, opts={"version_table": tables.schema.name})
        return compare_metadata(context, tables.metadata), context.get_current_revision()

    assert site.service.database.read(differences) == ([], tables.REVISION)


def test_after_redis_is_lost_an_older_backup_does_not_undo_games_that_were_archived_since(site, tmp_path):
    archived, running = site.api.create(), site.api.create()
    site.run("backup", tmp_path / "backup")
    ok(archived.post("/resign", 0))
    site.archive(archived)
    site.redis.flushall()
    site.run("rebuild", "--adopt-database")
    site.run("restore", tmp_path / "backup", "--skip-existing")
    assert [game.read()["status"] for game in (archived, running)] == ["finished", "running"]
