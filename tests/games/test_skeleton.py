"""Every game has the same modules, so that whoever has read one can find their way in the others."""

import pkgutil
from importlib import import_module

import pytest

from treering.games import KINDS

SKELETON = {
    "options",
    "state",
    "moves",
    "events",
    "legality",
    "decide",
    "fold",
    "view",
    "audit",
    "words",
    "rules",
}
MOST_OWN_MODULES = 4
BUILT_IN = [rules for rules in KINDS.values() if rules.__module__.startswith("treering.games.")]

pytestmark = pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.kind)


def modules_of(package):
    return {module.name for module in pkgutil.iter_modules(import_module(package).__path__)}


def home_of(rules, thing):
    """The module or folder of the game in which `thing` is defined."""
    return thing.__module__.removeprefix(f"treering.games.{rules.kind}.").partition(".")[0]


def test_a_game_has_the_common_modules_and_few_of_its_own(rules):
    modules = modules_of(f"treering.games.{rules.kind}")
    assert modules >= SKELETON
    assert ("pack" in modules) == bool(rules.packs)
    assert len(modules - SKELETON - {"pack"}) <= MOST_OWN_MODULES


def test_each_part_of_the_rules_is_in_the_module_of_its_name(rules):
    parts = {
        "rules": [rules],
        "options": [rules.options_type],
        "state": [rules.state_type],
        "view": [rules.view_type],
        "moves": rules.move_types,
        "events": rules.event_types,
        "fold": [rules.fold],
    }
    assert {name: {home_of(rules, part) for part in parts[name]} for name in parts} == {
        name: {name} for name in parts
    }


def test_a_game_s_opponent_has_its_levels_in_opponent_and_its_search_in_search(rules):
    package = f"treering.ai.games.{rules.kind}"
    assert import_module(package).OPPONENT.__module__ == f"{package}.opponent"
    assert "search" in modules_of(package)
