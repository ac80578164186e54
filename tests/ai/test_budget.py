import pytest

from treering.ai.budget import Budget


def spent(seconds, each):
    """The time that a search takes if its iterations take `each`."""
    now = 0
    budget = Budget(seconds, clock=lambda: now)
    for _ in budget.ticks():
        now += each
    return now


def test_iterations_count_in_place_of_time():
    assert list(Budget(seconds=0, iterations=3).ticks()) == [0, 1, 2]


@pytest.mark.parametrize("budget", [Budget(seconds=0), Budget(iterations=0)])
def test_there_is_always_one_iteration(budget):
    assert list(budget.ticks()) == [0]


@pytest.mark.parametrize(("each", "total"), [(1, 100), (30, 90), (60, 60)])
def test_a_search_stops_when_another_iteration_would_not_fit(each, total):
    assert spent(100, each) == total


def test_a_timer_runs_out_after_its_share_of_the_time_unless_iterations_count():
    now = 10
    timers = [Budget(100, clock=lambda: now).timer(0.5), Budget(100, 3, clock=lambda: now).timer(0.5)]
    now = 59
    assert [timer() for timer in timers] == [False, False]
    now = 60
    assert [timer() for timer in timers] == [True, False]
