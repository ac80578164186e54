import socket
import subprocess
import sys

import httpx

from cli.launcher.private_redis import private_redis
from tests.harness.processes import Web, Worker, environment_with
from tests.harness.waiting import wait_until

COMPUTERS_ALONE = {"kind": "photosynthesis", "seats": [{"type": "ai", "level": "random"}] * 2}


def health_check(**settings):
    command = [sys.executable, "-P", "-m", "cli.launcher.health_check"]
    ran = subprocess.run(command, env=environment_with(**settings), capture_output=True, text=True)
    return ran.returncode, ran.stderr.strip()


def test_web_is_closed_by_default_says_how_to_open_it_and_waits_for_its_redis(tmp_path):
    with private_redis(tmp_path) as redis:
        redis.kill()
        with Web(redis.url, local=None) as web:
            assert "will keep trying" in web.log
            assert "No API key is set" in web.log
            assert health_check(port=web.port) == (1, "/readyz answered 503")
            redis.start()
            wait_until(lambda: health_check(port=web.port) == (0, ""))
            assert httpx.post(f"{web.url}/v1/games", json=COMPUTERS_ALONE, timeout=60).status_code == 401


def test_the_parts_of_a_worker_can_run_apart_and_stop_on_sigterm(tmp_path):
    with (
        private_redis(tmp_path) as redis,
        Worker(redis.url, only=["dispatcher"]) as dispatching,
        Worker(redis.url, "--only", "think,chores", thinkers=2) as thinking,
        Web(redis.url) as web,
    ):
        game = httpx.post(f"{web.url}/v1/games", json=COMPUTERS_ALONE, timeout=60).json()["game"]
        address = f"{web.url}/v1/games/{game['id']}"
        wait_until(lambda: httpx.get(address, timeout=60).json()["version"] > game["version"], 90, 0.1)
        assert dispatching.pids().keys() == {"dispatcher"}
        assert thinking.pids().keys() == {"think", "chores"}
        assert len(thinking.pool_pids("think")) == 2
        assert [role.stop() for role in (dispatching, thinking, web)] == [0, 0, 0]


def test_with_nothing_on_its_port_the_health_check_asks_redis(redis_url, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    assert health_check(port=port, redis_url=redis_url) == (0, "")
    status, complaint = health_check(port=port, redis_url=f"unix://{tmp_path}/absent.sock")
    assert status == 1
    assert complaint.startswith("Cannot use the Redis at")
