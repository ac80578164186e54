"""On any valid pack, a search keeps to its budget and a game between AIs ends.

Time is counted in positions evaluated. `benchmarks.heavy_packs` measures it in seconds.
"""

from itertools import islice
from random import Random

import pytest

from tests.games.heavy_packs import HEAVY_PACKS
from treering.ai.budget import Budget
from treering.ai.games.daybreak.heuristic import Heuristic
from treering.ai.games.mariposas.evaluation import Evaluator
from treering.ai.games.mariposas.opponent import MAX_EVALUATIONS
from treering.ai.levels import choose, opponent_for
from treering.ai.observation import Observation
from treering.games import KINDS
from treering.games.chance import Chance
from treering.games.viewer import Viewer
from treering.table.setup import settled_options


def rules_on(name):
    kind = KINDS[HEAVY_PACKS[name]["kind"]]
    return kind(2, settled_options(kind, 2, {"pack": HEAVY_PACKS[name]}))


def decisions(rules, level):
    """Each observation of a game that `level` plays."""
    state, rng = rules.initial(), Random(1)
    rules.start(state, Chance(rng))
    while to_move := rules.to_move(state):
        seat = to_move[0]
        seen = Observation(seat, rules.view(state, Viewer(seat)), rules.legal_moves(state, seat))
        yield seen
        move = choose(level, rules, seen, rng, Budget(0.002))
        rules.check(state, seat, move)
        rules.play(state, seat, move, Chance(rng))


@pytest.fixture
def evaluated(monkeypatch):
    """A list that grows by one for each position that an AI evaluates."""
    calls = []
    for owner, name in ((Heuristic, "gains"), (Heuristic, "position"), (Evaluator, "value")):
        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, method=method: calls.append(1) or method(*args))
    return calls


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_game_with_thousands_of_extra_uses_ends(level):
    assert len(list(islice(decisions(rules_on("extra uses"), level), 1500))) < 1500


@pytest.mark.parametrize("name", ["huge hands", "cards back and forth"])
def test_a_game_with_hundreds_of_cards_in_hand_ends(name):
    assert sum(1 for _ in islice(decisions(rules_on(name), "medium"), 3000)) < 3000


@pytest.mark.parametrize("name", HEAVY_PACKS)
def test_hard_and_the_hints_keep_to_their_budget(name, evaluated):
    rules = rules_on(name)
    budget = Budget(30, clock=lambda: len(evaluated))
    for seen in islice(decisions(rules, "easy"), 0, 30, 3):
        began = len(evaluated)
        assert choose("hard", rules, seen, Random(0), budget) in seen.legal_moves
        searched = len(evaluated)
        hints = opponent_for(rules).rank(seen, Random(0), budget)
        assert max(searched - began, len(evaluated) - searched) <= 30 + 10
        assert len(hints) == len(seen.legal_moves)
        assert {hint.move for hint in hints} == set(seen.legal_moves)


def test_medium_weighs_a_bounded_number_of_positions_on_a_wide_map(evaluated):
    rules, counts = rules_on("wide map"), []
    for seen in islice(decisions(rules, "easy"), 60):
        began = len(evaluated)
        choose("medium", rules, seen, Random(0), Budget())
        counts.append(len(evaluated) - began)
    assert MAX_EVALUATIONS <= max(counts) <= MAX_EVALUATIONS + 30
