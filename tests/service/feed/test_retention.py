"""How long changes are kept, and which cursors expire."""

import time

import pytest
from msgspec.structs import replace
from redis import Redis

from service.feed import retention
from service.feed.retention import FeedRetention
from service.root import Service
from service.settings import Settings
from service.storage.redis import keys
from tests.harness.api import Api, ok, refused
from tests.harness.feed import FeedReader
from tests.harness.processes import Web
from tests.harness.waiting import wait_until


@pytest.fixture
def redis(alone):
    with Redis.from_url(alone[1].settings.redis_url) as redis:
        yield redis


def lengths(redis):
    return {redis.xlen(keys.feed(shard)) for shard in range(keys.SHARDS)}


def test_it_is_on_by_default_only_with_an_admin_key():
    hour = 60 * 60 * 1000
    assert Settings().feed_ms == 0
    assert Settings(admin_keys_file="keys").feed_ms == 24 * hour
    assert Settings.from_environment({"TREERING_FEED_HOURS": "0.5"}).feed_ms == hour // 2
    assert Settings.from_environment({"TREERING_FEED_HOURS": "0", "TREERING_ADMIN_KEYS": "k"}).feed_ms == 0


def test_idle_shards_are_trimmed_and_only_a_cursor_that_missed_a_change_expires(alone, redis):
    admin, service = alone
    behind, idle = FeedReader(admin), FeedReader(admin)
    game = admin.create()
    game.play(1)
    assert len(idle.drain()) == 2
    with Web(service.settings.redis_url, feed_hours=1 / 3600):
        wait_until(lambda: lengths(redis) == {1})
    refused(behind.ask(), 410, "cursor_expired")
    refused(
        admin.post("/v1/subscriptions", {"url": admin.url, "after": behind.cursor}), 410, "cursor_expired"
    )
    game.play(1)
    assert [one["version"] for one in idle.drain()] == [game.read()["version"]]
    assert len(FeedReader(admin, after="").drain()) == 1


def test_a_cursor_that_is_ahead_after_a_lossy_failover_expires_even_once_overtaken(alone, redis):
    admin, _ = alone
    game = admin.create()
    before, ahead = FeedReader(admin), FeedReader(admin)
    stream = keys.feed(keys.shard_of(game.id))
    on_the_replica = redis.dump(stream)
    game.play(1)
    ahead.drain()
    redis.restore(stream, 0, on_the_replica, replace=True)
    refused(ahead.ask(), 410, "cursor_expired")
    game.play(2)
    refused(ahead.ask(), 410, "cursor_expired")
    assert len(before.drain()) == 2


def test_a_role_without_an_admin_key_adds_to_the_feed_until_no_role_wants_it(alone, redis, monkeypatch):
    admin, service = alone
    keyless, reader = Service(replace(service.settings, admin_keys=())), FeedReader(admin)
    keeper = keyless.inject(FeedRetention)()
    with Web(service.settings.redis_url) as web:
        game = Api(web.url).create()
    assert len(reader.drain(game)) == 1
    monkeypatch.setattr(retention, "_UNWANTED_MS", 0)
    time.sleep(0.01)
    keeper.close_if_unwanted()
    refused(reader.ask(), 410, "cursor_expired")


def test_with_no_hours_nothing_is_kept_and_the_route_names_the_setting(alone, redis):
    admin, service = alone
    FeedReader(admin)
    with Web(service.settings.redis_url, admin_keys=service.settings.admin_keys, feed_hours=0) as web:
        off = Api(web.url, **{"X-API-Key": service.settings.admin_keys[0]})
        game = off.create()
        ok(game.post("/abort"))
        ok(game.post("/rematch"))
        ok(game.delete(), 204)
        assert "--feed-hours" in refused(off.get("/v1/feed"), 501, "not_configured")["detail"]
        refused(off.post("/v1/subscriptions", {"url": web.url}), 501, "not_configured")
    assert redis.keys("treering:*:changes*") == []
