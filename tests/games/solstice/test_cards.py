from collections import Counter

import pytest

from treering.games.solstice.cards import DECK, POINTS, SEASONS, worth


def test_the_deck_has_one_zero_and_two_of_the_rest_in_each_season_and_eight_wild_cards():
    symbols = [*"123456789", "sleep", "whirlwind", "shower"]
    expected = {f"{season}-{symbol}": 2 for season in SEASONS for symbol in symbols}
    expected |= {f"{season}-0": 1 for season in SEASONS} | {"rainbow": 4, "storm": 4}
    assert Counter(DECK) == expected
    assert (len(DECK), worth(DECK)) == (108, 1240)


@pytest.mark.parametrize(
    ("card", "points"),
    [
        ("spring-0", 0),
        ("winter-7", 7),
        ("summer-sleep", 20),
        ("autumn-whirlwind", 20),
        ("winter-shower", 20),
        ("rainbow", 50),
        ("storm", 50),
    ],
)
def test_a_number_is_worth_itself_an_action_20_and_a_wild_card_50(card, points):
    assert POINTS[card] == points
