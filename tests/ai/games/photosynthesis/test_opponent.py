from collections import Counter
from random import Random

import pytest

from tests.games.photosynthesis.forests import Forest
from treering.ai.budget import Budget
from treering.ai.games.photosynthesis.search import best_turns
from treering.ai.levels import choose, opponent_for
from treering.ai.observation import Observation
from treering.games.photosynthesis.moves import Collect, EndTurn, Plant

BUDGET = Budget(iterations=150)
SOUND_LEVELS = pytest.mark.parametrize("level", ["medium", "hard"])


def observation(forest):
    return Observation(forest.view.turn, forest.view, forest.moves)


def play_out(forest, levels, seed=0, budget=BUDGET):
    rng, moves = Random(seed), []
    while not forest.result:
        moves.append(choose(levels[forest.view.turn], forest.rules, observation(forest), rng, budget))
        forest.play(moves[-1])
    return tuple(moves)


def last_turn(row, **settings):
    """Seat `a` closes the game."""
    return Forest(row, round=18, **settings)


@SOUND_LEVELS
def test_the_last_light_goes_on_the_richest_trees(level):
    forest = last_turn("a3 a3 a3 a2", light=9)
    play_out(forest, [level, level])
    assert sorted(forest.a.tokens) == [17, 19]


@SOUND_LEVELS
def test_a_tree_is_grown_in_time_to_be_collected(level):
    forest = Forest(". . a2 . b1", round=17, light=8)
    play_out(forest, [level, level])
    assert forest.a.tokens == (19,)


@SOUND_LEVELS
def test_light_that_cannot_win_a_token_is_kept_for_its_points(level):
    assert play_out(last_turn("a2 a1 a0", light=9), [level, level]) == (EndTurn(),)


@SOUND_LEVELS
@pytest.mark.parametrize("seed", range(4))
def test_spare_light_is_planted_when_pieces_break_a_tie(level, seed):
    forest = last_turn("a1 . . b1", light=2, tie_break="pieces")
    play_out(forest, [level, level], seed)
    assert forest.result.winners == (0,)


def test_a_hint_tells_the_winning_move_from_the_losing_one():
    forest = last_turn("a3", light=4)
    forest.b.tokens = (12,)
    ranking = opponent_for(forest.rules).rank(observation(forest), Random(0), BUDGET)
    assert ranking[0].move == Collect((-3, 0))
    assert ranking[0].value > 0.75
    [giving_up] = [one for one in ranking if one.move == EndTurn()]
    assert giving_up.value < 0.1
    assert giving_up.loss > 10


def test_a_hint_charges_a_poor_move_only_for_what_the_rest_of_the_turn_cannot_mend():
    forest = last_turn("a3 a3 a3 a2", light=13)
    ranking = opponent_for(forest.rules).rank(observation(forest), Random(0), Budget(iterations=2000))
    assert {one.loss for one in ranking if isinstance(one.move, Plant) and one.move.source == (0, 0)} == {0}


def midgame(seats, moves):
    forest, rng = Forest.new(seats), Random(1)
    for _ in range(moves):
        forest.play(choose("medium", forest.rules, observation(forest), rng, BUDGET))
    return forest


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("iterations", [1, 9, 40, 333])
def test_a_hint_ranks_every_move_wherever_its_search_is_cut_short(seats, iterations):
    for moves in (0, 30, 61, 62):
        forest = midgame(seats, moves)
        ranked, values, losses = zip(
            *opponent_for(forest.rules).rank(observation(forest), Random(0), Budget(iterations=iterations)),
            strict=True,
        )
        assert Counter(ranked) == Counter(forest.moves)
        assert (losses[0], list(losses)) == (0, sorted(losses))
        assert list(values) == sorted(values, reverse=True)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_hint_for_the_first_tree_gives_each_seat_the_same_chance(seats):
    forest = Forest.new(seats)
    best, *_ = opponent_for(forest.rules).rank(observation(forest), Random(0), BUDGET)
    assert best.value == pytest.approx(1 / seats)


@pytest.mark.parametrize("light", [9, 10])
def test_pruning_does_not_change_the_best_turn(light):
    forest = Forest("a2 a3 . b3 b2 a1 b1", round=17, light=light)
    builder, seat, to_the_end = opponent_for(forest.rules).builder, forest.view.turn, Budget(iterations=10**6)
    pruned, exact = (
        best_turns(builder, forest.state, seat, Random(0), to_the_end, exact=exact) for exact in (False, True)
    )
    assert len(exact) > 5
    assert (pruned[0].turn.moves, pruned[0].lead) == (exact[0].turn.moves, pytest.approx(exact[0].lead))


def test_a_hint_gives_little_hope_against_one_rival_far_ahead():
    forest = Forest("a3", round=16, light=4, seats=4)
    forest.a.tokens, forest.b.tokens = (19, 18, 17), (22, 21, 20, 18, 17, 17)
    assert opponent_for(forest.rules).rank(observation(forest), Random(0), BUDGET)[0].value < 0.05


@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("medium", "easy")])
def test_a_level_outscores_the_one_below(better, worse):
    lead = 0
    for seed in range(2):
        forest = Forest.new(first_seat=seed % 2)
        play_out(forest, [better, worse], seed)
        lead += forest.result.scores[0] - forest.result.scores[1]
    assert lead > 2 * 10


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (3, {"shade_blocks": "opponents", "corner_start": False}),
        (4, {"shade_blocks": "unlit", "light_scores": False}),
        (2, {"revolutions": 4, "tie_break": "pieces"}),
    ],
)
def test_every_variant_is_played_to_a_harvest(seats, options):
    forest = Forest.new(seats, **options)
    play_out(forest, ["hard", "medium", "medium", "medium"], budget=Budget(iterations=12))
    assert all(len(player.tokens) >= 2 for player in forest.state.players)


def test_games_between_the_same_levels_differ():
    assert len({play_out(Forest.new(), ["medium", "medium"], seed) for seed in range(3)}) == 3
