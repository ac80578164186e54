"""A web role on a Redis and a database of its own, on SQLite and on PostgreSQL."""

import pytest

from tests.harness.postgres import Postgres
from tests.service.archiving.deployment import Deployment


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Gives the URL of an empty database."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/archive.sqlite"


@pytest.fixture(scope="session")
def shared(new_database, tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("redis"), new_database()) as deployment:
        yield deployment


@pytest.fixture
def site(shared):
    shared.empty()
    return shared
