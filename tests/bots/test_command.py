"""`treering bot` against a real server."""

import json
import re
import stat
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.bots.authors import at_home_in, needs_node, node_bot, treering, write, write_namesakes, write_spy
from tests.harness.processes import TREERING
from tests.harness.waiting import wait_until
from treering.client.signing import new_secret, signed_headers
from treering.games import KINDS

each_way = pytest.mark.parametrize("way", [[], ["--webhook"]], ids=["pull", "webhook"])


class Running:
    def __init__(self, output):
        self.output = output
        wait_until(lambda: "curl " in self.said or "Error" in self.said, 60)
        assert "curl " in self.said
        self.curl = re.search("^curl .*", self.said, re.MULTILINE)[0]
        self.seat = json.loads(self.curl.split("'")[-2])["seats"][0]

    @property
    def said(self):
        return self.output.read_text()


@contextmanager
def running(folder, server, *arguments):
    output = folder / "output"
    command = [*TREERING, "bot", *arguments, "--server", server.url]
    with (
        output.open("w") as file,
        subprocess.Popen(command, **at_home_in(folder), stdout=file, stderr=file) as bot,
    ):
        try:
            yield Running(output)
        finally:
            bot.kill()


def start(client, seats, kind="photosynthesis", **settings):
    made = client.create_game(kind, seats, KINDS[kind].short_options, **{"move_seconds": 600} | settings)
    return client.game(made["game"]["id"], made["seat_tokens"].get("1"))


@pytest.mark.parametrize("through", ["the API", "a second copy"])
def test_a_running_bot_plays_on_with_its_old_secret_during_an_overlap(through, server, client, tmp_path):
    write_spy(tmp_path)
    with running(tmp_path, server, "spy:choose", "--webhook", "--identity", "bot.json") as bot:
        identity = json.loads((tmp_path / "bot.json").read_text())
        remote = client.bot(identity["id"], identity["token"])
        url = remote.get()["url"]
        if through == "the API":
            remote.replace_secret(overlap_seconds=600)
        else:
            (second := tmp_path / "second").mkdir()
            write_spy(second)
            flags = [
                "--identity",
                tmp_path / "bot.json",
                "--secret",
                new_secret(),
                "--overlap-seconds",
                "600",
            ]
            with running(second, server, "spy:choose", *flags):
                remote.update(url=url)
        start(client, [bot.seat, {"type": "human"}])
        wait_until(lambda: "played" in [delivery["outcome"] for delivery in remote.deliveries()], 60)
    assert "Refused a call" not in bot.said


@each_way
def test_the_example_finishes_every_kind_at_once_and_sees_only_its_seats_view(way, server, client, tmp_path):
    write_spy(tmp_path)
    with running(tmp_path, server, "spy:choose", *way) as bot:
        games = [start(client, [bot.seat, {"type": "ai", "level": "medium"}], kind, seed=1) for kind in KINDS]
        logs = [list(game.stream()) for game in games]
    assert "Traceback" not in bot.said
    for game, log in zip(games, logs, strict=True):
        assert log[-1]["type"] == "game_finished"
        assert {event["by"] for event in log if "by" in event} == {"player"}
        turn = json.loads((tmp_path / f"{game.id}.turn").read_text())
        version = turn["game"]["version"]
        assert turn["game"]["state"] == game.get(at=version, view_as=0)["state"]
        assert turn["events"] == list(game.events(view_as=0))[:version]


@needs_node
def test_the_node_example_finishes_a_game_on_a_server(client):
    with node_bot(secret := new_secret()) as url:
        bot = client.register_bot("Node", ["photosynthesis"], url, secret=secret)
        seat = {"type": "bot", "bot": bot["id"], "invite": bot["invite"]}
        log = list(start(client, [seat, {"type": "ai", "level": "random"}]).stream())
    assert (log[-1]["type"], {event["by"] for event in log if "by" in event}) == ("game_finished", {"player"})


def test_the_listener_refuses_a_call_that_is_not_signed_with_its_secret(server, tmp_path):
    write_spy(tmp_path)
    with running(tmp_path, server, "spy:choose", "--webhook", "--secret", secret := new_secret()) as bot:
        url, body = re.search(r"called at (\S+)\.", bot.said)[1], b'{"type": "ping"}'
        signed = [signed_headers(secret, "a", body), signed_headers(new_secret(), "a", body), {}]
        statuses = [httpx.post(url, content=body, headers=h, trust_env=False).status_code for h in signed]
    assert statuses == [204, 401, 401]


