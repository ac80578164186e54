"""The built-in games and the examples pass the checks of `treering game check`."""

import pytest
from msgspec import inspect

from schemas.conformance import CHECKS as SCHEMA_CHECKS
from tests.conformance.games import (
    BUILT_IN,
    CASES,
    EVERY_COMBINATION,
    EVERY_SEAT_COUNT,
    EXAMPLES,
    GAMES,
    each,
    each_game,
    sample_game,
)
from tests.harness.plugins import example
from treering.conformance import opponents, play, secrets, seeds, words
from treering.conformance.suite import CHECKS, OPPONENT_CHECKS
from treering.games.declarations import check_declarations
from treering.games.records import plain
from treering.table.setup import settled_options

OF_SECRETS = (secrets.secrets_stay_secret, opponents.opponents_do_not_peek)
OF_REFUSALS = (play.other_moves_are_refused, words.refusals_have_words)


def each_check(checks):
    return pytest.mark.parametrize("check", checks, ids=lambda check: check.__name__)


def run(check, case):
    examined = check(sample_game(case))
    if check in OF_REFUSALS or (check in OF_SECRETS and case.rules.has_secrets()):
        assert examined, "the check found nothing to examine"


@each_game
def test_the_game_is_declared_as_a_plugin_must_be(rules):
    check_declarations(rules)


@each_check([*CHECKS, *SCHEMA_CHECKS])
@each(CASES)
def test_the_game_passes(case, check):
    run(check, case)


@each_check(OPPONENT_CHECKS)
@each(EVERY_SEAT_COUNT)
def test_its_opponents_pass(case, check):
    run(check, case)


@each(EVERY_COMBINATION)
def test_random_play_ends_with_a_result(case):
    play.random_play_ends(case, 1, [])


def test_a_seeded_game_is_the_same_in_another_process_with_another_hash_seed(monkeypatch):
    monkeypatch.setenv("TREERING_RULES", ",".join(example(rules.kind) for rules in EXAMPLES))
    seeds.same_in_another_process(list(GAMES))


@each(EVERY_COMBINATION)
def test_settled_options_stay_as_they_are(case):
    settled = settled_options(case.rules, case.seats, case.options)
    assert settled_options(case.rules, case.seats, plain(settled)) == settled


@each_game
def test_the_suite_has_a_value_to_try_for_every_option(rules):
    tried = {case.label.partition("=")[0] for case in CASES if case.rules is rules}
    options = {field.encode_name for field in inspect.type_info(rules.options_type).fields}
    assert options <= tried, "give the option `Meta(examples=[...])`"


@pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.kind)
def test_a_built_in_game_speaks_french_and_so_is_checked_in_it(rules):
    assert words.speaks_french(rules)
