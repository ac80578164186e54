"""The parts of Celery that we rely on and that its manual does not promise."""

import inspect

from celery.worker.consumer import Consumer

from service.settings import Settings
from workers.celery_internals import EagerConsumer, consumed_queues
from workers.queues import celery_for


def test_a_worker_knows_the_queues_that_it_was_started_on():
    app = celery_for(Settings())
    app.select_queues(["calls"])
    assert list(consumed_queues(app)) == ["calls"]


def test_celery_still_reconnects_through_the_method_that_we_replace():
    ours, theirs = (inspect.signature(one.ensure_connected) for one in (EagerConsumer, Consumer))
    assert list(ours.parameters) == list(theirs.parameters)
    assert "self.ensure_connected(" in inspect.getsource(Consumer)