def test_one_command_plays_a_game_from_a_folder_with_modules_named_like_the_servers(server, tmp_path):
    write_namesakes(tmp_path)
    ran = treering(tmp_path, "bot", "mybot:choose", "--server", server.url, "--play=photosynthesis")
    assert (ran.returncode, "Traceback" in ran.stderr) == (0, False)
    assert "Scores: mybot:choose" in ran.stdout.splitlines()[-1]


def test_it_starts_again_as_the_same_bot_with_the_whole_history_and_may_change_its_way(
    server, client, tmp_path
):
    write_spy(tmp_path)
    with running(tmp_path, server, "spy:choose") as first:
        made = json.loads(subprocess.check_output(f"{first.curl} -s --noproxy '*'", shell=True))
        assert made["game"]["seats"][0]["name"] == "spy:choose"
        game = start(client, [first.seat, {"type": "human"}])
        wait_until(lambda: game.get()["to_move"] == [1])
    with running(tmp_path, server, "spy:choose", "--webhook") as second:
        game.play(game.get()["you"]["legal_moves"][0])
        wait_until(lambda: game.get()["to_move"] == [1])
    assert second.seat == first.seat
    turn = json.loads((tmp_path / f"{game.id}.turn").read_text())
    assert [event["seq"] for event in turn["events"]] == list(range(1, turn["game"]["version"] + 1))
    (identity,) = tmp_path.glob("**/treering-bots/*")
    assert stat.S_IMODE(identity.stat().st_mode) == 0o600


def test_a_start_that_fails_after_changing_the_secret_does_not_lock_the_bot_out(server, tmp_path):
    write_spy(tmp_path)
    with running(tmp_path, server, "spy:choose") as first:
        pass
    flags = ["--server", server.url, "--secret", new_secret(), "--url", "no URL"]
    assert "must answer a ping" in treering(tmp_path, "bot", "spy:choose", *flags).stderr
    with running(tmp_path, server, "spy:choose", "--webhook") as again:
        assert again.seat == first.seat


@each_way
def test_a_game_in_which_it_raises_stalls_or_errs_holds_up_no_other(way, server, client, tmp_path):
    source = """
    import threading

    def choose(turn):
        match turn["game"]["seats"][1]["name"]:
            case "raise":
                raise KeyError("oak")
            case "stall":
                print("stalling", flush=True)
                threading.Event().wait()
            case "err" if not turn.get("error"):
                return {"type": "end_turn"}
        return turn["game"]["you"]["legal_moves"][0]
    """
    write(tmp_path, mybot=source)
    with running(tmp_path, server, "mybot:choose", *way) as bot:
        for name in ("raise", "stall"):
            start(client, [bot.seat, {"type": "human", "name": name}])
        wait_until(lambda: "KeyError: 'oak'" in bot.said and "stalling" in bot.said)
        game = start(client, [bot.seat, {"type": "human", "name": "err"}])
        wait_until(lambda: game.get()["to_move"] == [1])
    assert bot.said.count('mybot.py", line 7') == 1
    assert "the answer was refused" in bot.said


def test_it_plays_daybreak_alone(server, tmp_path):
    write_namesakes(tmp_path)
    flags = ["--server", server.url, "--play=daybreak", "--against=none"]
    ran = treering(tmp_path, "bot", "mybot:choose", *flags)
    assert ran.returncode == 0, ran.stderr
    game = httpx.get(
        f"{server.url}/v1/games/{ran.stderr.split()[-1].rpartition('/')[2]}", trust_env=False
    ).json()
    assert (game["status"], [seat["type"] for seat in game["seats"]]) == ("finished", ["bot"])


def test_it_notices_an_invite_that_was_replaced_and_does_not_revoke_the_new_one(server, client, tmp_path):
    write_namesakes(tmp_path)
    with running(tmp_path, server, "mybot:choose"):
        (file,) = tmp_path.glob("**/treering-bots/*")
    saved = json.loads(file.read_text())
    invite = client.bot(saved["id"], saved["token"]).replace_invite()

    with running(tmp_path, server, "mybot:choose") as bot:
        assert (bot.seat["invite"], "invite was replaced" in bot.said) == ("INVITE", True)
    ran = treering(tmp_path, "bot", "mybot:choose", "--server", server.url, "--play=solstice")
    assert (ran.returncode, "--invite new" in ran.stderr) == (1, True)
    with running(tmp_path, server, "mybot:choose", "--invite", invite) as bot:
        assert bot.seat["invite"] == json.loads(file.read_text())["invite"] == invite
    with running(tmp_path, server, "mybot:choose", "--invite", "new") as bot:
        assert bot.seat["invite"] == json.loads(file.read_text())["invite"] != invite
        start(client, [{"type": "human"}, bot.seat])
