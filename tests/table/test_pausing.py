"""Pausing and resuming."""

import pytest

from tests.table.sitting import HUMAN, NOON, OPEN, Sitting, refusal, saved
from treering.table import commands
from treering.table.refusals import Forbidden, GameNotPaused, GameNotRunning, StaleDecision
from treering.table.seats import Seat, TimeBank


def test_a_paused_game_is_running_but_takes_no_move_and_no_undo():
    game = Sitting()
    game.play()
    move = game.table.legal_moves(1)[0]
    game.do(commands.pause)
    shown = game.shown(1, "fr")
    assert (shown["status"], shown["paused"], shown["to_move"]) == ("running", True, [1])
    assert (shown["you"]["decision"], shown["you"]["legal_moves"]) == (None, [])
    assert shown["text"].endswith("La partie est en pause.")
    for refused in (lambda: game.play(1, move), lambda: game.do(commands.undo, 0)):
        with pytest.raises(GameNotRunning, match="paused"):
            refused()


def test_resuming_gives_a_new_decision():
    game = Sitting()
    decision = game.shown(0)["you"]["decision"]
    game.do(commands.pause)
    game.do(commands.resume)
    with pytest.raises(StaleDecision):
        game.play(decision=decision)
    game.play(decision=game.shown(0)["you"]["decision"])


@pytest.mark.parametrize(("seat", "ms_left"), [(HUMAN, 6000), (Seat("bot", bot="b"), 10_000)])
def test_a_pause_costs_no_time_and_a_bot_gets_its_whole_clock_again(seat, ms_left):
    game = Sitting(seats=[seat, HUMAN], move_seconds=10, time_bank=TimeBank(60))
    game.now = NOON + 4000
    game.do(commands.pause)
    assert game.table.deadline(0) is None
    game.now = later = NOON + 3_600_000
    game.do(commands.resume)
    assert (game.table.deadline(0), game.table.bank_deadline(0)) == (later + ms_left, later + 56_000)


def test_only_an_unrated_game_in_play_can_be_paused_and_only_a_paused_one_resumed():
    game = Sitting()
    with pytest.raises(GameNotPaused):
        game.do(commands.resume)
    game.do(commands.pause)
    for other in (game, Sitting(seats=[HUMAN, OPEN])):
        with pytest.raises(GameNotRunning):
            other.do(commands.pause)
    with pytest.raises(Forbidden):
        Sitting(rated=True).do(commands.pause)


def test_a_seat_can_resign_in_a_pause_and_a_game_that_has_ended_is_not_paused():
    game = Sitting(seats=3)
    game.do(commands.pause)
    game.do(commands.resign, 0)
    assert game.table.paused
    game.do(commands.resign, 1)
    assert (game.table.status, game.table.paused) == ("finished", False)


def test_an_import_refuses_a_move_in_a_pause():
    game = Sitting()
    game.do(commands.replace_token, 0)
    game.play()
    lines = game.lines()
    lines[4] |= {"type": "game_paused", "seat": None}
    assert "the game is paused" in refusal(saved(lines))
