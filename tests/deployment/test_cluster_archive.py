"""The archive's own tests again, on a Redis Cluster and PostgreSQL."""

import pytest

from tests.harness.postgres import Postgres
from tests.service.archiving.deployment import Deployment
from tests.service.archiving.test_archive import *  # noqa: F403
from tests.service.archiving.test_search import *  # noqa: F403
from tests.service.archiving.test_upkeep import *  # noqa: F403

pytestmark = pytest.mark.deployment


@pytest.fixture(scope="module")
def new_database():
    with Postgres() as postgres:
        yield postgres.new_database


@pytest.fixture(scope="module")
def shared(redises, new_database):
    redis_url = redises.url("rediss+cluster", redises.cluster()[0])
    with Deployment(None, new_database(), redis_url, redises.url("rediss", [redises.server()])) as deployment:
        yield deployment


@pytest.fixture
def site(shared):
    shared.empty()
    return shared
