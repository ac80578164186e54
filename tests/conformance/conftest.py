import pytest

from tests.conformance.cases import GAMES
from treering.games import KINDS


@pytest.fixture(autouse=True)
def _the_example_is_registered(monkeypatch):
    for kind, rules in GAMES.items():
        monkeypatch.setitem(KINDS, kind, rules)
