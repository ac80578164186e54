import pytest

from tests.games.photosynthesis.forests import Forest
from treering.games.photosynthesis.events import TreeGrown
from treering.games.photosynthesis.moves import Buy, Collect, Grow, Plant
from treering.games.photosynthesis.pieces import LARGE, MEDIUM, SEED, SMALL

FIRST, SECOND, THIRD = (-3, 0), (-2, 0), (-1, 0)


class TestBuying:
    @pytest.mark.parametrize(
        ("piece", "prices"),
        [("seed", [1, 1, 2, 2]), ("small", [2, 2, 3, 3]), ("medium", [3, 3, 4]), ("large", [4, 5])],
    )
    def test_the_cheapest_piece_goes_first_until_there_is_none(self, piece, prices):
        forest = Forest()
        had = forest.view.players[0].available[piece]
        assert [event.cost for event in forest.play(*[Buy(piece)] * len(prices))] == prices
        assert forest.a.light == 20 - sum(prices)
        assert forest.view.players[0].available[piece] == had + len(prices)
        assert forest.refusal(Buy(piece)).startswith(f"your store has no {piece}")

    def test_it_takes_the_whole_price(self):
        assert Forest(light=3).refusal(Buy("large")) == "buying a large tree costs 4 light; you have 3"
        assert Forest(light=4).refusal(Buy("large")) is None


class TestPlanting:
    def test_it_costs_one_light_and_a_seed(self):
        forest = Forest("a1", light=1)
        forest.play(Plant(FIRST, SECOND))
        assert (forest.row(), forest.a.light, forest.a.available[SEED]) == ("a1 a0", 0, 1)

    @pytest.mark.parametrize(("tree", "hexes"), [("a1", 6), ("a2", 18), ("a3", 36)])
    def test_a_tree_reaches_every_hex_within_its_height_in_any_direction(self, tree, hexes):
        assert sum(isinstance(move, Plant) for move in Forest(f". . . {tree}").moves) == hexes

    def test_a_seed_flies_over_other_pieces(self):
        assert Forest("a2 b3").refusal(Plant(FIRST, THIRD)) is None

    @pytest.mark.parametrize(
        ("row", "target", "reason"),
        [
            ("a1", THIRD, "a small tree plants up to 1 away; that hex is 2 away"),
            ("a1 b0", SECOND, "[-2, 0] already holds a piece"),
            ("a1", FIRST, "[-3, 0] already holds a piece"),
            ("a1", (-3, -1), "the cell [-3, -1] is off the board"),
            ("a0", SECOND, "a seed cannot plant; only a tree can"),
            ("b1", SECOND, "you have no piece on [-3, 0]"),
            (".", SECOND, "you have no piece on [-3, 0]"),
        ],
    )
    def test_it_needs_an_own_tree_and_an_empty_hex_in_reach(self, row, target, reason):
        assert Forest(row).refusal(Plant(FIRST, target)) == reason

    def test_it_needs_light(self):
        refusal = Forest("a1", light=0).refusal(Plant(FIRST, SECOND))
        assert refusal == "planting a seed costs 1 light; you have 0"

    def test_a_seed_in_the_store_must_be_bought_first(self):
        forest = Forest("a1")
        forest.a.available[SEED] = 0
        assert forest.refusal(Plant(FIRST, SECOND)) == "you have no seed available; buy one first"
        forest.play(Buy("seed"), Plant(FIRST, SECOND))


class TestGrowing:
    @pytest.mark.parametrize("height", [SMALL, MEDIUM, LARGE])
    def test_it_costs_the_new_height_and_a_piece_of_that_size(self, height):
        forest = Forest(f"a{height - 1}", light=height)
        forest.a.available[height] = 1
        forest.play(Grow(FIRST))
        assert (forest.row(), forest.a.light, forest.a.available[height]) == (f"a{height}", 0, 0)

    def test_the_old_piece_fills_the_dearest_empty_slot(self):
        forest = Forest("a1")
        forest.play(*[Buy("small")] * 3, Grow(FIRST))
        assert forest.view.players[0].store["small"] == (3, 3)

    def test_the_old_piece_leaves_the_game_if_the_store_is_full(self):
        forest = Forest("a1")
        assert forest.play(Grow(FIRST)) == [TreeGrown(0, FIRST, "medium", cost=2, returned=False)]
        assert (forest.a.available[SMALL], forest.a.in_store[SMALL]) == (4, 4)

    @pytest.mark.parametrize(
        ("row", "light", "reason"),
        [
            ("a1", 1, "growing this tree costs 2 light; you have 1"),
            ("a2", 20, "you have no large tree available; buy one first"),
            ("a3", 20, "a large tree cannot grow; collect it instead"),
            ("b1", 20, "you have no piece on [-3, 0]"),
        ],
    )
    def test_it_needs_an_own_piece_a_larger_one_and_the_light(self, row, light, reason):
        assert Forest(row, light=light).refusal(Grow(FIRST)) == reason

    def test_nothing_grows_off_the_board(self):
        assert Forest().refusal(Grow((3, 3))) == "the cell [3, 3] is off the board"


class TestOneMoveForAHex:
    @pytest.mark.parametrize(
        ("row", "first", "second", "used"),
        [
            ("a0", Grow(FIRST), Grow(FIRST), FIRST),
            ("a1", Grow(FIRST), Plant(FIRST, SECOND), FIRST),
            ("a1", Plant(FIRST, SECOND), Grow(FIRST), FIRST),
            ("a1", Plant(FIRST, SECOND), Grow(SECOND), SECOND),
            ("a2", Plant(FIRST, SECOND), Plant(FIRST, THIRD), FIRST),
            ("a3", Plant(FIRST, SECOND), Collect(FIRST), FIRST),
            ("a2", Grow(FIRST), Collect(FIRST), FIRST),
            ("a3 a1", Collect(FIRST), Plant(SECOND, FIRST), FIRST),
        ],
    )
    def test_a_second_move_has_to_wait_for_the_next_turn(self, row, first, second, used):
        forest = Forest(row)
        forest.play(Buy("large"), first)
        assert forest.refusal(second) == f"{list(used)} has already been used this turn"
        forest.end_turns(3)
        assert forest.refusal(second) is None

    def test_the_next_seat_may_plant_where_a_tree_has_just_been_felled(self):
        forest = Forest("a3 b1")
        forest.b.light = 1
        forest.play(Collect(FIRST))
        forest.end_turns(1)
        forest.play(Plant(SECOND, FIRST))
        assert forest.row() == "b0 b1"

    def test_a_seat_that_closes_a_round_and_opens_the_next_may_use_a_hex_in_both(self):
        forest = Forest("b0", turn=1)
        forest.play(Grow(FIRST))
        forest.end_turns(1)
        forest.play(Grow(FIRST))
        assert forest.row() == "b2"
