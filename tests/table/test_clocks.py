"""Deadlines, timeouts and resigning."""

import pytest

from tests.table.sitting import HUMAN, NOON, Sitting, refusal, saved
from treering.games.photosynthesis.rules import Photosynthesis
from treering.games.records import type_of
from treering.games.refusals import NotYourTurn
from treering.table import commands
from treering.table.importing import import_log
from treering.table.refusals import Forbidden, StaleDecision
from treering.table.seats import Seat

END_TURN = {"type": "end_turn"}


def time_out(game):
    """Seat 0 lets its clock run out, the stand-in plays, and the turn comes round again."""
    game.do(commands.expire_clock, 0)
    while game.table.seats[0].overdue and not game.table.ended:
        game.play(0, game.table.legal_moves(0)[-1], by="timeout")
    while game.table.to_move == (1,):
        game.play(1, game.table.legal_moves(1)[-1])


def test_a_clock_is_the_seats_own_or_the_games_or_five_seconds_for_a_bot_and_none_for_an_ai():
    seats = [HUMAN, Seat("human", move_seconds=7), Seat("bot", bot="b"), Seat("ai", level="easy")]
    for of_game, expected in ((None, [None, 7, 5, None]), (30, [30, 7, 30, None])):
        assert [
            Sitting(seats=seats, move_seconds=of_game).table.move_seconds(s) for s in range(4)
        ] == expected


def test_a_deadline_runs_from_when_the_seat_was_asked():
    game = Sitting(move_seconds=1.5)
    assert [game.table.deadline(seat) for seat in (0, 1)] == [NOON + 1500, None]
    game.now = NOON + 1000
    game.play()
    assert [seat["deadline"] for seat in game.shown()["seats"]] == [None, "2026-06-01T12:00:02.500Z"]


def test_a_move_restarts_the_clock_unless_its_rules_say_otherwise():
    game = Sitting("solstice", move_seconds=10)
    while {"type": "call"} not in game.shown(seat := game.table.to_move[0])["you"]["legal_moves"]:
        game.play()
    deadline, game.now = game.table.deadline(seat), game.now + 3000
    game.play(seat, {"type": "call"})
    assert game.table.deadline(seat) == deadline
    (drawn,) = game.play(seat, {"type": "draw"})
    assert game.table.deadline(seat) == drawn.time + 10_000


def test_a_restarted_clock_gives_the_whole_time_again_for_the_same_decision():
    game = Sitting(move_seconds=10)
    decision, game.now = game.shown(0)["you"]["decision"], NOON + 60_000
    game.do(commands.restart_clock, 0, "outage")
    assert (game.table.deadline(0), game.shown(0)["you"]["decision"]) == (NOON + 70_000, decision)


def test_after_a_timeout_a_late_answer_is_stale_and_the_easy_ai_has_the_seat_for_one_turn():
    game = Sitting(move_seconds=10)
    decision = game.shown(0)["you"]["decision"]
    game.do(commands.expire_clock, 0)
    assert (game.table.seats[0].level, game.table.deadline(0)) == ("easy", None)
    with pytest.raises(StaleDecision):
        game.play(decision=decision)
    game.play(by="timeout")
    assert game.table.seats[0].level is None


def test_a_stand_in_stops_at_the_end_of_a_turn_even_if_the_next_is_the_same_seats():
    game = Sitting(move_seconds=10).play_at_random(4)
    game.play(0, END_TURN)
    game.do(commands.expire_clock, 1)
    game.play(1, END_TURN, by="timeout")
    assert (game.table.to_move, game.table.seats[1].level) == ((1,), None)
    assert game.table.deadline(1) == game.table.time + 10_000


def test_a_clock_expires_once_and_only_for_a_seat_that_is_awaited():
    game = Sitting(move_seconds=10)
    game.do(commands.expire_clock, 0)
    for seat in (0, 1):
        with pytest.raises(StaleDecision):
            game.do(commands.expire_clock, seat)


def test_the_third_timeout_in_a_row_resigns():
    game = Sitting(move_seconds=10)
    for _ in range(3):
        assert not game.table.ended
        time_out(game)
    assert (game.table.result.winners, game.table.result.reason) == ((1,), "timeout")


def test_a_move_of_its_own_clears_a_seats_timeouts():
    game = Sitting(move_seconds=10)
    time_out(game)
    time_out(game)
    game.play(0)
    assert game.table.seats[0].timeouts_in_a_row == 0


