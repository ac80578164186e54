"""`treering game check` and `treering game new`."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from cli.main import main
from tests.harness.plugins import registered
from tests.sdk.authors import APPLY, edited, loaded, treering, write
from treering.conformance import play

KIND = '    kind = "nim"\n'
REFUSAL = """    def refusal(self, state, seat, move):
        return 'no' if state.stones == 15 else super().refusal(state, seat, move)
"""
COUNTING = "        self.moves = getattr(self, 'moves', 0) + 1\n"
HIDDEN = "        self.seen['n'] = self.seen.get('n', 0) + 1\n        state.stones += self.seen['n'] == 9\n"
INITIAL = "        return Heap("

PLANTED = {
    "the random module": (
        edited(
            "nim",
            APPLY,
            f"{APPLY}        state.stones += random.random() < 0.1\n",
            "from",
            "import random\nfrom",
        ),
        ["all luck comes from `chance`", "use `chance.pick`", "has 1 move "],
    ),
    "a generator of its own": (
        edited(
            "nim",
            "    turn: int = 0\n",
            "    turn: int = 0\n    luck: int = 0\n",
            APPLY,
            f"{APPLY}        state.luck = random.Random().getrandbits(50)\n",
            "from",
            "import random\nfrom",
        ),
        ["all luck comes from `chance`", "went two ways", "has 1 move "],
    ),
    "a counter on self": (
        edited("nim", APPLY, APPLY + COUNTING),
        ["nothing on `self`", "`self.moves`", "has 1 move "],
    ),
    "a dict on self": (
        edited("nim", APPLY, APPLY + HIDDEN, INITIAL, f"        self.seen = {{}}\n{INITIAL}"),
        ["nothing on `self`", "beside another game"],
    ),
    "a secret in the view": (
        edited("high_card", "state.shown or viewer.sees(seat)", "True"),
        ["No secret leaks", "`view` tells a spectator", "has 0 moves"],
    ),
    "a secret in the scores": (
        edited("high_card", "card and state.shown", "card"),
        ["`scores` tells a spectator"],
    ),
    "a secret in an event": (
        edited("high_card", 'secret = ("card",)', "secret = ()"),
        ["name it in an event's `secret`"],
    ),
    "a listed move that is refused": (
        edited("nim", KIND, KIND + REFUSAL),
        ["is listed for seat", "but is refused: no", "has 3 moves", "2. seat 1: Take(stones=3)"],
    ),
    "no move": (
        edited("nim", "n <= state.stones", "n <= state.stones != 18"),
        ["has no legal move", "has 1 move "],
    ),
    "an exception": (
        edited("nim", APPLY, f"{APPLY}        1 / (state.stones - 17)\n"),
        ["ZeroDivisionError", "game.py, line 32", "has 2 moves"],
    ),
    "no end": (edited("nim", APPLY, ""), ["the game ends with a result", "has not ended after 3,000 moves"]),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_reported_with_its_rule_and_the_shortest_game(fault, tmp_path, monkeypatch):
    source, said = PLANTED[fault]
    monkeypatch.setattr(play, "NEVER_MOVES", 3000)
    with registered(rules := loaded(tmp_path, source)):
        done = CliRunner().invoke(main, ["game", "check", rules.kind, "--games=3"])
    report = done.output.partition("  FAIL  ")[2]
    assert done.exit_code == 1
    assert [words for words in said if words not in report] == [], done.output


def test_an_order_that_differs_between_processes_is_found(tmp_path):
    in_a_set = "map(len, {letter * n for n, letter in enumerate(f'{state.stones:03}', 1)})"
    write(tmp_path, edited("nim", "(1, 2, 3)", in_a_set), "nim")
    done = treering(tmp_path, "game", "check", "nim.py:Nim")
    assert done.returncode == 1
    assert "FAIL  A game is the same in every process" in done.stdout


def test_a_new_game_passes_the_checks_and_its_own_tests(tmp_path):
    assert treering(tmp_path, "game", "new", "My-Game").returncode == 0
    checked = treering(tmp_path / "My-Game", "game", "check", "my_game.rules", "--games=1")
    assert (checked.returncode, checked.stdout.splitlines()[-1]) == (0, "All checks passed."), checked.stdout
    tested = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path / "My-Game", capture_output=True
    )
    assert b"2 passed" in tested.stdout


@pytest.mark.parametrize("name", ["solstice", "4x4", "class", "json", "kept"])
def test_a_name_that_would_not_work_writes_nothing(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "kept", "mine")
    assert CliRunner().invoke(main, ["game", "new", name]).exit_code in (1, 2)
    assert [path.name for path in tmp_path.rglob("*")] == ["kept", "game.py"]
