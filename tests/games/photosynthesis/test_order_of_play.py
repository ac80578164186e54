import msgspec
import pytest

from tests.games.photosynthesis.forests import Forest
from treering.games.chance import Chance
from treering.games.photosynthesis.moves import Buy, EndTurn, Grow, Place
from treering.games.refusals import NotYourTurn

CORNERS = {(3, 0), (0, 3), (-3, 3), (-3, 0), (0, -3), (3, -3)}


def test_a_seat_starts_with_the_pieces_of_the_box():
    player = Forest.new().view.players[0]
    assert (player.light, player.score) == (0, 0)
    assert player.available == {"seed": 2, "small": 4, "medium": 1, "large": 0}
    assert player.store == {"seed": (1, 1, 2, 2), "small": (2, 2, 3, 3), "medium": (3, 3, 4), "large": (4, 5)}


def test_set_up_goes_round_twice_in_the_same_order_from_the_first_seat():
    forest = Forest.new(seats=3, first_seat=1)
    order = []
    while forest.view.round == 0:
        order.append(forest.view.turn)
        forest.play(forest.moves[0])
    assert order == [1, 2, 0, 1, 2, 0]
    assert forest.view.turn == 1


def test_set_up_trees_are_free_and_earn_the_light_of_round_one():
    forest = Forest.new()
    forest.play(Place((0, -3)), Place((1, -3)), Place((-3, 0)), Place((3, 0)))
    assert [player.light for player in forest.view.players] == [2, 1]
    assert forest.view.players[0].available["small"] == 2


def test_a_set_up_tree_goes_on_an_empty_outer_hex():
    forest = Forest.new()
    forest.play(Place((3, 0)))
    assert forest.refusal(Place((3, 0))) == "[3, 0] already holds a piece"
    assert forest.refusal(Place((2, 0))) == "set-up trees go on the outer ring"
    assert forest.refusal(Place((3, 3))) == "the cell [3, 3] is off the board"


def test_without_corner_start_the_six_corners_are_closed_during_set_up():
    forest = Forest.new(corner_start=False)
    assert {move.cell for move in Forest.new().moves} - {move.cell for move in forest.moves} == CORNERS
    assert forest.refusal(Place((3, 0))) == "in this game no set-up tree may stand on a corner"


@pytest.mark.parametrize("move", [EndTurn(), Buy("seed"), Grow((3, 0))])
def test_set_up_allows_nothing_but_placing(move):
    assert Forest.new().refusal(move) == "the forest is being set up: place a small tree on the outer ring"


def test_trees_are_not_placed_after_set_up():
    assert Forest().refusal(Place((3, 0))) == "trees are only placed during set-up; plant a seed instead"


def test_the_opening_passes_to_the_next_seat_each_round():
    forest = Forest(seats=3, first_seat=2, turn=2)
    order = []
    for _ in range(12):
        order.append(forest.view.turn)
        forest.end_turns(1)
    assert order == [2, 0, 1, 0, 1, 2, 1, 2, 0, 2, 0, 1]


def test_a_turn_goes_on_until_it_is_ended_even_with_no_light():
    forest = Forest(light=1)
    forest.play(Buy("seed"))
    assert (forest.view.turn, forest.moves) == (0, [EndTurn()])


def test_nothing_can_be_done_out_of_turn():
    forest = Forest()
    assert forest.rules.legal_moves(forest.state, 1) == []
    with pytest.raises(NotYourTurn, match="waiting for seat 0"):
        forest.rules.check(forest.state, 1, EndTurn())


@pytest.mark.parametrize(("revolutions", "rounds"), [(3, 18), (4, 24)])
def test_the_game_lasts_six_rounds_for_each_revolution(revolutions, rounds):
    forest = Forest(revolutions=revolutions)
    forest.end_turns(2 * rounds - 1)
    assert (forest.view.round, forest.result) == (rounds, None)
    forest.end_turns(1)
    assert (forest.view.round, forest.view.turn, forest.result.reason) == (rounds, None, "last_round")


def test_the_numbers_of_move_sequences_up_to_six_long():
    game = Forest.new()
    rules, no_luck, known = game.rules, Chance(0), {}

    def sequences(state, longest):
        """How many there are of each length. Positions reached in another order are counted once."""
        moves = rules.legal_moves(state, state.turn)
        if longest == 1:
            return [len(moves)]
        key = longest, msgspec.msgpack.encode(state)
        if key not in known:
            longer = []
            for move in moves:
                after = state.copy()
                rules.play(after, state.turn, move, no_luck)
                longer.append(sequences(after, longest - 1))
            known[key] = (len(moves), *map(sum, zip(*longer, strict=True)))
        return known[key]

    assert sequences(game.state, 6) == (18, 306, 4_896, 73_440, 827_280, 3_979_932)
