import pytest

from tests.conformance.games import EXAMPLES
from tests.harness.plugins import registered


@pytest.fixture(autouse=True, scope="module")
def _the_examples_are_registered():
    with registered(*EXAMPLES):
        yield
