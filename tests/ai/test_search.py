"""The generic search, on small games whose best moves are known."""

from random import Random

import pytest

from treering.ai.budget import Budget
from treering.ai.observation import Observation
from treering.ai.opponent import Opponent
from treering.ai.search import Playout
from treering.games.result import Result

BUDGET = Budget(iterations=600)


class Toy:
    """A game written as a tree, with as much of `Rules` as a search uses.

    A position is the tuple of its winners, a list of positions that chance picks from, or a dict of each
    seat's moves. A move that starts with `?` is optional. `unseen` are positions that look the same.
    """

    seats = 2

    def __init__(self, *unseen, cooperative=False):
        self.unseen, self.cooperative = unseen, cooperative

    def sample(self, view, seat, rng):
        return [rng.choice(self.unseen)]

    def legal_moves(self, state, seat):
        return list(state[0].get(seat, ()))

    def to_move(self, state):
        seats = () if self.result(state) else state[0]
        return tuple(seat for seat in seats if seat not in self.reacting(state))

    def has_secrets(self):
        return True  # Which also keeps the exact solver from answering in place of the search.

    def has_reactions(self):
        return True

    def reacting(self, state):
        seats = () if self.result(state) else state[0]
        return [seat for seat in seats if all(move.startswith("?") for move in state[0][seat])]

    def play(self, state, seat, move, chance):
        after = state[0][seat][move]
        state[0] = chance.pick(after) if isinstance(after, list) else after

    def scores(self, state):
        return (0, 0)

    def result(self, state):
        return Result((0, 0), (1, 1), state[0], "over") if isinstance(state[0], tuple) else None

    def observation(self, seat):
        state = [self.unseen[0]]
        return Observation(seat, None, self.legal_moves(state, seat), optional=seat in self.reacting(state))

    def best(self, seat=0):
        return Opponent(self).hard(self.observation(seat), Random(0), BUDGET)

    def ranking(self, budget=BUDGET, opponent=Opponent):
        return {one.move: one.value for one in opponent(self).rank(self.observation(0), Random(0), budget)}


WIN, LOSS, BOTH, NEITHER = (0,), (1,), (0, 1), ()
COIN = [WIN, LOSS]


def test_it_expects_a_rival_to_find_its_one_good_reply():
    trap = {1: {"slip": WIN, "stumble": WIN, "trip": WIN, "refute": LOSS}}
    assert Toy({0: {"trap": trap, "toss": COIN}}).best() == "toss"


def test_estimates_follow_the_odds():
    ranking = Toy({0: {"poor": [WIN, LOSS, LOSS, LOSS], "good": [WIN, WIN, WIN, LOSS]}}).ranking()
    assert list(ranking) == ["good", "poor"]
    assert ranking["good"] == pytest.approx(0.75, abs=0.06)
    assert ranking["poor"] < 0.5


def test_a_shared_win_ranks_between_a_win_and_a_loss():
    assert list(Toy({0: {"lose": LOSS, "share": BOTH, "win": WIN}}).ranking()) == ["win", "share", "lose"]


def test_it_does_not_count_on_knowing_a_secret_later():
    def dealt(left, right):
        return {0: {"guess": {0: {"left": left, "right": right}}, "bet": [WIN, WIN, WIN, LOSS]}}

    assert Toy(dealt(WIN, LOSS), dealt(LOSS, WIN)).best() == "bet"


def test_it_fears_a_reply_only_as_often_as_the_rival_holds_it():
    def dealt(replies):
        return {0: {"lead": {1: replies}, "toss": COIN}}

    harmless, armed = dealt({"follow": WIN}), dealt({"follow": WIN, "trump": LOSS})
    assert Toy(harmless, harmless, harmless, armed).best() == "lead"
    assert Toy(harmless, armed, armed, armed).best() == "toss"


def test_it_counts_on_a_partner_to_help():
    together = {1: {"idle": NEITHER, "dawdle": NEITHER, "help": BOTH}}
    ranking = Toy({0: {"alone": [BOTH, NEITHER], "together": together}}, cooperative=True).ranking()
    assert ranking["together"] > 0.85 > ranking["alone"]


def test_of_seats_that_act_at_once_it_chooses_for_its_own():
    game = Toy({0: {"grab": WIN}, 1: {"wait": {0: {"grab": WIN}}, "snatch": LOSS}})
    assert game.best(seat=1) == "snatch"


def test_it_makes_an_optional_move_that_pays():
    assert Toy({0: {"?catch": WIN}, 1: {"go": LOSS}}).best() == "?catch"


def test_it_lets_an_optional_move_that_harms_go_by_but_still_ranks_it():
    game = Toy({0: {"?accuse": LOSS}, 1: {"go": COIN}})
    assert game.best() is None
    assert game.ranking()["?accuse"] < 0.2


def test_it_expects_a_rival_to_react_out_of_turn():
    risk = {0: {"finish": WIN}, 1: {"?catch": LOSS}}
    assert Toy({0: {"risk": risk, "toss": COIN}}).best() == "toss"


def test_a_game_that_could_go_on_for_ever_is_judged_at_the_horizon():
    circle = {0: {}}
    circle[0]["again"] = circle
    assert Toy({0: {"circle": circle, "lose": LOSS}}).ranking(Budget(iterations=20))["circle"] > 0.4


def test_a_move_that_there_was_no_time_for_is_not_called_lost():
    ranking = Toy({0: dict.fromkeys("abcdef", WIN)}).ranking(Budget(iterations=2))
    assert ranking == dict.fromkeys("abcdef", 1.0)


def test_moves_that_a_game_leaves_out_of_the_tree_come_last():
    class Narrow(Playout):
        def candidates(self, state, seat):
            return ["toss"]

    class Choosy(Opponent):
        def playout(self):
            return Narrow(self.rules)

    assert list(Toy({0: {"win": WIN, "toss": COIN}}).ranking(opponent=Choosy)) == ["toss", "win"]


def test_a_forced_move_takes_no_thought():
    def clock():
        raise AssertionError("the budget was opened")

    game = Toy({0: {"only": WIN}})
    assert Opponent(game).hard(game.observation(0), Random(0), Budget(clock=clock)) == "only"
