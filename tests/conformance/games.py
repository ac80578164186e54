"""What the project runs the suite on: the built-in games and the examples."""

from functools import cache

import pytest

from examples.connect_four import ConnectFour
from examples.high_card import HighCard
from examples.nim import Nim
from treering.conformance.cases import cases_of, combinations_of, seat_counts_of
from treering.conformance.sample_game import MOST_MOVES, SampleGame
from treering.games import KINDS

EXAMPLES = [HighCard, Nim, ConnectFour]
BUILT_IN = [KINDS[kind] for kind in KINDS.built_in]
GAMES = {rules.kind: rules for rules in (*BUILT_IN, *EXAMPLES)}

CASES = [case for rules in GAMES.values() for case in cases_of(rules)]
EVERY_COMBINATION = [case for rules in GAMES.values() for case in combinations_of(rules)]
EVERY_SEAT_COUNT = [case for rules in GAMES.values() for case in seat_counts_of(rules)]

ATTEMPTS = 50

each_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=str)


@cache
def sample_game(case):
    """The first seeded game that is short. Players with no taste can take thousands of moves over one."""
    for seed in range(ATTEMPTS):
        if (game := SampleGame(case, seed).play()).table.ended:
            return game
    raise AssertionError(f"none of {ATTEMPTS} games ended in {MOST_MOVES} moves: see `Rules.short_options`")
