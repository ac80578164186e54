"""Real servers for every test. Each pytest process has its own, started when a test first asks."""

import signal
import sys
from unittest.mock import patch

import pytest
from redis import Redis

from cli.launcher.private_redis import private_redis
from tests.harness.api import Api
from tests.harness.checkout import WORKING_TREE
from tests.harness.processes import Server, Web
from treering import Client


def pytest_configure():
    # A shell that runs the tests in the background has them ignore SIGINT, which each child would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    WORKING_TREE.compile()


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keep the tests' bytecode too, even under PYTHONDONTWRITEBYTECODE: rewriting their asserts is slow."""
    with patch.object(sys, "dont_write_bytecode", False):
        return (yield)


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    """A Redis alone. No dispatcher takes the work that a test leaves in it, so each file gets a new one."""
    with private_redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis.url


@pytest.fixture(scope="session")
def server():
    """A whole `treering serve`. It is shared, so a test that breaks things starts a `Server` of its own."""
    with Server(think_ms=20, analysis_ms=2, web_processes=2, thinkers=1) as server:
        yield server


@pytest.fixture(scope="session")
def api(server):
    return Api(server.url)


@pytest.fixture(scope="session")
def admin(server):
    """`api`, with the admin key that the server made for itself."""
    return Api(server.url, **{"X-API-Key": server.admin_key})


@pytest.fixture(scope="session")
def other_api(server):
    """A web process that is certainly not one of those behind `api`, on the same Redis."""
    with Web(server.redis_url, heartbeat_seconds=0.2) as web:
        yield Api(web.url)


@pytest.fixture(scope="session")
def store(server):
    """The Redis of `server`, to look at what is stored or to damage it."""
    with Redis.from_url(server.redis_url) as redis:
        yield redis


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


def pytest_make_parametrize_id(val, argname):
    """Name binary data by its argument. Gzip holds the time, so workers would name a test differently."""
    return argname if isinstance(val, bytes) and not val.isascii() else None
