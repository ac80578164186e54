import pytest

from tests.games.photosynthesis.forests import Forest
from treering.games.photosynthesis.events import RoundStarted


def test_a_tree_earns_its_height_and_a_seed_nothing():
    assert Forest("a0 a1 . b2 . . a3").light() == {"a": 4, "b": 2}


@pytest.mark.parametrize(
    ("last_hex_in_shadow", "first_hex_in_light"),
    [("a1 b1", "a1 . b1"), ("a2 . b1", "a2 . . b1"), ("a3 . . b1", "a3 . . . b1")],
)
def test_a_shadow_is_as_long_as_its_tree_is_high(last_hex_in_shadow, first_hex_in_light):
    assert Forest(last_hex_in_shadow).light()["b"] == 0
    assert Forest(first_hex_in_light).light()["b"] == 1


def test_a_seed_casts_no_shadow():
    assert Forest("a0 b1").light() == {"a": 0, "b": 1}


def test_a_tree_as_high_as_the_one_that_shades_it_earns_nothing():
    assert Forest("a3 b3").light() == {"a": 3, "b": 0}


def test_a_higher_tree_earns_in_full_in_the_shadow_of_a_lower_one():
    assert Forest("a2 b3").light() == {"a": 2, "b": 3}


def test_a_tree_in_shadow_still_casts_one():
    assert Forest("a1 b1 a1").light() == {"a": 1, "b": 0}


def test_a_shadow_passes_over_a_higher_tree():
    assert Forest("a2 b3 a2").light() == {"a": 2, "b": 3}


def test_a_seat_shades_its_own_trees():
    assert Forest("a2 a1 a2").light() == {"a": 2, "b": 0}


def test_a_shadow_does_not_come_back_at_the_other_edge():
    forest = Forest("""
          .  .  .  .
        .  .  .  .  .
      .  .  .  .  .  b1
    b1 .  .  .  .  .  a3
      b1 .  .  .  .  .
        .  .  .  .  .
          .  .  .  .
    """)
    assert forest.light() == {"a": 3, "b": 3}


def test_shadows_turn_clockwise_and_come_round_again():
    forest = Forest("""
          .  .  .  .
        .  b1 .  b1 .
      .  .  .  .  .  .
    .  b1 .  a2 .  b1 .
      .  .  .  .  .  .
        .  b1 .  b1 .
          .  .  .  .
    """)
    seen = []
    for _ in range(7):
        (shaded,) = (standing.cell for standing in forest.view.board if standing.shaded)
        seen.append((forest.view.shadow_direction, shaded))
        forest.end_turns(2)
    directions = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)]
    assert seen == [((q, r), (2 * q, 2 * r)) for q, r in directions]


def test_a_round_pays_under_its_own_sun():
    forest = Forest("a1 b1", light=0, round=3)
    assert forest.view.next_shadow_direction == (-1, 0)
    assert RoundStarted(4, (0, 1)) in forest.end_turns(2)


def test_light_carries_over():
    forest = Forest("a2", light=5)
    forest.end_turns(2)
    assert forest.a.light == 7


def test_light_beyond_twenty_is_lost():
    forest = Forest("a3", light=19)
    assert RoundStarted(2, (1, 0)) in forest.end_turns(2)
    assert forest.a.light == 20
