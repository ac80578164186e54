import pytest

from service.root import Service
from service.settings import Settings
from tests.harness.api import Api
from tests.harness.processes import Web


@pytest.fixture(scope="module")
def idle(redis_url):
    """An API with no workers behind it, and a service to do their work by hand."""
    with Web(redis_url, analysis_ms=2) as web:
        yield Api(web.url), Service(Settings(redis_url=redis_url, local=True))
