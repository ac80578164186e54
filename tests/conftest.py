"""Real servers for every test. Each pytest process has its own, started when a test first asks."""

import pytest

from cli.launcher.private_redis import private_redis
from tests.harness.processes import Server


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """A Redis alone: no dispatcher takes the work that a test leaves in it."""
    with private_redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis.url


@pytest.fixture(scope="session")
def server():
    """A whole `treering serve`. It is shared, so a test that breaks things starts a `Server` of its own."""
    with Server(think_ms=20, web_processes=2, thinkers=1) as server:
        yield server
