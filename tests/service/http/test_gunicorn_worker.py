"""The parts of gunicorn that we rely on and that its manual does not promise."""

import inspect
import socket
import sys
import time
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import psutil
import pytest
from gunicorn.workers.ggevent import GeventWorker

from cli.launcher.child import Child
from service.http.gunicorn_worker import GracefulWorker
from tests.harness.processes import environment_with

KEEP_ALIVE_SECONDS = 1
REPLACED = [
    name for name, member in vars(GracefulWorker).items() if inspect.isfunction(member) and name[0] != "_"
]


@pytest.mark.parametrize("method", REPLACED)
def test_gunicorn_still_has_each_method_that_our_worker_replaces(method):
    ours, theirs = (inspect.signature(getattr(one, method)) for one in (GracefulWorker, GeventWorker))
    assert list(ours.parameters) == list(theirs.parameters)


@pytest.fixture
def gunicorn(tmp_path):
    """Our worker with a short keep-alive time. Gives its master process, and a connection to it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [
            *(sys.executable, "-m", "gunicorn", "--no-control-socket", f"--bind=fd://{listener.fileno()}"),
            "--worker-class=service.http.gunicorn_worker.GracefulWorker",
            f"--keep-alive={KEEP_ALIVE_SECONDS}",
            "wsgiref.simple_server:demo_app",
        ]
        master = Child(
            "web",
            command,
            environment=environment_with(),
            descriptors=[listener.fileno()],
            log=tmp_path / "output.log",
        )
        master.start()
        connection = HTTPConnection(*listener.getsockname(), timeout=30)
        yield psutil.Process(master.pid), connection
        connection.close()
        master.kill()


def read(connection):
    connection.request("GET", "/v1/kinds")
    assert connection.getresponse().read()


def test_an_idle_connection_is_closed_after_the_keep_alive_time(gunicorn):
    _, connection = gunicorn
    read(connection)
    before_the_last_request = time.monotonic()
    read(connection)
    assert connection.sock.recv(1) == b""
    assert time.monotonic() - before_the_last_request >= KEEP_ALIVE_SECONDS


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can change another process's limits")
def test_an_idle_connection_is_closed_even_when_no_more_files_can_be_opened(gunicorn):
    master, connection = gunicorn
    read(connection)
    (worker,) = master.children()
    in_use = {int(file.name) for file in Path(f"/proc/{worker.pid}/fd").iterdir()}
    first_free = next(number for number in count() if number not in in_use)
    worker.rlimit(psutil.RLIMIT_NOFILE, (first_free, first_free))
    assert connection.sock.recv(1) == b""
