"""Seats, moves and decisions."""

import pytest

from tests.table.sitting import HUMAN, NOON, OPEN, Sitting
from treering.games.records import type_of
from treering.games.refusals import IllegalMove, InvalidRequest, NotYourTurn
from treering.table import commands
from treering.table.refusals import Forbidden, GameNotRunning, SeatTaken, StaleDecision, VersionConflict
from treering.table.seats import Seat

GUEST = Seat("human", "Rowan")


def types(entries):
    return [type_of(entry.event) for entry in entries]


def test_a_game_with_no_open_seat_starts_in_the_command_that_creates_it():
    game = Sitting(first_seat=1)
    assert types(game.entries) == ["game_created", "game_started", "turn_started"]
    assert [(e.seq, e.commit, e.to_move) for e in game.entries] == [(1, 3, None), (2, 3, None), (3, 3, (1,))]


def test_a_game_waits_until_its_last_open_seat_is_filled():
    game = Sitting("solstice", [HUMAN, OPEN, OPEN])
    assert types(game.seat(commands.fill_seat, 2, GUEST)) == ["seat_filled"]
    assert (game.table.status, game.table.to_move, game.table.legal_moves(0)) == ("waiting", (), [])
    with pytest.raises(GameNotRunning, match="open seat"):
        game.play(0, {"type": "draw"})
    assert types(game.seat(commands.fill_seat, 1, HUMAN))[:3] == [
        "seat_filled",
        "game_started",
        "deal_started",
    ]
    assert game.table.status == "running"


def test_a_seat_is_filled_once():
    game = Sitting(seats=[OPEN, OPEN])
    game.seat(commands.fill_seat, 0, GUEST)
    with pytest.raises(SeatTaken):
        game.seat(commands.fill_seat, 0, HUMAN)


def test_new_seats_keep_the_position_and_a_resignation_but_are_neither_seeded_nor_rated():
    game = Sitting(seats=3, seeded=True, rated=True).play_at_random(9)
    game.do(commands.resign, 2)
    before = game.table
    assert types(game.seat(commands.assign_seats, (GUEST,) * 3)) == ["seats_assigned"]
    assert (game.table.state, game.table.to_move) == (before.state, before.to_move)
    assert (game.table.seeded, game.table.rated, game.table.seats[2].resigned) == (False, False, True)


def test_a_fork_with_an_open_seat_waits_and_is_not_dealt_again():
    game = Sitting("solstice").play_at_random(3)
    before = game.table
    game.seat(commands.assign_seats, (HUMAN, OPEN))
    assert (game.table.status, game.table.to_move) == ("waiting", ())
    assert types(game.seat(commands.fill_seat, 1, GUEST)) == ["seat_filled", "game_started"]
    assert (game.table.state, game.table.to_move) == (before.state, before.to_move)


def test_new_seats_must_be_as_many_as_the_old():
    with pytest.raises(InvalidRequest, match="2 seats, not 3"):
        Sitting().seat(commands.assign_seats, (HUMAN,) * 3)


def test_only_a_token_that_the_host_was_handed_can_be_replaced():
    game = Sitting(seats=[HUMAN, GUEST])
    decision = game.shown(0)["you"]["decision"]
    game.do(commands.replace_token, 0)
    assert game.shown(0)["you"]["decision"] == decision
    with pytest.raises(Forbidden):
        game.do(commands.replace_token, 1)


def test_a_move_is_checked_for_status_then_version_then_decision_then_turn_then_rules():
    game, wrong = Sitting(), {"type": "end_turn"}
    with pytest.raises(VersionConflict):
        game.play(1, wrong, expected_version=1, decision="0")
    with pytest.raises(StaleDecision):
        game.play(1, wrong, decision="0")
    with pytest.raises(NotYourTurn):
        game.play(1, wrong)
    with pytest.raises(IllegalMove):
        game.play(0, wrong, expected_version=3, decision=game.shown(0)["you"]["decision"])
    game.do(commands.abort, "host")
    with pytest.raises(GameNotRunning):
        game.play(1, wrong, expected_version=1)


def test_a_decision_is_good_for_one_move_even_if_the_seat_moves_again():
    game = Sitting("solstice")
    seat = game.table.to_move[0]
    decision = game.shown(seat)["you"]["decision"]
    game.play(seat, {"type": "draw"}, decision=decision)
    with pytest.raises(StaleDecision):
        game.play(seat, {"type": "keep"}, decision=decision)
    assert game.shown(1 - seat)["you"]["decision"] is None


def test_a_decision_outlasts_another_seats_move():
    game = Sitting("solstice", 3)
    while not game.table.rules.reacting(game.table.state):
        game.play(move=next(m for m in game.table.legal_moves(game.table.to_move[0]) if type_of(m) != "call"))
    (seat,) = game.table.to_move
    decision = game.shown(seat)["you"]["decision"]
    game.play(game.table.rules.reacting(game.table.state)[0])
    assert game.shown(seat)["you"]["decision"] == decision


def test_a_command_leaves_the_table_that_it_was_given_as_it_was():
    game = Sitting()
    table, before = game.table, game.shown(0)
    game.play_at_random(10)
    game.table = table
    assert game.shown(0) == before


def test_times_never_run_backwards():
    game = Sitting()
    game.now = NOON - 5000
    assert {entry.time for entry in game.play()} == {NOON}


def test_each_command_that_uses_chance_gets_other_luck_and_no_other_command_shifts_it():
    game = Sitting("solstice")

    def luck():
        return game.chance.draw(range(100), 10)

    seat, first = game.table.to_move[0], luck()
    game.do(commands.replace_token, seat)
    assert luck() == first
    game.play(seat, {"type": "draw"})
    assert luck() != first


def test_the_host_cannot_abort_a_rated_game_but_the_server_can():
    game = Sitting(rated=True)
    with pytest.raises(Forbidden):
        game.do(commands.abort, "host")
    game.do(commands.abort, "too_many_events")
    assert (game.table.status, game.table.to_move, game.table.result) == ("aborted", (), None)
    with pytest.raises(GameNotRunning):
        game.do(commands.abort, "abandoned")
