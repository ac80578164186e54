"""Each test here runs once for every pinned release."""

import pytest

from tests.harness.checkout import checkout
from tests.releases.release import pinned


@pytest.fixture(scope="module", params=pinned(), ids=str)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def released_code(release):
    with checkout(release.commit) as code:
        yield code
