import pytest

from cli.launcher.private_redis import private_redis
from service.root import Service
from service.settings import Settings
from tests.harness.api import Api
from tests.harness.processes import Web

KEY = "an-admin-key-0123456789"


@pytest.fixture(scope="package")
def alone(tmp_path_factory):
    """An admin's API with no workers, on a Redis whose feed may be spoiled, and a service on the same."""
    with private_redis(tmp_path_factory.mktemp("feed")) as redis, Web(redis.url, admin_keys=[KEY]) as web:
        yield Api(web.url, **{"X-API-Key": KEY}), Service(Settings(redis_url=redis.url, admin_keys=(KEY,)))
