"""A player's own view of a full table, in the longer language, at 390 px."""

import random

import pytest

from tests.harness.api import HUMAN
from tests.page.layout import layout_faults
from tests.page.test_daybreak import read_round_end

# So tall that Daybreak's hand, which follows the window's edge, lies on nothing.
NARROW = {"viewport": {"width": 390, "height": 2600}, "has_touch": True}
POINTS = 25


@pytest.mark.parametrize(
    ("kind", "seats", "stride"),
    [("photosynthesis", 4, 6), ("solstice", 4, 5), ("mariposas", 5, 7), ("daybreak", 4, 5)],
)
def test_no_words_overlap_or_are_cut_off(api, new_visitor, kind, seats, stride):
    game, rng = (
        api.create(kind, [HUMAN | {"name": f"Nom {n}"} for n in range(seats)], seed=4),
        random.Random(4),
    )
    visitor = new_visitor(locale="fr", **NARROW)
    page = visitor.sit(game)

    def eagerly(moves):
        return rng.choice([move for move in moves if move["type"] not in ("draw", "end_turn")] or moves)

    for _ in range(POINTS):
        version = game.play(stride, choose=eagerly)["version"]
        visitor.sees_beyond(version - 1)
        read_round_end(page)
        assert layout_faults(visitor) == [], f"at event {version}"
