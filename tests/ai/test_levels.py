"""What holds for the opponents of every registered game, and for the generic opponent on each."""

from random import Random

import pytest

from treering.ai.budget import Budget
from treering.ai.levels import choose, opponent_for
from treering.ai.observation import Observation
from treering.ai.opponent import Opponent
from treering.games import KINDS
from treering.games.chance import Chance
from treering.games.viewer import Viewer
from treering.table.setup import settled_options

BUDGET = Budget(iterations=4)


@pytest.fixture(params=KINDS)
def rules(request):
    game = KINDS[request.param]
    return game(3, settled_options(game, 3, game.short_options))


def observations(rules):
    """What seats see early in a random game: every ninth decision, and every optional one."""
    rng, state = Random(1), rules.initial()
    rules.start(state, Chance(rng))
    for step in range(20):
        if not (to_move := rules.to_move(state)):
            return
        mover = rng.choice(to_move)
        for seat in [*rules.reacting(state), *([] if step % 9 else [mover])]:
            view, moves = rules.view(state, Viewer(seat)), rules.legal_moves(state, seat)
            yield Observation(seat, view, moves, optional=seat != mover)
        rules.play(state, mover, rng.choice(rules.legal_moves(state, mover)), Chance(rng))


@pytest.mark.parametrize("level", ["random", "easy", "medium", "hard"])
def test_a_level_gives_a_legal_move_and_the_same_one_for_the_same_luck(rules, level):
    for observation in observations(rules):
        move, again = (choose(level, rules, observation, Random(0), BUDGET) for _ in range(2))
        assert move in observation.legal_moves or (move is None and observation.optional)
        assert move == again


@pytest.mark.parametrize("opponent", [opponent_for, Opponent], ids=["own", "generic"])
def test_a_ranking_has_each_legal_move_once_with_estimates_that_fall_from_one_to_zero(rules, opponent):
    for observation in observations(rules):
        moves, values, _ = zip(*opponent(rules).rank(observation, Random(0), BUDGET), strict=True)
        assert len(moves) == len(observation.legal_moves)
        assert set(moves) == set(observation.legal_moves)
        assert [1, *values, 0] == sorted([1, *values, 0], reverse=True)
