"""Scripts that share a round trip still get their own answers."""

import pytest
from redis import ConnectionError, ResponseError, TimeoutError

from service.storage.redis.batcher import Batcher
from service.storage.redis.connection import Script, connect
from tests.harness.api import at_once

SET = Script("set_if_game_exists")


def test_each_caller_gets_its_own_answer_or_error_even_when_the_script_cache_is_lost(redis_url):
    redis = connect(redis_url)
    batches = Batcher(redis)
    redis.set("batches:owner", 1)
    redis.script_flush()

    def store(number):
        target = "batches:owner" if number == 7 else "batches:hash"
        try:
            return [
                batches.run(SET, ["batches:owner", target], "HSET", number, f"{number}.{n}")
                for n in range(20)
            ]
        except ResponseError:
            return "wrong type"

    answers = at_once(*[lambda number=number: store(number) for number in range(30)])
    assert answers.pop(7) == "wrong type"
    assert answers == [[b"%d.%d" % (number, n) for n in range(20)] for number in range(30) if number != 7]


def test_when_redis_is_gone_nobody_is_left_waiting(tmp_path):
    batches = Batcher(connect(f"unix://{tmp_path}/none"))

    def fail():
        with pytest.raises(ConnectionError):
            batches.run(SET, ["a", "b"], "HSET", 1, 1)
        return True

    assert at_once(*[fail] * 20) == [True] * 20


def test_an_answer_that_comes_too_late_is_not_taken_for_the_next(redis_url):
    redis, operator = connect(f"{redis_url}?socket_timeout=0.5"), connect(redis_url)
    batches, keys = Batcher(redis), ["late:owner", "late:hash"]
    operator.set("late:owner", 1)
    assert batches.run(SET, keys, "HSET", "field", "first") == b"first"

    operator.client_pause(10_000, all=False)
    try:
        with pytest.raises(TimeoutError):
            batches.run(SET, keys, "HSET", "field", "late")
    finally:
        operator.client_unpause()
    assert batches.run(SET, keys, "HSET", "other", "next") == b"next"
