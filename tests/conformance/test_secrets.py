"""Two games that differ only in what a viewer may not see are the same game to that viewer."""

from itertools import islice
from random import Random
from typing import get_args

import pytest

from tests.conformance.cases import CASES, EVERY_SEAT_COUNT, each
from tests.conformance.playthrough import playthrough
from tests.conformance.twins import twins_of
from tests.conformance.wrong_moves import moves_to_try, verdict
from tests.table.sitting import shown
from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.ai.observation import observe
from treering.games.viewer import ALL_SEEING, SPECTATOR
from treering.table.document import shown_event
from treering.table.seats import Level

WITH_SECRETS = [case for case in CASES if case.rules.has_secrets()]
each_level = pytest.mark.parametrize("level", get_args(Level))


def between_moves(game):
    """Twins that wait for their next move with no secret shown, and that truly differ."""
    return [
        twins
        for twins in twins_of(game)
        if twins.until_revealed is None and twins.one.after.state != twins.other.after.state
    ]


def answer(level, table, seat, recent):
    return choose(level, table.rules, observe(table, seat, recent), Random(0), Budget(iterations=4))


@each(WITH_SECRETS)
def test_a_viewer_gets_the_same_events_and_documents(case):
    game = playthrough(case)
    assert between_moves(game), "no secret could be changed"
    for twins in twins_of(game):
        viewer, one, other = twins
        hint = "if this event shows a secret on purpose, give it `reveals = True`"
        here, there = one.before, other.before
        for mine, theirs in islice(zip(one.entries, other.entries, strict=True), twins.until_revealed):
            here, there = here.after([mine]), there.after([theirs])
            events = [shown_event(mine, here, viewer, "en"), shown_event(theirs, there, viewer, "en")]
            if twins.until_revealed is not None:
                # What follows from a revealed secret may make a command longer.
                events = [event | {"commit": None} for event in events]
            assert events[0] == events[1], hint
            assert game.rules.view(here.state, viewer) == game.rules.view(there.state, viewer)
        if twins.until_revealed is None:
            assert shown(here, viewer, "en") == shown(there, viewer, "en")
            assert game.rules.scores(here.state) == game.rules.scores(there.state)
            assert game.rules.reacting(here.state) == game.rules.reacting(there.state)


@each(WITH_SECRETS)
def test_a_refusal_tells_nothing_of_the_secrets_of_others(case):
    game, rng = playthrough(case), Random(0)
    for viewer, one, other in between_moves(game):
        if viewer.seat is not None:
            for move in moves_to_try(game, one.after, rng):
                assert verdict(one.after, viewer.seat, move) == verdict(other.after, viewer.seat, move)


@each([case for case in CASES if not case.rules.has_secrets()])
def test_a_game_that_declares_no_secret_hides_nothing(case):
    game = playthrough(case)
    for table, _, _ in game.samples:
        assert game.rules.view(table.state, SPECTATOR) == game.rules.view(table.state, ALL_SEEING)


@each_level
@each(EVERY_SEAT_COUNT)
def test_an_ai_answers_with_a_legal_move_that_depends_on_nothing_but_its_sight_and_its_dice(case, level):
    game = playthrough(case)
    for number, (table, entries, _) in enumerate(game.samples):
        if (number + get_args(Level).index(level)) % 3 == 0 or level == "random":
            seat, recent = entries[0].seat, game.entries[: table.version]
            move = answer(level, table, seat, recent)
            assert move in table.legal_moves(seat) or (move is None and seat not in table.to_move)
            assert number > 3 or answer(level, table, seat, recent) == move


@each_level
@each([case for case in EVERY_SEAT_COUNT if case.rules.has_secrets()])
def test_an_ai_makes_the_same_move_whatever_the_others_hold(case, level):
    game = playthrough(case)
    asked = [twins for twins in between_moves(game) if twins.viewer.seat in twins.one.after.to_move]
    assert asked
    for viewer, one, other in asked[:: len(asked) // 2 + 1]:
        past = game.entries[: one.before.version]
        here, there = (answer(level, step.after, viewer.seat, past + step.entries) for step in (one, other))
        assert here == there
