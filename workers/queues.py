"""Celery's settings, and the queue for each job. Long thinking and slow bots hold nothing else up."""

from celery import Celery

from service.settings import Settings
from service.work import Job

TASK = "treering.do_work"
BROKER_PREFIX = "treering-broker:"

THINK, CHORES, CALLS = "think", "chores", "calls"

QUEUE_OF = {
    Job.THINK: THINK,
    Job.HINT: THINK,
    Job.PLAY: CHORES,
    Job.CLOCK: CHORES,
    Job.LOBBY: CHORES,
    Job.RATE: CHORES,
    Job.ASK: CALLS,
    Job.OFFER: CALLS,
    Job.TELL_START: CALLS,
    Job.TELL_END: CALLS,
    Job.FEED: CALLS,
}


def broker_url(settings: Settings) -> str:
    return settings.broker_url or settings.redis_url


def celery_for(settings: Settings) -> Celery:
    url = broker_url(settings)
    if url.startswith("unix://"):  # Celery has its own spelling for a socket.
        url = url.replace("unix://", "redis+socket://", 1).replace("db=", "virtual_host=")
    app = Celery("treering", broker=url)
    app.conf.update(
        # The ledger sends lost work again, so Celery need keep no copy, result or schedule of its own.
        broker_transport_options={"global_keyprefix": BROKER_PREFIX, "ack_emulation": False},
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        # Otherwise a thinker that is busy would sit on a task that an idle one could take.
        task_acks_late=True,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        task_default_queue=CHORES,
    )
    return app
