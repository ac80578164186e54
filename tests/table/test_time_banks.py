"""A seat's time for the whole game."""

import pytest

from tests.table.sitting import HUMAN, NOON, OPEN, Sitting, refusal, saved
from treering.games import KINDS
from treering.games.records import type_of
from treering.table import commands, snapshot
from treering.table.importing import import_log
from treering.table.refusals import UndoNotAllowed
from treering.table.seats import FULLEST_BANK_MS, Seat, TimeBank

MINUTE = TimeBank(60, 5)


def left(game):
    return [seat["time_left"] for seat in game.shown()["seats"]]


def wait(game, seconds):
    game.now = game.table.time + round(seconds * 1000)


def test_a_bank_is_the_seats_own_or_the_games_and_an_ai_has_none():
    seats = [HUMAN, Seat("human", time_bank=TimeBank(7)), Seat("bot", bot="b"), Seat("ai", level="easy")]
    assert left(Sitting(seats=seats)) == [None, 7, None, None]
    assert left(Sitting(seats=seats, time_bank=MINUTE)) == [60, 7, 60, None]


def test_a_bank_takes_the_place_of_a_bots_five_seconds():
    game = Sitting(seats=[Seat("bot", bot="b"), HUMAN], time_bank=MINUTE)
    assert (game.table.move_seconds(0), game.table.deadline(0)) == (None, NOON + 60_000)


def test_a_bank_runs_only_for_the_seat_to_move_and_not_before_the_start():
    game = Sitting(seats=[HUMAN, OPEN], time_bank=MINUTE)
    wait(game, 1000)
    game.seat(commands.fill_seat, 1, Seat("human"))
    wait(game, 12)
    game.play()
    assert left(game) == [53, 60]
    assert [game.table.deadline(seat) for seat in (0, 1)] == [None, game.table.time + 60_000]


def test_the_increment_comes_once_a_turn_even_if_the_next_turn_is_the_same_seats():
    game = Sitting(time_bank=MINUTE).play_at_random(4)
    game.play(0, {"type": "end_turn"})
    before = game.table.seats[1].bank_ms
    wait(game, 2)
    game.play(1, {"type": "buy", "piece": "seed"})
    assert game.table.seats[1].bank_ms == before - 2000
    wait(game, 1)
    game.play(1, {"type": "end_turn"})
    assert (game.table.to_move, game.table.seats[1].bank_ms) == ((1,), before + 2000)


def test_seats_that_decide_at_once_each_pay_for_their_own_time():
    game = Sitting("daybreak", time_bank=TimeBank(60))
    while len(game.table.to_move) < 2:
        wait(game, 0)
        game.play()
    wait(game, 10)
    game.play(0, {"type": "done"})
    wait(game, 5)
    game.play(1, {"type": "done"})
    assert left(game) == [50, 45]


def test_with_a_clock_too_the_deadline_is_the_earlier():
    game = Sitting(move_seconds=40, time_bank=TimeBank(60))
    assert (game.table.deadline(0), game.table.bank_deadline(0)) == (NOON + 40_000, NOON + 60_000)
    wait(game, 30)
    game.play()
    game.play()
    game.play()
    assert game.table.to_move == (1,)
    game.play()
    assert game.table.deadline(0) == game.table.bank_deadline(0) < game.table.time + 30_001


def test_an_empty_bank_resigns_the_seat_whatever_on_timeout_says():
    game = Sitting(time_bank=MINUTE, on_timeout="play")
    wait(game, 60.2)
    entries = game.do(commands.expire_clock, 0)
    assert [type_of(entry.event) for entry in entries] == ["clock_expired", "seat_resigned", "game_finished"]
    assert (game.table.result.reason, left(game)) == ("timeout", [0, 60])


def test_a_bank_stands_still_while_the_stand_in_finishes_a_turn():
    game = Sitting(move_seconds=10, time_bank=TimeBank(60))
    wait(game, 10)
    game.do(commands.expire_clock, 0)
    wait(game, 30)
    game.play(by="timeout")
    assert (game.table.seats[0].resigned, left(game)) == (False, [50, 60])


def test_a_refund_moves_the_deadline_and_keeps_the_decision():
    game = Sitting(time_bank=MINUTE)
    decision = game.shown(0)["you"]["decision"]
    wait(game, 70)
    game.do(commands.refund_time, 0, 45_000, "outage")
    assert (left(game)[0], game.table.deadline(0)) == (35, NOON + 105_000)
    assert game.shown(0)["you"]["decision"] == decision


def test_a_bank_holds_thirty_days_at_most():
    game = Sitting(time_bank=TimeBank(2_592_000, 2_592_000))
    game.play()
    assert game.table.seats[0].bank_ms == FULLEST_BANK_MS


def test_a_copy_keeps_what_is_left_unless_a_seat_is_given_another_bank():
    game = Sitting(time_bank=TimeBank(60))
    for seconds in (10, 20):
        wait(game, seconds)
        game.play()
    wait(game, 86_400)
    game.seat(commands.assign_seats, (OPEN, Seat("human", time_bank=TimeBank(300))))
    game.seat(commands.fill_seat, 0, Seat("human"))
    assert left(game) == [50, 300]


def test_a_bank_rules_out_undo():
    game = Sitting(time_bank=MINUTE)
    game.play()
    with pytest.raises(UndoNotAllowed, match="clocks"):
        game.do(commands.undo, 0)


@pytest.mark.parametrize("kind", KINDS)
def test_an_import_and_a_snapshot_keep_the_banks(kind):
    game = Sitting(kind, 3, KINDS[kind].short_options, time_bank=MINUTE).play_at_random(60)
    imported = import_log(game.export())
    assert (imported.verified, imported.table.seats) == (True, game.table.seats)
    assert snapshot.decode(snapshot.encode(game.table), game.table) == game.table
    assert max(left(game)) > 60


def test_a_game_with_no_bank_stores_no_word_of_one():
    game = Sitting(seats=[HUMAN, OPEN])
    game.seat(commands.fill_seat, 1, Seat("human"))
    assert b"time_bank" not in game.export()


def test_an_import_refuses_a_refund_to_a_seat_with_no_bank():
    game = Sitting(seats=[Seat("human", time_bank=MINUTE), HUMAN])
    game.do(commands.refund_time, 0, 5, "queue")
    lines = game.lines()
    lines[-1]["seat"] = 1
    assert "seat 1 has no time bank" in refusal(saved(lines))
