"""`treering tournament` and `treering bot --enter` against a real server."""

import json
import re
import signal
import subprocess
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from cli.main import main
from tests.bots.authors import at_home_in, short, treering, write
from tests.harness.api import ok
from tests.harness.hooks import Hook, Registered
from tests.harness.processes import TREERING
from tests.harness.tournaments import row_of
from tests.harness.waiting import wait_until

FIRST_MOVE = "def choose(turn): return turn['game']['you']['legal_moves'][0]"
SOLSTICE = ["solstice", *short("solstice")]


@pytest.fixture
def command(server):
    def run(*arguments, status=0):
        outcome = CliRunner().invoke(main, ["tournament", *arguments, "--server", server.url])
        assert outcome.exit_code == status, outcome.output
        return outcome

    return run


@contextmanager
def started(folder, server, *arguments, until):
    output = folder / "output"
    command = [*TREERING, *arguments, "--server", server.url]
    with (
        output.open("w") as file,
        subprocess.Popen(command, **at_home_in(folder), stdout=file, stderr=file) as process,
    ):
        try:
            yield process, wait_until(lambda: re.search(until, output.read_text()), 60)
        finally:
            process.kill()


def test_two_versions_with_one_module_name_each_play_their_own_code(server, admin, tmp_path):
    for version, source in {"new": FIRST_MOVE, "old": "def choose(turn): raise KeyError('oops')"}.items():
        (tmp_path / version).mkdir()
        write(tmp_path / version, mybot=source)
    entrants = ["--entrant=new/mybot.py:choose", "--entrant=old/mybot.py:choose", "--move-seconds=3"]
    done = treering(tmp_path, "tournament", *SOLSTICE, *entrants, "--json", "--server", server.url)

    rows = json.loads(done.stdout)["standings"]
    assert [(row["label"][:3], row["points"], row["forfeits"]) for row in rows] == [
        ("new", 2, 0),
        ("old", 0, 2),
    ]
    assert "KeyError: 'oops'" in done.stderr
    assert [admin.get(f"/v1/bots/{row['id']}").status_code for row in rows] == [404, 404]


def test_it_takes_a_bot_by_its_invite_and_prints_the_table(api, command):
    with Hook() as hook:
        bot = hook.register(api, name="Oak\x1b[2J")
        said = command(*SOLSTICE, f"--entrant={bot.id}:{bot.invite}", "--entrant=easy", "--move-seconds=60")
    assert "solstice: round robin, finished, 2 of 2 games" in said.stdout
    assert re.search(r"^\d +easy +2 +\d +[\d.]+ +0 +[\d.]+% +[\d.]+%-[\d.]+%$", said.stdout, re.MULTILINE)
    assert "\x1b" not in said.stdout
    assert command("--follow", re.search(r"Tournament (\w+)", said.stderr)[1]).stdout == said.stdout


def test_ctrl_c_cancels_a_tournament_whose_function_is_going_away(server, client, tmp_path):
    write(tmp_path, mybot=FIRST_MOVE)
    arguments = ["tournament", *SOLSTICE, "--entrant=mybot:choose", "--entrant=random", "--rounds=5000"]
    with started(tmp_path, server, *arguments, until=r"Tournament (\w+)") as (process, found):
        wait_until(lambda: client.tournament(found[1]).get()["games"]["finished"], 60)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    assert "round robin, cancelled" in (tmp_path / "output").read_text()


def test_one_command_takes_a_function_to_a_place_on_a_ladder(server, api, client, command, tmp_path):
    write(tmp_path, mybot=FIRST_MOVE)
    said = command(*SOLSTICE, "--format=ladder", "--entrant=random", "--move-seconds=60").stderr
    ladder, token = re.search(r"Tournament (\w+).*\nIts host token is (\S+)", said).groups()
    arguments = ["bot", "mybot:choose", "--enter", ladder, "--max-games=3", "--public"]
    with started(tmp_path, server, *arguments, until=r"(?s)is bot (\w+).*on the ladder") as (_, found):
        played = next(now for now in client.tournament(ladder).follow() if now["games"]["finished"])
    assert (row_of(played, found[1])["games"], row_of(played, found[1])["forfeits"]) == (1, 0)
    assert [bot["max_games"] for bot in ok(api.get("/v1/bots"))["bots"] if bot["id"] == found[1]] == [3]

    treering(tmp_path, "bot", "mybot:choose", "--withdraw", ladder, "--server", server.url)
    assert row_of(client.tournament(ladder).get(), found[1]) is None
    assert "ladder, cancelled" in command("--cancel", ladder, "--token", token).stdout
    late = treering(tmp_path, *arguments, "--server", server.url)
    assert f"Error: cannot enter {ladder}: the ladder has been cancelled" in late.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("", 2, "give one of --follow ID"),
        ("solstice --entrant easy", 1, "--entrant: too few entrants"),
        ("solstice --entrant easy --entrant easy", 2, "easy is given twice"),
        ("solstice --entrant easy --entrant hrad", 2, "'hrad' is none of random"),
        ("solstice --entrant easy --entrant gone.json", 1, "there is no file gone.json"),
        ("solstice --entrant easy --entrant nowhere:choose", 1, "there is no module nowhere"),
        ("solstice --entrant easy --entrant hard --rounds 50001", 1, "--rounds: the schedule has 100,002"),
        ("solstice --entrant easy --entrant hard --option target=no", 1, "--option target: "),
        ("solstice --entrant easy --entrant hard --move-seconds nan", 2, "nan is not a number"),
        ("chess --entrant easy", 2, "'chess' is not one of"),
        ("--follow nothing", 1, "there is no such tournament"),
    ],
)
def test_bad_input_is_refused_by_its_flag(command, arguments, status, words):
    assert words in command(*arguments.split(), status=status).stderr


def test_a_wrong_invite_names_its_bot_and_is_not_repeated(api, command):
    bot = Registered(api)
    said = command("solstice", "--entrant=easy", f"--entrant={bot.id}:tri_wrong", status=1).stderr
    assert (f"--entrant {bot.id}: " in said, "invite" in said, "tri_wrong" in said) == (True, True, False)
