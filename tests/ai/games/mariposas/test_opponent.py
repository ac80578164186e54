from itertools import islice
from random import Random

import pytest

from tests.games.mariposas.meadow import HOME, Scene, random_game
from treering.ai.budget import Budget
from treering.ai.games.mariposas import OPPONENT
from treering.ai.games.mariposas.analysis import PackAnalysis
from treering.ai.games.mariposas.beam import Beam
from treering.ai.games.mariposas.evaluation import Evaluator
from treering.ai.games.mariposas.lines import Line, Simulator
from treering.ai.levels import choose
from treering.ai.observation import Observation
from treering.games.chance import Chance
from treering.games.mariposas.moves import Boost, Breed, ChooseButterfly, EndTurn, Fly, Play, Swap
from treering.games.mariposas.options import Options
from treering.games.mariposas.rules import Mariposas
from treering.games.viewer import Viewer

BUDGET = Budget(iterations=40)


def sight_at(rules, state):
    seat = state.turn.seat
    return Observation(seat, rules.view(state, Viewer(seat)), rules.legal_moves(state, seat))


def choice(level, scene):
    return choose(level, scene.rules, sight_at(scene.rules, scene.state), Random(0), BUDGET)


def autumn(turn):
    scene = Scene().reach("autumn")
    return scene.idle(lambda: scene.state.round == turn)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_on_the_last_turn_it_plays_the_card_and_the_boost_that_bring_a_butterfly_home(level):
    scene = autumn(6).stand("4x:A1").hold("flutter", "soar")
    scene.me.bonus_cards = ("breeze",)
    for expected in (Play("soar"), Boost("breeze", 5), Fly(0, HOME)):
        assert choice(level, scene) == expected
        scene.do(expected)


def test_hard_plans_over_two_turns_to_hatch_double_and_come_home():
    scene = autumn(5).stand("3:A4").give(aster=4, lantana=4).hold("flutter", "soar")
    while not scene.state.finished:
        scene.do(choice("hard", scene)).idle(lambda: scene.state.finished or scene.seat == 0)
    assert scene.me.tally.butterflies_home == 2


def test_it_swaps_a_pair_of_the_poorest_cards():
    assert choice("medium", Scene().hold("soar", "soar")) == Swap("soar", 2)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_it_chooses_a_butterfly_when_flights_are_too_many_to_list(level):
    scene = Scene(map=["@@" + " Sa" * 14] + ["Sa " * 15] * 14, cities=[]).stand(*["2:H8"] * 5).play("soar")
    assert isinstance(chosen := choice(level, scene), ChooseButterfly)
    assert choice(level, scene.do(chosen)).butterfly == chosen.butterfly


def test_hints_rank_every_legal_move_once_best_first():
    rules = Mariposas(3, Options())
    for state in islice(random_game(rules, seed=1), 0, None, 13):
        observation = sight_at(rules, state)
        moves, values, _ = zip(
            *OPPONENT(rules).rank(observation, Random(0), Budget(iterations=15)), strict=True
        )
        assert sorted(moves, key=observation.legal_moves.index) == observation.legal_moves
        assert 1 >= values[0] >= values[-1] >= 0
        assert list(values) == sorted(values, reverse=True)


def test_a_long_search_weighs_its_best_moves_on_each_card_that_may_be_drawn(monkeypatch):
    scene, drawn, next_turn = autumn(2).stand("3:E5").hold("flutter", "soar"), set(), Simulator.next_turn
    monkeypatch.setattr(
        Simulator, "next_turn", lambda self, line, card=None: drawn.add(card) or next_turn(self, line, card)
    )
    seen = sight_at(scene.rules, scene.state)
    ranking = OPPONENT(scene.rules).rank(seen, Random(0), Budget(iterations=2000))
    assert drawn == {None, *scene.rules.sample(seen.view, seen.seat, Random(0)).deck}
    assert {one.move for one in ranking} == set(seen.legal_moves)
    assert [one.loss for one in ranking] == sorted(one.loss for one in ranking)


@pytest.mark.parametrize(("hand", "held", "then"), [(1, 0, 1), (1, 1, 1), (2, 1, 2), (2, 2, 2)])
def test_a_simulated_seat_draws_only_up_to_its_hand_size(hand, held, then):
    scene = Scene(hand=hand).hold(*["soar"] * held)
    simulator = Simulator(Evaluator(PackAnalysis(scene.rules.content), scene.state, 0), scene.state)
    started = simulator.next_turn(Line(0, EndTurn(), scene.state), "flutter")
    assert len(started.state.players[0].hand) == then


def test_with_one_card_in_hand_a_line_that_keeps_it_does_not_push_out_the_others():
    scene = Scene(hand=1).hold("soar")
    scene.me.bonus_cards = ("thermal",)
    simulator = Simulator(Evaluator(PackAnalysis(scene.rules.content), scene.state, 0), scene.state)
    lines = Beam(simulator, 50, 6).two_turns(simulator.branches(scene.state, 6))
    assert {line.first for line in lines} == {Play("soar"), Play("thermal")}


def test_hints_tell_the_winning_move_from_the_losing_ones():
    scene = autumn(6).stand("4x:B4").play("soar")
    scene.rival.score = 4
    ranked = OPPONENT(scene.rules).rank(sight_at(scene.rules, scene.state), Random(0), BUDGET)
    assert ranked[0].move == Fly(0, HOME)
    [giving_up] = [one for one in ranked if one.move == EndTurn()]
    assert ranked[0].value > 0.8 > 0.2 > giving_up.value
    assert giving_up.loss > ranked[0].loss == 0


@pytest.mark.parametrize("levels", [("easy", "random"), ("medium", "easy")])
def test_a_level_outscores_the_one_below(levels):
    rules, rng, lead, bred = Mariposas(2, Options()), Random(0), 0, set()
    for _ in range(2):
        state, chance = rules.initial(), Chance(rng)
        rules.start(state, chance)
        while state.turn:
            move = choose(levels[state.turn.seat], rules, sight_at(rules, state), rng, BUDGET)
            bred |= {state.turn.seat} if isinstance(move, Breed) else set()
            rules.play(state, state.turn.seat, move, chance)
        lead += state.players[0].score - state.players[1].score
    assert lead > 0
    assert 0 in bred
