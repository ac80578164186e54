"""The ways in, and what stops the start."""

import json
import subprocess
import sys

import pytest

from examples.nim import Nim
from schemas.kinds import json_schemas
from tests.harness.plugins import example, registered
from tests.sdk.authors import APPLY, edited, loaded, treering, write
from treering import Game, kinds
from treering.games import plugins
from treering.sdk import PluginError, register

TURN = "    turn: int = 0\n"
KIND = '    kind = "nim"\n'

SLIPS = {
    "no import": (
        ["from treering", "import nowhere\nfrom treering"],
        "No module named 'nowhere' (game.py, line 1)",
    ),
    "syntax": (["class Heap(Struct):", "class Heap(Struct)"], "SyntaxError: expected ':' (game.py, line 10)"),
    "exit": (["class Heap", "raise SystemExit('no')\nclass Heap"], "cannot be imported: SystemExit: no"),
    "no method": (["def scores", "def points"], "add the method `scores(self, state)`"),
    "signature": ([", chance: Chance)", ")"], "Treering calls `apply(self, state, seat, move, chance)`"),
    "a name of ours": ([KIND, f"{KIND}    def check(self, state): ...\n"], "or another name"),
    "no parameters": (["SimpleRules[Heap, Take]", "SimpleRules"], "SimpleRules[State, Move]"),
    "a plain class": (["Heap(Struct)", "Heap"], "make Heap a subclass of Struct"),
    "a custom type": (
        [TURN, f"{TURN}    at: complex = 1j\n"],
        "Heap.at holds a complex, which cannot be stored",
    ),
    "bytes": ([TURN, f"{TURN}    at: bytes = b''\n"], "Heap.at holds a Bytes"),
    "tuple keys": ([TURN, f"{TURN}    at: dict[tuple[int, int], int] = {{}}\n"], "key the dict by strings"),
    "a wrong value": (["turn=self.first_seat", "turn=object()"], "Heap cannot be stored"),
    "a list in a move": (["    stones: int\n", "    stones: list[int]\n"], "make Take.stones a tuple"),
    "float scores": (["tuple(int(", "tuple(float("], "an integer for each seat"),
    "a bare seat": (["(state.turn,) if", "state.turn if"], "make `to_move` return a tuple"),
    "a built-in kind": (['"nim"', '"solstice"'], "the kind 'solstice' belongs to a built-in game"),
    "a bad kind": (['"nim"', '"../Nim"'], "small letters, digits and underscores"),
    "seats": (["range(2, 3)", "2"], "`seat_counts` as a range"),
    "no board": ([KIND, f'{KIND}    board_folder = "art"\n'], "put game.js in"),
    "no opponent": ([KIND, f"{KIND}    opponent_type = int\n"], "a subclass of Opponent"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_refused_in_one_line_that_says_what_to_change(slip, tmp_path):
    changes, advice = SLIPS[slip]
    with pytest.raises(PluginError) as caught:
        register(loaded(tmp_path, edited("nim", *changes)))
    assert advice in str(caught.value)
    assert "\n" not in str(caught.value)
    assert "nim" not in kinds()


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("missing.py:Nim", "there is no file"),
        (f"{example('nim')}:Nimm", "has no Nimm; name Nim"),
        (f"{example('nim')}:Heap", "is not a game"),
        ("no_such_module:Nim", "No module named 'no_such_module'"),
    ],
)
def test_a_wrong_name_is_refused(name, advice):
    with pytest.raises(PluginError, match=advice):
        plugins.load(name)


def test_a_slip_stops_a_server_before_anything_starts(tmp_path):
    write(tmp_path, edited("nim", "def scores", "def points"), "nim")
    done = treering(tmp_path, "serve", "--rules=nim.py:Nim", "--port=0", "--data-dir=data")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "nim.py:Nim: add the method `scores(self, state)`" in done.stderr
    assert not (tmp_path / "data").exists()


