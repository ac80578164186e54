import pytest

from tests.games.solstice.scene import Scene
from tests.table.sitting import Sitting
from treering.games.solstice.moves import Call, Catch, Draw, Keep, Play

OTHER = "spring-7 winter-2 winter-3"
THIRD = "spring-8 summer-2 summer-3"


@pytest.fixture
def forgot():
    """Seat 0 has played down to one card without calling."""
    scene = Scene("spring-1 autumn-1", OTHER, THIRD)
    scene.play(0, "spring-1")
    return scene


def test_a_seat_that_calls_before_it_plays_is_safe():
    scene = Scene("spring-1 autumn-1", OTHER)
    assert scene.move(0, Call()) == ["solstice_called"]
    assert scene.turn == 0
    scene.play(0, "spring-1")
    assert scene.refusal(1, Catch(0)) == "seat 0 is safe: it has called"


@pytest.mark.parametrize(
    ("seat", "hands"), [(0, [OTHER, THIRD]), (0, ["spring-1", THIRD]), (1, [OTHER, "storm storm"])]
)
def test_a_call_needs_exactly_two_cards_and_the_turn(seat, hands):
    assert "only on your turn with exactly two cards" in Scene(*hands).refusal(seat, Call())


def test_a_call_cannot_be_repeated_until_the_hand_grows():
    scene = Scene("spring-1 autumn-1", OTHER)
    scene.move(0, Call())
    assert "already called" in scene.refusal(0, Call())
    scene.play(0, "spring-1")
    scene.play(1, "spring-7")
    scene.move(0, Draw(), drawing="spring-9")
    assert scene.moves(0) == [Play("spring-9"), Keep(), Call()]
    scene.play(0, "spring-9")
    assert Catch(0) in scene.moves(1)


@pytest.mark.parametrize("catcher", [1, 2])
def test_any_other_seat_catches_in_or_out_of_turn_and_the_target_draws_two(forgot, catcher):
    assert forgot.move(catcher, Catch(0)) == ["seat_caught", "cards_drawn"]
    assert (forgot.sizes, forgot.turn) == ([3, 3, 3], 1)


def test_one_lapse_is_caught_once(forgot):
    forgot.move(2, Catch(0))
    assert forgot.refusal(1, Catch(0)) == "seat 0 is safe: it holds 3 cards"


def test_one_lapse_is_caught_once_even_with_nothing_to_draw():
    scene = Scene("spring-1 autumn-1", OTHER, "", rest_in=2)
    scene.play(0, "spring-1")
    scene.move(1, Draw())
    assert scene.move(2, Catch(0)) == ["seat_caught"]
    assert scene.refusal(1, Catch(0)) == "seat 0 is safe: the moment has passed"


def test_a_late_call_saves_a_seat_that_has_not_been_caught_yet(forgot):
    assert forgot.rules.reacting(forgot.state) == [0, 2]
    forgot.move(0, Call())
    assert "is safe" in forgot.refusal(1, Catch(0))
    assert forgot.rules.reacting(forgot.state) == []


def test_a_lapse_outlasts_other_seats_draws_but_not_the_next_card_played(forgot):
    forgot.move(1, Draw())
    forgot.move(1, Keep())
    assert Catch(0) in forgot.moves(1)
    forgot.play(2, "spring-8")
    assert forgot.refusal(1, Catch(0)) == "seat 0 is safe: the moment has passed"
    assert "only on your turn" in forgot.refusal(0, Call())


def test_a_lapse_ends_when_the_hand_grows():
    scene = Scene("spring-sleep autumn-1", OTHER)
    scene.play(0, "spring-sleep")
    assert Catch(0) in scene.moves(1)
    scene.move(0, Draw())
    assert "is safe" in scene.refusal(1, Catch(0))


def test_a_seat_that_is_caught_in_its_own_turn_still_has_that_turn():
    scene = Scene("spring-sleep spring-1", OTHER)
    scene.play(0, "spring-sleep")
    scene.move(1, Catch(0), drawing="winter-8 winter-9")
    assert scene.moves(0) == [Play("spring-1"), Draw()]


@pytest.mark.parametrize(
    ("seat", "target", "reason"),
    [
        (0, 0, "you cannot catch yourself"),
        (1, 2, "seat 2 is safe: it holds 3 cards"),
        (1, 3, "there is no seat 3 in this game"),
    ],
)
def test_a_bad_catch_is_refused_with_the_reason(forgot, seat, target, reason):
    assert forgot.refusal(seat, Catch(target)) == reason


def test_with_auto_call_nobody_calls_or_catches():
    scene = Scene("spring-1 autumn-1", OTHER, auto_call=True)
    assert "counts as having called" in scene.refusal(0, Call())
    scene.play(0, "spring-1")
    assert "counts as having called" in scene.refusal(1, Catch(0))
    assert not scene.view().players[0].can_be_caught


@pytest.mark.parametrize(("seat", "move"), [(0, Call()), (1, Catch(0))])
def test_calling_and_catching_do_not_restart_the_clock(seat, move):
    scene = Scene("spring-sleep autumn-1", OTHER) if seat == 0 else Scene("spring-1 autumn-1", OTHER)
    scene.move(0, scene.moves(0)[0])
    sitting = Sitting("solstice", move_seconds=30, first_seat=seat, seed=1)
    assert sitting.table.to_move == (scene.turn,) == (seat,)
    sitting.table.state, deadline = scene.state, sitting.table.deadline(seat)
    sitting.now += 5000
    sitting.play(seat, move)
    assert sitting.table.deadline(seat) == deadline
