import pytest

from tests.table.sitting import HUMAN, Sitting
from treering.table import commands
from treering.table.held_clocks import hold_clock, release_clock
from treering.table.importing import import_log
from treering.table.refusals import Forbidden, StaleDecision
from treering.table.seats import Seat, TimeBank


@pytest.fixture
def game():
    game = Sitting(seats=3, move_seconds=60)
    game.do(hold_clock, 0)
    return game


def test_a_held_clock_cannot_run_out_and_the_document_says_why(game):
    seat = game.shown()["seats"][0]
    assert (seat["clock_held"], seat["deadline"]) == (True, None)
    assert game.shown(language="en")["text"].endswith(
        "has not asked for this rematch yet, so their clock waits."
    )
    with pytest.raises(StaleDecision):
        game.do(commands.expire_clock, 0)


def test_a_released_clock_gives_its_whole_time_for_the_same_decision(game):
    decision = game.shown(0)["you"]["decision"]
    game.now += 3_600_000
    (released,) = game.do(release_clock, 0)
    assert game.table.deadline(0) == released.time + 60_000
    assert game.shown(0)["you"]["decision"] == decision
    assert import_log(game.export()).verified


def test_a_time_bank_is_not_charged_while_it_is_held():
    game = Sitting(time_bank=TimeBank(60))
    game.do(hold_clock, 0)
    left = game.table.seats[0].bank_ms
    game.now += 3_600_000
    (released,) = game.do(release_clock, 0)
    assert game.table.deadline(0) == released.time + left


def test_a_clock_that_is_released_in_a_pause_has_its_whole_time_at_the_resumption(game):
    game.do(commands.pause)
    game.now += 10_000
    game.do(release_clock, 0)
    game.now += 10_000
    (resumed,) = game.do(commands.resume)
    assert game.table.deadline(0) == resumed.time + 60_000


def test_whoever_takes_over_a_held_seat_is_not_held():
    game = Sitting(seats=[HUMAN, Seat("open")], move_seconds=60)
    game.do(hold_clock, 0)
    game.do(commands.vacate_seat, 0, "freed")
    assert not game.table.seats[0].clock_held


@pytest.mark.parametrize(
    "ending",
    [
        Sitting.play,
        lambda game: game.do(commands.resign, 0),
        lambda game: game.seat(commands.assign_seats, (HUMAN,) * 3),
    ],
    ids=["move", "resignation", "fork"],
)
def test_what_else_ends_a_hold(game, ending):
    ending(game)
    with pytest.raises(Forbidden, match="not held"):
        game.do(release_clock, 0)


@pytest.mark.parametrize(
    "game",
    [
        Sitting(),
        Sitting(seats=[Seat("bot", bot="a" * 20), HUMAN], move_seconds=60),
        Sitting(move_seconds=60).play_at_random(1),
    ],
    ids=["no clock", "a bot", "after a move"],
)
def test_only_a_persons_clock_is_held_and_only_at_the_start(game):
    with pytest.raises(Forbidden):
        game.do(hold_clock, 0)
