from random import Random

import pytest

from benchmarks.arena_statistics import is_wrong, run_test
from treering.tournaments.sequential import ERROR_RATE
from treering.tournaments.statistics import duplicate_interval, points_of, wilson_interval


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1)), (0, 0, (0, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


def test_a_point_is_split_between_the_winners():
    assert (points_of([0, 2]), points_of([1, 1]), points_of([])) == ({0: 0.5, 2: 0.5}, {1: 1}, {})


@pytest.mark.parametrize("deals", [5, 100])
@pytest.mark.parametrize("luck", ["none", "mirrored", "shared"])
def test_the_interval_of_duplicate_deals_holds_however_the_games_of_a_deal_go_together(luck, deals):
    rng = Random(1)

    def deal():
        first = rng.random()
        second = {"none": rng.random(), "mirrored": 1 - first, "shared": first}[luck]
        return first < 0.6, second < 0.6

    intervals = [duplicate_interval([deal() for _ in range(deals)]) for _ in range(500)]
    assert sum(low <= 0.6 <= high for low, high in intervals) / 500 > 0.93


def test_deals_that_decide_their_games_give_a_narrower_interval():
    low, high = duplicate_interval([(True, False)] * 90 + [(True, True)] * 10)
    wide = wilson_interval(110, 200)
    assert high - low < (wide[1] - wide[0]) / 2


@pytest.mark.parametrize(("score", "usual"), [(0.5, "within_margin"), (0.55, "first"), (0.4, "second")])
def test_the_sequential_test_errs_no_more_often_than_it_claims(score, usual):
    rng = Random(1)
    verdicts = [run_test(score, rng)[0] for _ in range(100)]
    assert sum(is_wrong(verdict, score) for verdict in verdicts) <= 100 * ERROR_RATE
    assert verdicts.count(usual) > 80
