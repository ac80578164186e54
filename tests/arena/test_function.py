import json
import subprocess

import psutil
import pytest

from tests.arena.batches import results, run, saved
from tests.bots.authors import write, write_namesakes
from tests.harness.processes import TREERING, is_alive
from tests.harness.waiting import wait_until


@pytest.fixture(autouse=True)
def _in_the_authors_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def failing_in_seat_0(folder, mistake):
    source = f"""
    import os, sys

    def choose(turn):
        if turn["game"]["you"]["seat"] == 0:
            {mistake}
        return turn["game"]["you"]["legal_moves"][0]
    """
    write(folder, mybot=source)


def test_a_function_imports_its_authors_modules_and_not_the_servers(tmp_path):
    write_namesakes(tmp_path)
    assert results("photosynthesis", ["mybot:choose", "random"], games=1)["seats"][0]["faults"] == {}


@pytest.mark.parametrize(
    ("mistake", "seconds", "words"),
    [
        ("raise KeyError('oak')", 60, ["raised KeyError", 'mybot.py", line 6', "KeyError: 'oak'"]),
        ("sys.exit()", 60, ["raised SystemExit"]),
        ("os._exit(7)", 60, ["ended with status 7"]),
        ("while True: pass", 1, ["no answer within 1 s"]),
        ("return {'type': 'end_turn'}", 60, ["refused 3 times", "end_turn", "illegal_move"]),
        ("return None", 60, ["must give a move"]),
        ("return {'type': print}", 60, ["cannot be sent as JSON"]),
    ],
)
def test_a_failing_function_forfeits_that_game_alone_and_is_told_why(tmp_path, mistake, seconds, words):
    failing_in_seat_0(tmp_path, mistake)
    ran = run("photosynthesis", ["mybot:choose", "random"], "--json", "--move-seconds", seconds)
    totals = json.loads(ran.stdout)
    assert (totals["reasons"], totals["seats"][0]["forfeits"]) == ({"last_round": 1, "timeout": 1}, 1)
    assert [word for word in words if word not in ran.stderr] == []


def test_with_three_seats_the_game_goes_on_and_a_seat_that_always_forfeits_fails_the_command(tmp_path):
    failing_in_seat_0(tmp_path, "1 / 0")
    ran = run("photosynthesis", ["mybot:choose", "random", "random"], "--save=games", games=1)
    assert (ran.exit_code, "forfeited every game" in ran.stderr) == (1, True)
    assert "1 × it raised ZeroDivisionError" in ran.stdout
    result = saved(tmp_path / "games")[0][-1]["data"]["result"]
    assert (result["reason"], result["ranks"][0]) == ("last_round", 3)


def test_a_refused_answer_is_asked_for_again_with_the_reason(tmp_path):
    failing_in_seat_0(tmp_path, "if turn.get('error', {}).get('code') != 'invalid_request': return 'oak'")
    assert results("photosynthesis", ["mybot:choose", "random"], games=1)["seats"][0]["faults"] == {}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("nobody:choose", "no module nobody"),
        ("json:choose", "no function choose"),
        ("bad:choose", "'missing'"),
    ],
)
def test_a_function_that_does_not_load_stops_the_batch_with_the_cause(tmp_path, name, words):
    write(tmp_path, bad="import missing")
    ran = run("photosynthesis", [name, "random"])
    assert (ran.exit_code, ran.stdout, words in ran.stderr) == (1, "", True)


def test_a_function_is_offered_moves_out_of_turn_and_may_decline(tmp_path):
    source = """
    def forgetful(turn):
        you = turn["game"]["you"]
        moves = [move for move in you["legal_moves"] if move["type"] not in ("call", "catch")]
        return min(moves, key=lambda move: move["type"] != "play", default=None)

    def watchful(turn):
        you = turn["game"]["you"]
        return you["legal_moves"][0] if you["decision"] is None else forgetful(turn)
    """
    write(tmp_path, mybot=source)
    seats = ["mybot:watchful", "mybot:forgetful", "mybot:forgetful"]
    totals = results("solstice", seats, "--option=target=100", "--save=games", games=1)
    reactions = [
        e for e in saved(tmp_path / "games")[0] if e.get("move", {}).get("type") in ("catch", "call")
    ]
    assert {event["seat"] for event in reactions} == {0}
    assert [seat["faults"] for seat in totals["seats"]] == [{}] * 3


def test_a_function_may_answer_with_numpy_and_print_what_it_likes(tmp_path):
    source = """
    import os
    import numpy

    def choose(turn):
        os.write(1, b"\\x1e{not a move}\\n")
        move = turn["game"]["you"]["legal_moves"][0]
        return {key: numpy.array(part) if key == "to" else part for key, part in move.items()} | (
            {"cell": list(numpy.int8(move["cell"]))} if "cell" in move else {}
        )
    """
    write(tmp_path, mybot=source)
    assert results("photosynthesis", ["mybot:choose", "random"], games=1)["seats"][0]["faults"] == {}


def test_a_function_that_stalls_does_not_outlive_an_arena_that_is_killed(tmp_path):
    failing_in_seat_0(tmp_path, "open('stalled', 'w').close(); import time; time.sleep(600)")
    batch = ["arena", "photosynthesis", "--seat=mybot:choose", "--seat=random", "-j2", "--move-seconds=600"]
    with subprocess.Popen([*TREERING, *batch]) as arena:
        try:
            wait_until((tmp_path / "stalled").exists)
            family = psutil.Process(arena.pid).children(recursive=True)
        finally:
            arena.kill()
    wait_until(lambda: not any(map(is_alive, family)))
