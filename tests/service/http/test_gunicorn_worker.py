"""The parts of gunicorn that we rely on and that its manual does not promise."""

import inspect

import pytest
from gunicorn.workers.ggevent import GeventWorker

from service.http.gunicorn_worker import GracefulWorker

REPLACED = [
    name for name, member in vars(GracefulWorker).items() if inspect.isfunction(member) and name[0] != "_"
]


@pytest.mark.parametrize("method", REPLACED)
def test_gunicorn_still_has_each_method_that_our_worker_replaces(method):
    ours, theirs = (inspect.signature(getattr(one, method)) for one in (GracefulWorker, GeventWorker))
    assert list(ours.parameters) == list(theirs.parameters)
