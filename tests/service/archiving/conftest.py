"""A web role on a Redis and a database of its own, on SQLite and on PostgreSQL."""

from contextlib import ExitStack
from functools import cache

import pytest

from tests.harness.postgres import Postgres
from tests.service.archiving.deployment import Deployment


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def new_sqlite_database(tmp_path_factory):
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/archive.sqlite"


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, new_sqlite_database):
    """Gives the URL of an empty database."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return new_sqlite_database


@pytest.fixture(scope="session")
def deployment_on(tmp_path_factory):
    """One for each kind of database. With a parameter, a fixture would start anew at each change of it."""
    with ExitStack() as started:

        @cache
        def deployment(new_database):
            return started.enter_context(Deployment(tmp_path_factory.mktemp("redis"), new_database()))

        yield deployment


@pytest.fixture
def site(deployment_on, new_database):
    deployment = deployment_on(new_database)
    deployment.empty()
    return deployment
