"""How kombu stores a queue, which the broker's depth and trimming rely on."""

from service.settings import Settings
from service.storage.redis.broker import BACKGROUND, CALLS, THINK, URGENT, Broker
from workers.queues import TASK, celery_for


def test_a_queue_is_counted_and_loses_its_oldest_tasks_when_trimmed(redis_url):
    settings = Settings(redis_url=redis_url)
    celery, broker = celery_for(settings), Broker(settings)
    for job in ("oldest", "older", "newest"):
        celery.send_task(TASK, [job], queue=CALLS)
    assert broker.depth(CALLS) == 3

    broker.trim(longest=1)
    with (
        celery.connection() as connection,
        connection.SimpleQueue(celery.amqp.queues[CALLS], no_ack=True) as queue,
    ):
        assert queue.get(timeout=10).payload[0] == ["newest"]
    assert broker.depth(CALLS) == 0


def test_both_priorities_are_counted_and_trimmed_and_the_urgent_is_taken_first(redis_url):
    settings = Settings(redis_url=redis_url)
    celery, broker = celery_for(settings), Broker(settings)
    for job, priority in (("cut", BACKGROUND), ("early", BACKGROUND), ("late", URGENT)):
        celery.send_task(TASK, [job], queue=THINK, priority=priority)
    assert (broker.depth(THINK), broker.depth(THINK, [URGENT])) == (3, 1)

    broker.trim(longest=1)
    with (
        celery.connection() as connection,
        connection.SimpleQueue(celery.amqp.queues[THINK], no_ack=True) as queue,
    ):
        assert [queue.get(timeout=10).payload[0] for _ in range(2)] == [["late"], ["early"]]
    assert broker.depth(THINK) == 0
