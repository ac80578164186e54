import pytest

from tests.harness.redises import Redises


@pytest.fixture(scope="module")
def redises(tmp_path_factory):
    with Redises(tmp_path_factory.mktemp("redises")) as redises:
        yield redises
