from types import SimpleNamespace

import pytest

from service.refusals import RateLimited
from service.storage.redis import keys
from service.storage.redis.connection import connect
from service.storage.redis.throttle import Throttle

PER_SECOND = 500
COST_MICROSECONDS = 2000


@pytest.fixture
def redis(redis_url):
    return connect(redis_url)


@pytest.fixture
def clock(monkeypatch):
    """The processes' own clock stands still. Redis's goes on, and pays requests off."""
    clock = SimpleNamespace(monotonic=lambda: 1)
    monkeypatch.setattr("service.storage.redis.throttle.time", clock)
    return clock


def microseconds(redis):
    seconds, fraction = redis.time()
    return seconds * 10**6 + fraction


def test_a_caller_far_from_the_limit_costs_one_round_trip_in_ten(redis, clock):
    throttle = Throttle(redis)
    throttle.admit("loads the script", PER_SECOND)
    redis.config_resetstat()
    for _ in range(100):
        throttle.admit("calm", PER_SECOND)
    assert redis.info("commandstats")["cmdstat_evalsha"]["calls"] == 10


def test_requests_that_were_let_through_unasked_are_charged_with_the_next(redis, clock):
    throttle = Throttle(redis)
    for _ in range(10):
        throttle.admit("charged", PER_SECOND)
    before = microseconds(redis)
    throttle.admit("charged", PER_SECOND)
    assert int(redis.get(keys.throttle("charged"))) >= before + 10 * COST_MICROSECONDS


def test_what_other_processes_have_counted_holds_within_ten_requests_or_ten_seconds(redis, clock):
    busy, quiet = Throttle(redis), Throttle(redis)
    for throttle in (busy, quiet):
        throttle.admit("greedy", PER_SECOND)
    redis.set(keys.throttle("greedy"), microseconds(redis) + 3600 * 10**6)
    for _ in range(9):
        busy.admit("greedy", PER_SECOND)
    for throttle, second in ((busy, 1), (busy, 1), (quiet, 12)):
        clock.monotonic = lambda second=second: second
        with pytest.raises(RateLimited):
            throttle.admit("greedy", PER_SECOND)
