import pytest

from tests.table.sitting import HUMAN, Sitting, shown
from treering.games.photosynthesis.events import TreePlaced
from treering.games.viewer import Viewer
from treering.table import commands, table
from treering.table.refusals import GameNotRunning, StaleDecision, UndoNotAllowed, VersionConflict
from treering.table.seats import Seat
from treering.table.table import fold_log

BUY = {"type": "buy", "piece": "seed"}
END_TURN = {"type": "end_turn"}


@pytest.fixture
def game():
    """Round 1 of a forest, with seat 0 to move."""
    return Sitting().play_at_random(4)


def test_undo_appends_an_event_that_names_those_it_cancels(game):
    before = game.table
    moved = game.play(0, END_TURN)
    (undone,) = game.do(commands.undo, 0)
    assert undone.event.events == tuple(entry.seq for entry in moved)
    assert (game.table.state, game.table.to_move) == (before.state, before.to_move)
    assert game.table.version == before.version + len(moved) + 1


def test_every_earlier_point_stays_as_it_was(game):
    game.play(0, BUY)
    then, version = game.shown(0), game.table.version
    game.do(commands.undo, 0)
    assert shown(fold_log(game.entries[:version]), Viewer(0)) == then != game.shown(0)


def test_undo_can_be_repeated_back_to_another_seats_move(game):
    before = game.table.state
    game.play(0, BUY)
    game.play(0, END_TURN)
    game.do(commands.undo, 0)
    game.play(0, END_TURN)
    game.do(commands.undo, 0)
    game.do(commands.undo, 0)
    assert game.table.state == before
    for seat in (0, 1):
        with pytest.raises(UndoNotAllowed):
            game.do(commands.undo, seat)


def test_only_so_many_moves_are_kept_to_take_back(game, monkeypatch):
    monkeypatch.setattr(table, "UNDO_DEPTH", 1)
    game.play(0, BUY)
    game.play(0, END_TURN)
    game.do(commands.undo, 0)
    with pytest.raises(UndoNotAllowed):
        game.do(commands.undo, 0)


def test_undo_is_refused_once_another_seat_has_moved_even_if_that_move_is_undone(game):
    game.play(0, END_TURN)
    game.play(1, END_TURN)
    with pytest.raises(UndoNotAllowed, match="seat 1"):
        game.do(commands.undo, 0)
    game.do(commands.undo, 1)
    with pytest.raises(UndoNotAllowed):
        game.do(commands.undo, 0)


def test_an_answer_to_a_position_that_was_taken_back_is_stale(game):
    game.play(0, END_TURN)
    decision = game.shown(1)["you"]["decision"]
    game.do(commands.undo, 0)
    game.play(0, BUY)
    game.play(0, END_TURN)
    with pytest.raises(StaleDecision):
        game.play(1, END_TURN, decision=decision)


def test_a_draw_stands_although_the_move_after_it_can_be_taken_back():
    game = Sitting("solstice")
    (seat,) = game.table.to_move
    game.play(seat, {"type": "draw"})
    game.play(seat, {"type": "keep"})
    game.do(commands.undo, seat)
    with pytest.raises(UndoNotAllowed, match="drew"):
        game.do(commands.undo, seat)


def test_a_move_that_revealed_something_stands(monkeypatch):
    monkeypatch.setattr(TreePlaced, "reveals", True)
    with pytest.raises(UndoNotAllowed, match="revealed"):
        Sitting().play_at_random(1).do(commands.undo, 0)


def test_undo_cannot_fish_for_a_better_card():
    straight, fishing = Sitting("solstice"), Sitting("solstice")
    (seat,) = straight.table.to_move
    for game in (straight, fishing):
        game.play(seat, {"type": "draw"})
        game.play(seat, {"type": "keep"})
    fishing.do(commands.undo, seat)
    fishing.play(seat, {"type": "keep"})
    cards = [game.play(1 - seat, {"type": "draw"})[0].event.cards for game in (straight, fishing)]
    assert cards[0] == cards[1]


@pytest.mark.parametrize("setup", [{"move_seconds": 60}, {"seats": [HUMAN, Seat("bot", bot="b")]}])
def test_a_game_with_any_clock_has_no_undo(setup):
    with pytest.raises(UndoNotAllowed, match="clocks"):
        Sitting(**setup).play_at_random(1).do(commands.undo, 0)


def test_a_seat_that_resigned_cannot_undo():
    game = Sitting(seats=3).play_at_random(1)
    game.do(commands.resign, 0)
    with pytest.raises(UndoNotAllowed, match="resigned"):
        game.do(commands.undo, 0)


def test_undo_needs_a_running_game_at_the_expected_version(game):
    game.play(0, BUY)
    with pytest.raises(VersionConflict):
        game.do(commands.undo, 0, expected_version=3)
    game.play_at_random()
    with pytest.raises(GameNotRunning):
        game.do(commands.undo, 0)
