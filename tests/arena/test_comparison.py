import json

import pytest

from tests.arena.batches import results, run, saved
from tests.bots.authors import treering


def without_seats(log):
    return [event["data"] for event in log[1:] if event["commit"] == log[0]["commit"]]


def levels_of(log):
    return [seat["level"] for seat in log[0]["data"]["seats"]]


def test_duplicate_plays_each_deal_from_every_seat(tmp_path):
    seats = ["easy", "random", "random"]
    results("solstice", seats, "--duplicate", "--option=target=1", "--save", tmp_path, games=6)
    logs = saved(tmp_path)
    deals = list(map(without_seats, logs))
    assert deals[0] == deals[1] == deals[2] != deals[3] == deals[4] == deals[5]
    assert [levels_of(log).index("easy") for log in logs] == [0, 1, 2] * 2


def test_duplicate_finishes_its_last_deal():
    assert results("solstice", ["random"] * 2, "--duplicate", "--option=target=1", games=3)["games"] == 4


@pytest.mark.parametrize(
    ("seats", "verdict"), [(["easy", "random"], "first"), (["random", "easy"], "second")]
)
def test_until_decided_stops_once_one_is_shown_to_be_stronger(seats, verdict):
    totals = results("photosynthesis", seats, "--until-decided", games=200)
    assert totals["test"] == {"verdict": verdict, "margin": 0.05, "error_rate": 0.05}
    assert totals["games"] < 40


def test_equal_seats_are_found_to_be_within_the_margin():
    flags = "--until-decided", "--duplicate", "--margin=20", "--option=target=1"
    ran = run("solstice", ["easy", "easy"], *flags, games=200)
    assert "easy and easy (2) are within 20 points of 50%" in ran.stdout


def test_a_test_that_runs_out_of_games_says_so():
    assert (
        "Undecided after 4 games." in run("photosynthesis", ["random"] * 2, "--until-decided", games=4).stdout
    )


def test_the_verdict_is_the_same_with_any_number_of_jobs(tmp_path):
    batch = "arena", "photosynthesis", "--seat=easy", "--seat=random", "--until-decided", "--seed=2", "--json"
    alone, shared = (json.loads(treering(tmp_path, *batch, f"-j{n}").stdout) for n in (1, 2))
    assert alone == shared
    assert alone["test"]["verdict"] == "first"


def test_at_a_larger_table_the_two_also_change_places(tmp_path):
    seats = ["medium", "easy", "random"]
    results("solstice", seats, "--until-decided", "--option=target=1", "--save", tmp_path, games=6)
    assert len({tuple(levels_of(log)) for log in saved(tmp_path)}) == 6


def test_in_a_cooperative_game_each_of_the_two_plays_its_own_games(tmp_path):
    totals = results("daybreak", ["easy", "random"], "--until-decided", "--duplicate", "--save", tmp_path)
    logs = saved(tmp_path)
    assert list(map(levels_of, logs)) == [["easy"] * 2, ["random"] * 2]
    assert without_seats(logs[0]) == without_seats(logs[1])
    assert [seat["games"] for seat in totals["seats"]] == [1, 1]


@pytest.mark.parametrize(
    ("kind", "seats", "flag", "words"),
    [
        ("daybreak", 1, "--until-decided", "compares the first two"),
        ("solstice", 2, "--margin=5", "needs --until-decided"),
        ("solstice", 2, "--margin=50", "--margin"),
        ("solstice", 2, "--margin=nan", "not a number"),
    ],
)
def test_a_wrong_flag_is_named(kind, seats, flag, words):
    ran = run(kind, ["easy"] * seats, flag)
    assert (ran.exit_code, words in ran.stderr) == (2, True)
