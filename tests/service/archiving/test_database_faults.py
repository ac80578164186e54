"""With the database down or wrong, play goes on, nothing leaves Redis, and no game is said to be missing."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg
import pytest

from service.root import Service
from service.settings import Settings
from service.storage.errors import DatabaseError, WrongDatabase
from service.storage.redis import keys
from tests.harness.api import Api, at_once, ok, refused
from tests.harness.processes import Server, Web
from tests.harness.waiting import wait_until


@contextmanager
def stopped(postgres):
    postgres.crash()
    try:
        yield
    finally:
        postgres.start()


@pytest.mark.parametrize("new_database", ["postgresql"], indirect=True)
@pytest.mark.parametrize("fault", [stopped, lambda postgres: postgres.frozen()], ids=["stopped", "frozen"])
def test_play_goes_on_without_the_database_and_it_catches_up(site, postgres, fault):
    archived = site.ended(visibility="public")
    site.archive(archived)
    archived.read()
    with fault(postgres):
        game = site.ended(visibility="public", tags=["oak"])
        ok(game.post("/rematch", 0))
        site.do_jobs()
        needing_it = [
            archived.get,
            lambda: site.api.get("/v1/games", tag="oak"),
            lambda: site.api.get("/v1/games/export"),
        ]
        *answers, listed = at_once(*needing_it, lambda: site.listed(status="finished"))
        for answer in answers:
            refused(answer, 503, "unavailable")
        assert listed == [game.id]
        with pytest.raises(DatabaseError):
            site.service_with().archiver.archive([game.id])
        assert site.in_redis(game)
    site.archive(game)
    assert site.listed(status="finished") == [game.id, archived.id]


def test_while_another_holds_the_lock_nothing_leaves_redis_and_reads_go_on(site, monkeypatch):
    monkeypatch.setattr("service.storage.sql.dialects._LOCK_SECONDS", 0.1)
    archived, game = site.ended(), site.ended()
    site.archive(archived)
    with site.service.database.write():
        with pytest.raises(DatabaseError, match="lock"):
            site.service_with().archiver.archive([game.id])
        assert (site.in_redis(game), archived.read()["status"]) == (True, "finished")


@pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)
def test_when_the_database_is_full_nothing_leaves_redis(site):
    games, service = [site.ended() for _ in range(12)], site.service_with()
    with closing(sqlite3.connect(site.database_url.removeprefix("sqlite:///"))) as connection:
        connection.execute("VACUUM")
    service.database.read(
        lambda session: session.connection.exec_driver_sql("PRAGMA max_page_count = 1").all()
    )
    with pytest.raises(DatabaseError, match="full"):
        service.archiver.archive([game.id for game in games])
    assert all(map(site.in_redis, games))
    site.archive(*games)


def test_a_role_with_no_database_says_so_and_answers_503(site):
    game = site.ended()
    site.archive(game)
    with Web(site.redis_url) as web:
        assert "TREERING_DATABASE_URL is not set" in web.log
        problem = refused(game.through(Api(web.url)).get(), 503, "unavailable")
        assert "TREERING_DATABASE_URL" in problem["detail"]
        live = Api(web.url).create(visibility="public", tags=["oak"])
    site.index()
    assert site.listed(tag="oak") == [live.id]


def test_an_empty_foreign_older_or_newer_database_is_refused_until_it_is_adopted(site, new_database):
    game, other = site.ended(), new_database()
    site.archive(game)

    def complaint(**settings):
        with pytest.raises(WrongDatabase) as raised:
            site.service_with(**settings).games.load(game.id)
        return raised.value.reason

    assert "is empty" in complaint(database_url=other)
    site.run("rebuild", "--adopt-database", database_url=other)
    assert "is not the one" in complaint()
    site.redis.delete(keys.DATABASE)
    assert "another Redis" in complaint()
    site.run("rebuild", "--adopt-database")
    site.redis.hincrby(keys.DATABASE, "position", 5)
    assert "older copy" in complaint()
    refused(game.get(), 503, "unavailable")
    site.run("rebuild", "--adopt-database")

    sqlite = site.database_url.startswith("sqlite")
    with closing(
        sqlite3.connect(site.database_url[10:]) if sqlite else psycopg.connect(site.database_url)
    ) as raw:
        raw.execute("UPDATE treering_schema SET version_num = version_num || '0'")
        raw.commit()
        assert "newer Treering" in complaint()
        raw.execute("UPDATE treering_schema SET version_num = rtrim(version_num, '0')")
        raw.commit()
    assert game.read()["status"] == "finished"


def test_a_deployment_with_no_database_keeps_games_in_redis_and_names_the_setting(redis_url):
    with Web(redis_url) as web:
        api = Api(web.url)
        old, running = api.create(), api.create()
        ok(old.post("/abort", "host"))
        for answer in (api.get("/v1/games", tag="oak"), api.get("/v1/games/export")):
            assert "--database-url" in refused(answer, 501, "not_configured")["detail"]
        service = Service(Settings(redis_url=redis_url, keep_days=1e-8))
        assert service.archive_queues.due(0).to_index == []
        list(service.sweeper.sweep())
        assert (old.get().status_code, running.get().status_code) == (404, 200)


def test_serve_archives_into_its_folder_by_itself_and_other_roles_find_the_file():
    with Server(archive_after_seconds=0) as server, Web(server.redis_url) as web:
        game = Api(web.url).create(visibility="public", tags=["oak"])
        ok(game.post("/resign", 0))
        wait_until(lambda: not Service(Settings(redis_url=server.redis_url)).logs.in_redis(game.id), 60, 0.2)
        assert game.read() == game.through(Api(server.url)).read()
        assert ok(Api(web.url).get("/v1/games", tag="oak"))["games"][0]["id"] == game.id
        assert (server.data_dir / "archive.sqlite").stat().st_mode & 0o077 == 0
