"""The generic opponent solves the end of a duel without secrets or chance."""

from random import Random

import pytest

from examples.nim import Heap, Nim, Take
from tests.sdk.authors import APPLY, edited, loaded
from treering.ai.endgame import exact_values
from treering.sdk import Budget, NoOptions, Observation, Opponent, Playout

BUDGET = Budget(iterations=40)


def facing(stones):
    return Observation(0, Heap(stones), [Take(1), Take(2), Take(3)], [], False)


@pytest.mark.parametrize("stones", [5, 6, 7, 9, 10])
def test_only_leaving_a_multiple_of_four_wins_nim(stones):
    best, *others = Opponent(Nim(2, NoOptions())).rank(facing(stones), Random(0), BUDGET)
    assert (best.move, best.value, [other.value for other in others]) == (Take(stones % 4), 1, [0, 0])


def test_it_gives_up_on_a_long_game_on_chance_and_when_its_budget_is_spent(tmp_path):
    nim, lucky = Nim, loaded(tmp_path, edited("nim", APPLY, f"{APPLY}        chance.pick([0, 1])\n"))
    for rules, stones, budget in ((nim, 21, BUDGET), (lucky, 5, BUDGET), (nim, 9, Budget(iterations=2))):
        assert exact_values(Playout(rules(2, NoOptions())), facing(stones), Random(0), budget) is None
