"""The protocol fits rules that we did not write: OpenSpiel's, through `examples/open_spiel_games.py`."""

import subprocess
from importlib import import_module
from random import Random

import pytest

from tests.harness.api import HUMAN, Api, ai, ok, refused
from tests.harness.plugins import EXAMPLES_FOLDER, example
from tests.harness.processes import TREERING, Server, environment_with

pytestmark = pytest.mark.plugins

OPEN_SPIEL = EXAMPLES_FOLDER.parent / ".venv" / "open_spiel"
PLUGIN = example("open_spiel_games")


@pytest.fixture(scope="module")
def pyspiel():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(OPEN_SPIEL)
        yield import_module("pyspiel")


@pytest.fixture(scope="module")
def api():
    rules = [f"{PLUGIN}:GAMES", f"{PLUGIN}:backgammon"]
    with Server(rules=rules, think_ms=20, environment={"PYTHONPATH": str(OPEN_SPIEL)}) as server:
        yield Api(server.url)


@pytest.mark.parametrize(("kind", "games"), [("tic_tac_toe", 20), ("hex", 3), ("chess", 3)])
def test_a_game_through_the_server_agrees_with_open_spiel_at_every_move(api, pyspiel, kind, games):
    for seed in range(games):
        game, rng, boards = api.create(kind), Random(seed), {}
        state = pyspiel.load_game(kind).new_initial_state()
        while not state.is_terminal():
            document = game.read(seat := state.current_player())
            moves = document["you"]["legal_moves"]
            assert (document["to_move"], document["state"]["board"]) == ([seat], str(state))
            assert [(move["action"], move["name"]) for move in moves] == [
                (action, state.action_to_string(action)) for action in state.legal_actions()
            ]
            boards[document["version"]] = str(state)
            ok(game.move(seat, move := rng.choice(moves)))
            state.apply_action(move["action"])
        document = game.read()
        assert (document["result"]["scores"], document["state"]["board"]) == (state.returns(), str(state))
        for version in rng.sample(sorted(boards), 4):
            assert game.read(at=version)["state"]["board"] == boards[version]


def test_a_move_that_open_spiel_does_not_list_is_refused(api):
    game = api.create("chess")
    (white,) = game.read()["to_move"]
    refused(game.move(white, {"type": "act", "action": 1, "name": "Qxf7#"}), 422, "illegal_move")


def test_a_game_with_weighted_chance_is_played_against_the_computer_and_imported(api):
    game = api.create("backgammon", [HUMAN, ai()], seed=1)
    assert game.play()["result"]["winners"] in ([0], [1])
    headers = {"Content-Type": "application/x-ndjson"}
    imported = api.post("/v1/games/import", content=game.get("/export").content, headers=headers)
    assert ok(imported, 201)["game"]["verified"]


def test_they_pass_the_conformance_checks():
    command = [*TREERING, "game", "check", "--games=1", f"{PLUGIN}:GAMES"]
    environment = environment_with() | {"PYTHONPATH": str(OPEN_SPIEL)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