def test_two_plugins_may_share_the_names_of_their_files_and_classes_but_not_a_kind(tmp_path):
    one = loaded(tmp_path / "one", edited("nim"))
    other = loaded(tmp_path / "other", edited("nim", '"nim"', '"short_nim"', "21", "5"))
    with registered(one, other):
        assert (Game("nim").view()["stones"], Game("short_nim").view()["stones"]) == (21, 5)
        assert json_schemas(other)["state"]["$defs"]["ShortNimHeap"]["properties"]["stones"]["default"] == 5
        with pytest.raises(PluginError, match=r"belongs to .*one/game\.py:Nim; choose another `kind`"):
            register(Nim)


def test_a_plugin_may_be_a_package_or_have_the_name_of_another_module(tmp_path):
    write(tmp_path / "stones", "", "__init__")
    write(tmp_path / "stones", "COUNT = 7", "heaps")
    source = "from .heaps import COUNT\n" + edited("nim", "21", "COUNT")
    (packaged,) = plugins.load(write(tmp_path / "stones", source, "rules"))
    (shadowing,) = plugins.load(write(tmp_path, edited("nim"), "random"))
    assert (packaged.state_type().stones, shadowing.state_type().stones) == (7, 21)
    assert hasattr(sys.modules["random"], "Random")


def test_a_plugin_s_own_opponent_plays_its_seats(tmp_path):
    opponent = (
        "from treering.sdk import Opponent\n"
        "class Perfect(Opponent):\n"
        "    def hard(self, observation, rng, budget):\n"
        "        return Take(observation.view.stones % 4 or 1)\n"
    )
    source = edited("nim", "class Nim", f"{opponent}class Nim", KIND, f"{KIND}    opponent_type = Perfect\n")
    with registered(loaded(tmp_path, source.replace("21", "203"))):
        assert {Game("nim").ai_move("hard", iterations=1)["stones"] for _ in range(20)} == {3}


@pytest.mark.parametrize("way", ["file", "module", "variable", "entry point"])
def test_each_way_in_reaches_the_arena_s_processes_and_a_bot_s(way, tmp_path):
    write(tmp_path, edited("nim"), "nim")
    write(
        tmp_path,
        "import treering\ndef choose(turn): return treering.Game.sample(turn).ai_move('easy')",
        "bot",
    )
    flags = {"file": ["--rules", "nim.py:Nim"], "module": ["--rules=nim:Nim"]}.get(way, [])
    environment = {"TREERING_RULES": "nim.py:Nim"} if way == "variable" else {}
    if way == "entry point":
        (record := tmp_path / "nim-1.dist-info").mkdir()
        (record / "METADATA").write_text("Name: nim\nVersion: 1\n")
        (record / "entry_points.txt").write_text("[treering.games]\nnim = nim:Nim\n")
        environment = {"PYTHONPATH": str(tmp_path)}
    batch = ["--seat=bot:choose", "--seat=random", "--games=2", "--jobs=2", "--move-seconds=60", "--json"]

    done = treering(tmp_path, "arena", "nim", *batch, "--save=out", *flags, **environment)

    assert json.loads(done.stdout)["seats"][0]["faults"] == {}, done.stderr
    saved = str(next(tmp_path.glob("out/*")))
    assert "Stones: 0" in treering(tmp_path, "replay", saved, *flags, **environment).stdout


def test_rules_that_raise_stop_the_arena_with_the_place(tmp_path):
    write(tmp_path, edited("nim", APPLY, "        raise KeyError('oops')\n"), "nim")
    done = treering(tmp_path, "arena", "nim", "--rules=nim.py", "--seat=random", "--seat=random", "--jobs=2")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.endswith("KeyError: 'oops' (nim.py, line 31)\n")


def test_neither_the_library_nor_the_help_loads_a_game_that_is_not_asked_for(monkeypatch):
    monkeypatch.setenv("TREERING_RULES", "broken.py")
    script = (
        "import sys, treering, cli.main\n"
        "cli.main.main(['--help'], standalone_mode=False)\n"
        "for name in cli.main.COMMANDS: cli.main.main([name, '--help'], standalone_mode=False)\n"
        "treering.Game('solstice')\n"
        "print([name for name in sys.modules if name.endswith('.rules') and 'games' in name])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("['treering.games.solstice.rules']\n"), done.stderr
