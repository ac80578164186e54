from collections import Counter
from random import Random

from benchmarks.arena_statistics import pairs_in_order, run_ladder
from treering.tournaments.ladder import Skill, after_cooperative_game, next_seating


def test_a_ladder_of_twenty_finds_their_order():
    *_, (_, order) = run_ladder(Random(1), 4000)
    assert pairs_in_order(order) > 0.96


def test_it_pairs_close_ratings_and_favours_uncertain_ones():
    skills = {"a": Skill(10, 1), "b": Skill(11, 1), "c": Skill(40, 1), "d": Skill(41, 1)}
    rng = Random(1)
    pairs = Counter("".join(sorted(next_seating(skills, 2, rng))) for _ in range(200))
    assert pairs["ab"] + pairs["cd"] > 180
    assert sum("new" in next_seating(skills | {"new": Skill()}, 2, rng) for _ in range(200)) > 180


def test_nobody_sits_twice_however_far_apart_they_are():
    skills = {number: Skill(10_000 * number, 1) for number in range(4)}
    assert sorted(next_seating(skills, 4, Random(1))) == [0, 1, 2, 3]


def test_a_cooperative_game_is_rated_against_the_game():
    assert after_cooperative_game(Skill(), True).mu > Skill().mu > after_cooperative_game(Skill(), False).mu
