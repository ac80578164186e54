"""The parts of redis-py that we rely on and that its manual does not promise."""

import hiredis
import pytest
from redis import BlockingConnectionPool, ConnectionError, ResponseError, Sentinel

from service.storage.redis import internals
from service.storage.redis.connection import connect


def test_commands_sent_together_each_get_their_own_answer(redis_url):
    commands = [("ECHO", "oak"), ("NO-SUCH-COMMAND",), ("ECHO", "elm")]
    with internals.borrowed_connection(connect(redis_url)) as connection:
        first, error, last = internals.send_together(connection, list(map(hiredis.pack_command, commands)))
    assert (first, type(error), last) == (b"oak", ResponseError, b"elm")


def test_the_options_in_a_url_are_read_with_their_types():
    options = internals.options_in_url("redis://:a%40b@host:7000/2?socket_timeout=1.5")
    assert options == {"host": "host", "port": 7000, "password": "a@b", "db": 2, "socket_timeout": 1.5}


def test_a_sentinel_pool_waits_for_a_free_connection():
    pool = internals.BlockingSentinelPool("games", Sentinel([]), max_connections=1, timeout=0.01)
    pool.pool.get()
    with pytest.raises(ConnectionError, match="No connection available"):
        pool.get_connection()


def test_each_node_of_a_cluster_gets_a_pool_with_our_limits():
    pool = internals.blocking_node_pools({"max_connections": 3})(host="127.0.0.1", max_connections=100)
    assert (type(pool), pool.max_connections) == (BlockingConnectionPool, 3)


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_subscriber_reads_each_message_waits_for_none_and_forgets_a_channel_that_it_left(
    redis_url, protocol
):
    redis = connect(f"{redis_url}{'&' if '?' in redis_url else '?'}protocol={protocol}")
    with redis.pubsub() as pubsub:
        pubsub.subscribe("oak", "elm")
        assert [internals.next_message(pubsub, 30)["type"] for _ in range(2)] == ["subscribe"] * 2
        assert internals.next_message(pubsub, 0.01) is None
        redis.publish("oak", 7)
        assert internals.next_message(pubsub, 30)["data"] == b"7"
        pubsub.unsubscribe("oak")
        assert internals.next_message(pubsub, 30)["type"] == "unsubscribe"
        assert list(pubsub.channels) == [b"elm"]
        pubsub.ping()
        assert internals.next_message(pubsub, 30)["type"] == "pong"
