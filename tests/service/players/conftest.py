import pytest

from tests.harness.players import Person


@pytest.fixture
def north(api):
    return Person(api, "North")


@pytest.fixture
def south(api):
    return Person(api, "South")
