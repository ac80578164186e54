import pytest

from tests.games.photosynthesis.forests import Forest
from treering.games.photosynthesis.moves import Buy, Collect, Grow, Plant

FIRST, SECOND, THIRD = (-3, 0), (-2, 0), (-1, 0)
IN_SHADOW = "the piece on [-2, 0] is in shadow, so it can neither grow nor plant"
BLOCKING = pytest.mark.parametrize("shade_blocks", ["opponents", "unlit"])


@pytest.mark.parametrize("shade_blocks", ["none", "opponents", "unlit"])
@pytest.mark.parametrize(
    ("row", "blocked_under"),
    [
        ("b1 a1", {"opponents", "unlit"}),
        ("b3 a2", {"opponents", "unlit"}),
        ("b1 a2", {"opponents"}),
        ("a1 a1", {"unlit"}),
        ("a1 a2", set()),
        ("b0 a1", set()),
        (". a1 . b3", set()),
    ],
)
def test_which_shadows_stop_a_tree_from_growing_and_planting(row, blocked_under, shade_blocks):
    forest = Forest(row, shade_blocks=shade_blocks)
    forest.play(Buy("large"))
    reason = IN_SHADOW if shade_blocks in blocked_under else None
    assert forest.refusal(Grow(SECOND)) == reason
    assert forest.refusal(Plant(SECOND, THIRD)) == reason


@BLOCKING
def test_a_seed_in_shadow_cannot_grow(shade_blocks):
    assert Forest("b1 a0", shade_blocks=shade_blocks).refusal(Grow(SECOND)) == IN_SHADOW


@BLOCKING
def test_a_tree_in_shadow_can_be_collected(shade_blocks):
    assert Forest("b3 a3", shade_blocks=shade_blocks).refusal(Collect(SECOND)) is None


@BLOCKING
def test_a_seed_can_be_planted_into_shadow(shade_blocks):
    assert Forest("b1 . a1", shade_blocks=shade_blocks).refusal(Plant(THIRD, SECOND)) is None


@BLOCKING
def test_it_is_the_sun_of_this_round_that_counts(shade_blocks):
    assert Forest("b1 a1", round=4, shade_blocks=shade_blocks).refusal(Grow(SECOND)) is None
    assert Forest(". a1 b1", round=4, shade_blocks=shade_blocks).refusal(Grow(SECOND)) == IN_SHADOW


def test_a_tree_that_has_just_grown_blocks_at_once():
    forest = Forest("a0 a1", shade_blocks="unlit")
    assert forest.refusal(Grow(SECOND)) is None
    forest.play(Grow(FIRST))
    assert forest.refusal(Grow(SECOND)) == IN_SHADOW


def test_a_tree_that_has_just_been_felled_blocks_no_more():
    forest = Forest("a3 a1", shade_blocks="unlit")
    assert forest.refusal(Grow(SECOND)) == IN_SHADOW
    forest.play(Collect(FIRST))
    assert forest.refusal(Grow(SECOND)) is None
