import json
import os
import signal
import subprocess
import termios
from itertools import pairwise

import psutil
import pytest

from tests.arena.batches import results, run, saved
from tests.bots.authors import short, treering, write
from tests.harness.processes import TREERING, is_alive
from tests.harness.waiting import wait_until
from treering.arena import referee
from treering.games import KINDS
from treering.games.records import plain
from treering.table.importing import import_log

RANDOM_BOT = """
import random

def choose(turn):
    print("thinking")
    return random.choice(turn["game"]["you"]["legal_moves"])
"""


def test_seats_rotate_and_wins_follow_the_entrants(tmp_path):
    totals = results("photosynthesis", ["random", "random", "easy"], "--save", tmp_path, games=3)
    seatings = [[seat["level"] for seat in log[0]["data"]["seats"]] for log in saved(tmp_path)]
    assert [seating.index("easy") for seating in seatings] == [2, 0, 1]
    assert (totals["games"], totals["wins"]) == (3, [0, 0, 3])


@pytest.mark.parametrize("kind", list(KINDS))
def test_a_saved_game_passes_the_rules_and_has_the_result_that_was_counted(kind, tmp_path):
    totals = results(kind, ["random"] * 3, *short(kind), "--save", tmp_path, games=1)
    (file,) = tmp_path.iterdir()
    assert import_log(file.read_bytes()).verified
    result = saved(tmp_path)[0][-1]["data"]["result"]
    assert totals["wins"] == [int(seat in result["winners"]) for seat in range(3)]
    assert [seat["mean_score"] for seat in totals["seats"]] == result["scores"]


def test_entrants_of_one_name_can_be_told_apart():
    seats = results("photosynthesis", ["random", "random"], games=1)["seats"]
    assert [(seat["name"], seat["label"]) for seat in seats] == [
        ("random", "random"),
        ("random", "random (2)"),
    ]
    assert "\nrandom (2) " in run("photosynthesis", ["random", "random"], games=1).stdout


def test_saving_overwrites_nothing(tmp_path):
    (tmp_path / "photosynthesis-1-0001.jsonl").write_text("mine")
    ran = run("photosynthesis", ["random"] * 2, "--save", tmp_path)
    assert (ran.exit_code, "File exists" in ran.stderr) == (1, True)
    assert (tmp_path / "photosynthesis-1-0001.jsonl").read_text() == "mine"


def test_a_seed_gives_the_same_results_with_any_number_of_jobs(tmp_path):
    write(tmp_path, mybot=RANDOM_BOT)
    batch = ["arena", "solstice", "--seat=mybot:choose", "--seat=hard", "--iterations=2", "--option=target=1"]
    alone, shared = (treering(tmp_path, *batch, "--games=3", "--seed=5", "--json", f"-j{n}") for n in (1, 2))
    assert json.loads(alone.stdout) == json.loads(shared.stdout)
    assert "thinking" in shared.stderr


def test_ctrl_c_shows_the_games_so_far_and_leaves_no_process(tmp_path):
    write(tmp_path, mybot=RANDOM_BOT)
    batch = ["arena", "photosynthesis", "--seat=mybot:choose", "--seat=random", "--games=99999", "-j2"]
    arena = subprocess.Popen(
        [*TREERING, *batch, "--save=games", "--json"], cwd=tmp_path, stdout=subprocess.PIPE
    )
    try:
        wait_until(lambda: len(list(tmp_path.glob("games/*"))) > 10)
        family = psutil.Process(arena.pid).children(recursive=True)
        arena.send_signal(signal.SIGINT)
        assert 0 < json.loads(arena.communicate(timeout=60)[0])["games"] < 99999
    finally:
        arena.kill()
    wait_until(lambda: not any(map(is_alive, family)))


def test_a_progress_bar_shows_on_a_terminal_and_nowhere_else():
    assert run("photosynthesis", ["random"] * 2).stderr == ""
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    batch = ["arena", "photosynthesis", "--seat=random", "--seat=random", "--games=1"]
    subprocess.run([*TREERING, *batch], stderr=terminal, check=True)
    os.write(terminal, b"done")
    assert b"0/1" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_seats_that_act_at_once_take_their_moves_in_rotation(tmp_path):
    results("daybreak", ["random"] * 3, "--save", tmp_path, games=1)
    movers, waiting = [], []
    for event in saved(tmp_path)[0]:
        if "move" in event:
            movers.append((event["seat"], waiting))
        waiting = event.get("to_move", waiting)
    steps = [(seat - last) % 3 for (last, _), (seat, waiting) in pairwise(movers) if len(waiting) == 3]
    assert set(steps) == {1}


def test_a_game_that_never_ends_is_stopped_and_won_by_nobody(monkeypatch):
    monkeypatch.setattr(referee, "MAX_EVENTS", 20)
    totals = results("photosynthesis", ["random"] * 2)
    assert (totals["wins"], totals["reasons"]) == ([0, 0], {"too_many_events": 2})


@pytest.mark.parametrize("kind", [kind for kind, rules in KINDS.items() if rules.packs])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_can_come_from_a_file(kind, encoding, tmp_path):
    pack = plain(next(iter(KINDS[kind].packs.values()))()) | {"id": "mine"}
    (tmp_path / "mine.json").write_text(json.dumps(pack, indent=2), encoding, newline="\r\n")
    results(
        kind, ["random"] * 2, f"--option=pack=@{tmp_path}/mine.json", "--save", tmp_path / "games", games=1
    )
    assert saved(tmp_path / "games")[0][0]["data"]["options"]["pack"] == pack


@pytest.mark.parametrize(
    ("seats", "flag", "words"),
    [
        (["hard", "expert"], "--json", "'expert' is not a seat"),
        (["hard", "http://"], "--json", "not a bot's URL"),
        (["hard", "http://["], "--json", "not a bot's URL"),
        (["hard", "http://a..b"], "--json", "not a bot's URL"),
        (["hard", "http://127.0.0.1:99999"], "--json", "not a bot's URL"),
        (["easy"] * 2, "--move-seconds=nan", "not a number"),
        pytest.param(["easy"] * 2, "--option=revolutions=" + "[" * 50_000, "/options/revolutions", id="deep"),
        (["hard"], "--json", "takes 2 to 4 seats"),
        (["easy"] * 2, "--option=revolutions", "not KEY=VALUE"),
        (["easy"] * 2, "--option=revolutions=9", "/options/revolutions"),
        (["easy"] * 2, "--option=pack=nowhere.json", "cannot read nowhere.json"),
        (["easy"] * 2, "--secret=hunter2", "24 to 64 bytes"),
    ],
)
def test_a_wrong_flag_is_named(seats, flag, words):
    ran = run("photosynthesis", seats, flag)
    assert (ran.exit_code, words in ran.stderr) == (2, True)
