import json
import os
import re
import signal
import socket
import subprocess

import httpx
import psutil
import pytest
from redis import Redis

from cli.launcher.private_redis import private_redis
from tests.harness.processes import TREERING, Server, environment_with, is_alive
from tests.harness.waiting import wait_until

ROLES = {"redis", "web", "dispatcher", "think", "chores", "calls"}


@pytest.fixture(scope="module")
def own():
    """A server to harm, started from a folder full of modules with the names of ours."""
    server = Server(think_ms=20, environment={"CELERY_BROKER_URL": "of-another-project://"})
    server.settings["data_dir"] = server.data_dir = server.folder / "my games"
    for name in ("cli", "workers", "service", "treering", "celery", "gunicorn", "gunicorn.conf"):
        (server.folder / f"{name}.py").write_text("raise SystemExit('shadowed')")
    with server:
        yield server


def run_first_command(server, **settings):
    (command,) = set(re.findall(r"^ +(curl .*)$", server.log, re.MULTILINE))
    ran = subprocess.run(
        command, shell=True, env=environment_with(**settings), capture_output=True, check=True
    )
    return json.loads(ran.stdout)


def look(server, created):
    token = {"Authorization": f"Bearer {created['seat_tokens']['0']}"}
    return httpx.get(f"{server.url}/v1/games/{created['game']['id']}", headers=token, timeout=60)


def play_a_turn(server, created):
    """Move, and wait for the computer's answer."""
    before = look(server, created)
    move = {"move": before.json()["you"]["legal_moves"][0]}
    token = {"Authorization": before.request.headers["Authorization"]}
    assert httpx.post(f"{before.url}/moves", json=move, headers=token, timeout=60).status_code == 200
    wait_until(lambda: look(server, created).json()["to_move"] == [0], timeout=90, interval=0.1)
    return look(server, created).json()


def refusal(**settings):
    ran = subprocess.run(
        [*TREERING, "serve"], env=environment_with(**settings), capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert "Traceback" not in ran.stderr
    return ran.stderr


def test_the_first_command_starts_a_game_that_the_computer_answers(own):
    created = run_first_command(own)
    assert play_a_turn(own, created)["version"] >= created["game"]["version"] + 2


def test_it_prints_its_banner_and_nothing_else(own):
    lines = [line for line in own.log.splitlines() if line]
    openings = ["Treering", "Games", "The", "Local", "Start", "curl", "Ctrl-C"]
    assert [line.split()[0] for line in lines] == openings
    assert lines[2] == f"The admin key is in {own.data_dir.resolve() / 'admin.key'}"
    assert lines[1].endswith(str(own.data_dir.resolve()))


def test_thinking_yields_to_everything_else(own):
    niceness = {role: psutil.Process(pid).nice() for role, pid in own.pids().items()}
    assert niceness.pop("think") >= min(os.nice(0) + 10, 19)
    assert niceness == dict.fromkeys(ROLES - {"think"}, os.nice(0))


def test_a_second_server_on_the_same_port_or_folder_is_told_so(own, tmp_path):
    assert f"port {own.port}: the port is in use" in refusal(port=own.port, data_dir=tmp_path)
    assert f"Another Treering (process {own.pid}) is using" in refusal(port=0, data_dir=own.data_dir)
    assert httpx.get(f"{own.url}/readyz", timeout=60).status_code == 200


def test_a_redis_that_does_not_answer_is_named_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        said = refusal(port=0, redis_url=f"redis://:acorn@{place}/0")
    assert f"Cannot use the Redis at redis://{place}/0" in said
    assert "acorn" not in said


def test_a_server_for_others_runs_beside_it_on_a_given_redis_and_prints_no_secret(own, tmp_path):
    with private_redis(tmp_path) as redis, Redis.from_url(redis.url) as client:
        client.config_set("appendfsync", "everysec", "requirepass", "acorn")
        url = redis.url.replace("://", "://:acorn@")
        keys = ["chestnut", "walnut"]
        with Server("--no-local", redis_url=url, api_keys=keys, think_ms=20) as other:
            assert run_first_command(other)["code"] == "unauthorized"
            created = run_first_command(other, api_keys=keys)
            play_a_turn(other, created)
            assert look(own, created).status_code == 404
            assert other.pids().keys() == ROLES - {"redis"}
            assert not other.data_dir.exists()
            assert "has appendfsync everysec" in other.log
            assert not re.search(f"acorn|chestnut|walnut|{created['seat_tokens']['0']}", other.log)


def test_every_child_comes_back_and_no_connection_is_refused_meanwhile(own):
    created = run_first_command(own)
    before = own.pids()
    pools = [psutil.Process(pid) for role in ("web", "think") for pid in own.pool_pids(role)]
    for pid in before.values():
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, pools)))
    wait_until(lambda: look(own, created).status_code == 200)
    play_a_turn(own, created)
    assert own.pids().keys() == ROLES
    assert not set(own.pids().values()) & set(before.values())
    assert all(f"{role} was killed by signal 9" in own.log for role in ROLES)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_no_process_outlives_the_launcher_and_the_games_do(own, number, status):
    created = run_first_command(own)
    game = play_a_turn(own, created)
    family = own.processes()
    os.kill(own.pid, number)
    wait_until(lambda: not any(map(is_alive, family)))
    assert own.exit_status == status
    own.start()
    assert look(own, created).json() == game
