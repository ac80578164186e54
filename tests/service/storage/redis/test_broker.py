"""How kombu stores a queue, which the broker's depth and trimming rely on."""

from service.settings import Settings
from service.storage.redis.broker import CALLS, Broker
from workers.queues import TASK, celery_for


def test_a_queue_is_counted_and_loses_its_oldest_tasks_when_trimmed(redis_url):
    settings = Settings(redis_url=redis_url)
    celery, broker = celery_for(settings), Broker(settings)
    for job in ("oldest", "older", "newest"):
        celery.send_task(TASK, [job], queue=CALLS)
    assert broker.depth(CALLS) == 3

    broker.trim(longest=1)
    with celery.connection() as connection, connection.SimpleQueue(celery.amqp.queues[CALLS]) as queue:
        assert queue.get(timeout=10).payload[0] == ["newest"]
    assert broker.depth(CALLS) == 0
