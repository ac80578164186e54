import json

import pytest
from click.testing import CliRunner

from cli.main import main
from tests.harness.api import HUMAN, OPEN, ok, refused
from tests.harness.hooks import Registered
from tests.harness.players import Person


@pytest.fixture
def run(server):
    def run(*arguments, data_dir=server.data_dir):
        environment = {
            "TREERING_SERVER": server.url,
            "TREERING_DATA_DIR": str(data_dir),
            "TREERING_ADMIN_KEY": None,
        }
        return CliRunner().invoke(main, ["admin", *arguments], env=environment)

    return run


def test_it_aborts_and_deletes_private_games_and_goes_on_after_a_refusal(api, run):
    one, other = (api.create(visibility="private") for _ in range(2))
    assert run("abort", one.id).output == f"Aborted {one.id}.\n"
    result = run("delete", other.id, one.id)
    assert result.exit_code == 1
    assert f"{other.id}: only a game that has ended can be deleted" in result.stderr
    assert result.stdout == f"Deleted {one.id}.\n"
    refused(one.get("", "host"), 404, "not_found")


def test_it_prints_a_new_token_for_a_joined_seat(api, run):
    game = api.create(seats=[HUMAN, OPEN])
    ok(game.post("/join", json={"invite": game.invites[1]}))
    assert game.read(run("token", game.id, "1").stdout.strip())["you"]["seat"] == 1
    assert "the seats of this game are 0 to 1" in run("token", game.id, "2").stderr


def test_it_lists_and_deletes_bots_whose_names_steer_no_terminal(api, run):
    bot = Registered(api, name="Ash\n\x1b[2JElm")
    assert run("bots").stdout.splitlines()[1].split()[:3] == [bot.id, "Ash", "[2JElm"]
    assert json.loads(run("bots", "--json").stdout.splitlines()[0])["name"] == "Ash\n\x1b[2JElm"
    assert run("delete", "--bot", bot.id).exit_code == 0
    assert bot.id not in run("bots").stdout


def test_it_lists_players_gives_one_a_token_and_deletes_them(api, admin, run):
    north = Person(admin, "Nor\nth", external_id="for the admin")
    assert run("players").stdout.splitlines()[1].split()[:3] == [north.id, "Nor", "th"]
    assert json.loads(run("players", "--external-id", "for the admin", "--json").stdout)["id"] == north.id
    ok(api.get(f"{north.path}/turns", run("token", "--player", north.id).stdout.strip()))
    assert run("token").exit_code == 2
    assert run("delete", "--player", north.id).exit_code == 0
    assert north.id not in run("players").stdout


def test_a_missing_or_wrong_key_is_named_as_the_cause(api, server, run, tmp_path):
    game = api.create(visibility="private")
    assert f"Cannot read {tmp_path / 'admin.key'}" in run("abort", game.id, data_dir=tmp_path).stderr
    assert "does not take this admin key" in run("abort", game.id, "--admin-key", "wrong").stderr
    assert "is not a server's URL" in run("bots", "--server", "nonsense").stderr
    assert run("abort", game.id, "--admin-key", server.admin_key, data_dir=tmp_path).exit_code == 0


def test_this_machines_key_is_not_sent_to_another(run, monkeypatch):
    monkeypatch.setattr("cli.remote.Client", lambda *_, **__: pytest.fail("a client was made"))
    result = run("bots", "--server", "https://games.example", data_dir="")
    assert "needs its own admin key" in result.stderr
