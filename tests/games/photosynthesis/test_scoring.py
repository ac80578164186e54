import pytest

from tests.games.photosynthesis.forests import Forest
from treering.games.photosynthesis.events import TreeCollected
from treering.games.photosynthesis.moves import Buy, Collect

EDGE, CENTRE = (-3, 0), (0, 0)


def finished(row="", *, tokens, light=(0, 0), **options):
    forest = Forest(row, round=18, turn=1, **options)
    forest.a.tokens, forest.b.tokens = tokens
    forest.a.light, forest.b.light = light
    forest.end_turns(2)
    return forest.result


def test_the_piles_are_those_of_the_box():
    assert {pile.leaves: pile.tokens for pile in Forest(seats=3).view.piles} == {
        1: (14, 14, 13, 13, 13, 12, 12, 12, 12),
        2: (17, 16, 16, 14, 14, 13, 13),
        3: (19, 18, 18, 17, 17),
        4: (22, 21, 20),
    }


def test_collecting_costs_four_light_and_clears_the_hex():
    forest = Forest("a3 b1", light=4)
    forest.play(Collect(EDGE))
    assert (forest.row(), forest.a.light, forest.view.players[0].score) == (". b1", 0, 14)


def test_hexes_nearer_the_centre_give_richer_tokens():
    forest = Forest("a3 a3 a3 a3", seats=3)
    forest.play(*(Collect((q, 0)) for q in range(-3, 1)))
    assert forest.a.tokens == (14, 17, 19, 22)


def test_tokens_come_off_the_top_of_a_pile():
    forest = Forest(". a3 . . . a3")
    forest.play(Collect((-2, 0)), Collect((2, 0)))
    assert forest.a.tokens == (17, 16)


def test_with_two_seats_the_centre_draws_on_the_three_leaf_pile():
    assert Forest(". . . a3").play(Collect(CENTRE)) == [TreeCollected(0, CENTRE, 4, 3, 19, returned=False)]


def test_an_empty_pile_gives_way_to_the_next_lower_one_that_has_a_token():
    forest = Forest(". . a3", seats=3)
    forest.state.piles |= {3: (), 2: ()}
    forest.play(Collect((-1, 0)))
    assert forest.a.tokens == (14,)


def test_with_every_lower_pile_empty_collecting_is_legal_and_scores_nothing():
    forest = Forest("a3")
    forest.state.piles[1] = ()
    assert forest.play(Collect(EDGE)) == [TreeCollected(0, EDGE, 4, None, 0, returned=False)]
    assert (forest.row(), forest.a.tokens) == ("", ())


def test_a_collected_tree_returns_to_the_dearest_empty_slot():
    forest = Forest("a3")
    forest.play(Buy("large"), Buy("large"), Collect(EDGE))
    assert forest.view.players[0].store["large"] == (5,)


@pytest.mark.parametrize(
    ("row", "light", "reason"),
    [
        ("a2", 20, "only a large tree can be collected"),
        ("b3", 20, "you have no piece on [-3, 0]"),
        ("a3", 3, "collecting a tree costs 4 light; you have 3"),
    ],
)
def test_collecting_needs_an_own_large_tree_and_the_light(row, light, reason):
    assert Forest(row, light=light).refusal(Collect(EDGE)) == reason


def test_each_whole_three_light_scores_a_point():
    result = finished(tokens=((14,), (13,)), light=(2, 8))
    assert (result.scores, result.ranks, result.winners) == ((14, 15), (2, 1), (1,))


def test_no_light_is_earned_after_the_last_round():
    assert finished("a3", tokens=((), ())).scores == (0, 0)


def test_without_light_scores_only_tokens_count():
    assert finished(tokens=((14,), (13,)), light=(2, 8), light_scores=False).scores == (14, 13)


def test_a_tie_is_shared():
    assert finished("a1 a1", tokens=((14,), (14,))).winners == (0, 1)


@pytest.mark.parametrize(("row", "winners"), [("a3 b0 b0", (1,)), ("a3 b0", (0, 1))])
def test_with_the_pieces_tie_break_seeds_count_and_a_second_tie_is_shared(row, winners):
    assert finished(row, tokens=((14,), (14,)), tie_break="pieces").winners == winners


def test_pieces_do_not_outweigh_a_point():
    assert finished("b1 b1", tokens=((14,), (13,)), tie_break="pieces").winners == (0,)
