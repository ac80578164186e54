from collections import Counter
from itertools import combinations

import pytest

from treering.tournaments.pairing import Schedule, rotated


def games_of(**settings):
    schedule = Schedule(**settings)
    return [schedule.seating(number) for number in range(schedule.total)]


@pytest.mark.parametrize("gauntlet", [False, True])
@pytest.mark.parametrize(("entrants", "seats"), [(2, 2), (4, 2), (9, 2), (5, 3), (4, 4), (8, 5)])
def test_in_each_round_each_set_plays_once_in_each_rotation(entrants, seats, gauntlet):
    sets = [one for one in combinations(range(entrants), seats) if not gauntlet or 0 in one]
    one_round = Counter(rotated(one, turns) for one in sets for turns in range(seats))
    games = games_of(entrants=entrants, seats=seats, rounds=2, gauntlet=gauntlet)
    assert Counter(games[: len(games) // 2]) == Counter(games[len(games) // 2 :]) == one_round


def test_in_a_cooperative_game_each_entrant_fills_all_the_seats():
    assert games_of(entrants=2, seats=3, rounds=2, cooperative=True) == [(0, 0, 0), (1, 1, 1)] * 2


def test_the_order_is_the_one_that_running_tournaments_rely_on():
    assert games_of(entrants=5, seats=2, rounds=1)[:6] == [(0, 1), (0, 4), (1, 4), (3, 4), (0, 3), (1, 3)]


def test_nobody_waits_long_for_a_first_game():
    assert {entrant for game in games_of(entrants=20, seats=2, rounds=1)[:40] for entrant in game} == {
        *range(20)
    }
