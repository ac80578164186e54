"""The archiver's loop, as a database is added to a running deployment."""

import time

from cli.launcher.private_redis import private_redis
from service.root import Service
from service.settings import Settings
from tests.harness.api import Api, ok
from tests.harness.processes import Web
from tests.harness.waiting import wait_until
from workers.archiver import ArchiverLoop


def test_a_game_that_ends_in_a_role_that_has_yet_to_notice_the_database_is_soon_archived(tmp_path):
    with private_redis(tmp_path) as redis, Web(redis.url) as web:
        database_url = f"sqlite:///{tmp_path}/added.sqlite"
        service = Service(Settings(redis_url=redis.url, database_url=database_url, archive_after_seconds=0))
        service.database.check()
        loop = service.inject(ArchiverLoop)()

        game = Api(web.url).create()  # The web role has just seen that there is no database.
        while loop._round():
            pass
        ok(game.post("/resign", 0))

        def is_archived():
            loop._round()
            return not service.logs.in_redis(game.id)

        wait_until(is_archived, timeout=20, interval=0.2)


def test_a_worker_that_lacks_the_database_leaves_the_turn_to_one_that_has_it(tmp_path):
    with private_redis(tmp_path) as redis, Web(redis.url) as web:
        database_url = f"sqlite:///{tmp_path}/archive.sqlite"
        service = Service(Settings(redis_url=redis.url, database_url=database_url, archive_after_seconds=0))
        service.database.adopt()
        game = Api(web.url).create()
        ok(game.post("/resign", 0))
        able, unable = (
            one.inject(ArchiverLoop)() for one in (service, Service(Settings(redis_url=redis.url)))
        )
        unable_wakes = time.monotonic() + unable._attempt_round()

        def is_archived():
            nonlocal unable_wakes
            if time.monotonic() >= unable_wakes:
                unable_wakes = time.monotonic() + unable._attempt_round()
            able._attempt_round()
            return not service.logs.in_redis(game.id)

        wait_until(is_archived, timeout=30, interval=0.2)


def test_a_sweep_that_keeps_failing_does_not_stop_the_archiving(tmp_path, monkeypatch):
    with private_redis(tmp_path) as redis, Web(redis.url) as web:
        database_url = f"sqlite:///{tmp_path}/archive.sqlite"
        service = Service(Settings(redis_url=redis.url, database_url=database_url, archive_after_seconds=0))
        service.database.adopt()
        monkeypatch.setattr(service.logs, "ids_in_batches", None)
        game, loop = Api(web.url).create(), service.inject(ArchiverLoop)()
        ok(game.post("/resign", 0))

        def is_archived():
            loop._attempt_round()
            return not service.logs.in_redis(game.id)

        wait_until(is_archived, timeout=20, interval=0.2)
