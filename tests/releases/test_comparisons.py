"""The two comparisons let through what is added, and nothing else."""

import pytest

from tests.releases.answers import differences
from tests.releases.surface import breaks


def test_an_answer_may_gain_members():
    assert (
        differences({"seats": [{"name": "Ash"}]}, {"seats": [{"name": "Ash", "label": "a"}], "tags": []})
        == []
    )


@pytest.mark.parametrize("today", [{}, {"a": []}, {"a": [1, 1]}, {"a": [2]}, {"a": [True]}, {"a": None}])
def test_an_answer_may_not_lose_or_change_one(today):
    assert differences({"a": [1]}, today)


@pytest.mark.parametrize("member", ["state", "options", "move"])
def test_a_games_own_json_may_gain_nothing(member):
    assert differences({member: {"a": {}}}, {member: {"a": {"b": 1}}}) == [f"/{member}/a/b is new"]


def test_a_surface_may_grow_and_demand_less():
    assert breaks({"f": ["takes a", "requires a"]}, {"f": ["takes a", "takes b"], "g": ["requires c"]}) == []


@pytest.mark.parametrize("today", [{}, {"f": []}, {"f": ["takes a", "requires a"]}])
def test_a_surface_may_not_shrink_or_demand_more(today):
    assert breaks({"f": ["takes a"]}, today)


def test_a_closed_schema_may_not_grow():
    assert breaks({"View": ["closed"]}, {"View": ["closed", ".a: string"]}) == ["View gained: .a: string"]
