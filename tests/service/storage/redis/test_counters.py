from redis import Redis

from cli.launcher.private_redis import private_redis
from service.storage.redis import keys
from service.storage.redis.connection import connect
from service.storage.redis.counters import Counters


def test_counts_outlast_a_crash_of_redis(tmp_path):
    with private_redis(tmp_path) as redis:
        counters = Counters(connect(redis.url))
        counters.count("work", "clock", "failed", amount=3)
        counters.flush()
        redis.start()
        redis.wait_until_ready()
        assert Counters(connect(redis.url)).totals() == {("work", "clock", "failed"): 3}


def test_counts_that_were_shown_come_back_after_a_failover_has_lost_them(tmp_path):
    with private_redis(tmp_path) as redis, Redis.from_url(redis.url) as store:
        counters = Counters(connect(redis.url))
        counters.count("oak", amount=5)
        counters.count("elm", amount=2)
        shown = counters.totals()
        store.hset(keys.COUNTERS, "oak", 4)
        store.hdel(keys.COUNTERS, "elm")
        assert counters.totals() == Counters(connect(redis.url)).totals() == shown