def test_on_timeout_resign_resigns_at_once():
    entries = Sitting(move_seconds=10, on_timeout="resign").do(commands.expire_clock, 0)
    assert [type_of(entry.event) for entry in entries] == ["clock_expired", "seat_resigned", "game_finished"]


def test_when_one_of_two_resigns_the_other_wins_even_out_of_turn():
    game = Sitting()
    game.do(commands.resign, 1)
    assert game.shown()["result"] == {
        "scores": [0, 0],
        "ranks": [1, 2],
        "winners": [0],
        "reason": "resignation",
    }


def test_with_more_seats_an_ai_takes_over_and_the_player_is_out():
    game = Sitting(seats=3, move_seconds=10)
    game.do(commands.resign, 0)
    assert (game.table.to_move, game.table.seats[0].level, game.table.deadline(0)) == ((0,), "medium", None)
    assert game.shown(0)["you"] == {"seat": 0, "decision": None, "legal_moves": []}
    with pytest.raises(NotYourTurn, match="resigned"):
        game.play(0)
    with pytest.raises(Forbidden):
        game.do(commands.resign, 0)


def test_seats_that_resigned_rank_last_whatever_they_score_and_the_first_to_go_is_lowest():
    game = Sitting(seats=4)
    by_points = Sitting(seats=4).play_at_random().table.result
    best, second = sorted(range(4), key=by_points.ranks.__getitem__)[:2]
    game.do(commands.resign, best)
    game.do(commands.resign, second)
    result = game.play_at_random().table.result
    assert (result.scores, result.reason) == (by_points.scores, "last_round")
    assert (result.ranks[best], result.ranks[second]) == (4, 3)
    assert set(result.winners) <= set(range(4)) - {best, second}
    assert result.winners


def test_the_last_seat_left_wins():
    game = Sitting(seats=3)
    game.do(commands.resign, 2)
    game.do(commands.resign, 0)
    assert (game.table.result.ranks, game.table.result.winners) == ((2, 1, 3), (1,))


def test_a_cooperative_game_goes_on_whoever_resigns_and_keeps_its_winners(monkeypatch):
    winners = Sitting().play_at_random().table.result.winners
    monkeypatch.setattr(Photosynthesis, "cooperative", True)
    game = Sitting()
    game.do(commands.resign, 0)
    game.do(commands.resign, 1)
    assert game.table.status == "running"
    assert game.play_at_random().table.result.winners == winners


def stand_in_plays(game, seat):
    """Play for `seat` as the stand-in does, and never with a move that ends the turn, if there is another."""
    game.play(seat, min(game.table.legal_moves(seat), key=lambda move: move.ends_turn), by="timeout")


def timed_out_on_the_last_turn_of_spring():
    """A game of Mariposas in which seat 1 has that turn and the first of summer."""
    for seed in range(50):
        game = Sitting("mariposas", seed=seed, move_seconds=10)
        while (game.table.state.round, game.table.to_move) != (4, (1,)):
            game.play_at_random(1, seed)
        game.do(commands.expire_clock, 1)
        while game.table.state.season == "spring" and game.table.to_move == (1,):
            stand_in_plays(game, 1)
        if game.table.to_move == (1,):
            return game
    raise AssertionError("seat 1 never opened summer")


def test_a_timeout_costs_one_turn_when_that_turn_ends_by_itself_and_the_seat_has_the_next():
    game = timed_out_on_the_last_turn_of_spring()
    assert (game.table.seats[1].level, game.table.deadline(1)) == (None, game.table.time + 10_000)
    game.do(commands.expire_clock, 1)
    stand_in_plays(game, 1)
    assert import_log(game.export()).verified


def test_a_log_in_which_a_timeout_cost_two_turns_folds_and_verifies():
    game = timed_out_on_the_last_turn_of_spring()
    stand_in_plays(game, 1)
    assert game.table.seats[1].level == "easy"
    while game.table.to_move == (1,):
        stand_in_plays(game, 1)
    imported = import_log(game.export())
    assert (imported.verified, imported.table.state) == (True, game.table.state)

    while game.table.to_move == (0,):
        game.play()
    stand_in_plays(game, 1)
    assert "has not run out" in refusal(saved(game.lines()))


def test_a_timeout_over_daybreak_s_global_project_does_not_cost_the_local_phase():
    game = Sitting("daybreak", move_seconds=10)
    game.do(commands.expire_clock, 0)
    stand_in_plays(game, 0)
    assert (game.table.state.phase, game.table.seats[0].level) == ("local", None)
    assert game.table.deadline(0) == game.table.time + 10_000
