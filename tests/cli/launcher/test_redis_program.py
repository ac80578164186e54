import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from cli.launcher import redis_program as finding
from cli.launcher.failure import CannotStart
from cli.launcher.redis_program import redis_program


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """An empty PATH and an empty cache."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(finding, "user_cache_path", lambda name: tmp_path / "my cache" / name)
    return tmp_path


def put_on_path(folder, name, says):
    (folder / name).write_text(f"#!/bin/sh\necho '{says}'\n")
    (folder / name).chmod(0o755)
    return folder / name


def test_a_recent_server_on_the_path_is_used_and_an_old_one_is_passed_over(bare_machine):
    put_on_path(bare_machine, "redis-server", "Redis server v=6.2.14 sha=00000000:0 bits=64")
    valkey = put_on_path(bare_machine, "valkey-server", "Valkey server v=8.1.1 sha=00000000:0 bits=64")
    assert redis_program() == valkey
    redis = put_on_path(bare_machine, "redis-server", "Redis server v=7.0.15 sha=00000000:0 bits=64")
    assert redis_program() == redis


@pytest.mark.skipif(bool(shutil.which("redis-server")), reason="with Redis installed, tests need no network")
def test_two_starts_at_once_fetch_one_redis_over_the_remains_of_an_earlier_try(bare_machine, capsys):
    remains = bare_machine / "my cache/treering/redis/bin"
    remains.mkdir(parents=True)
    (remains / "redis-server").write_text("half a download")
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(lambda _: redis_program(), range(2))
    assert first == second == redis_program()
    assert capsys.readouterr().err.count("Fetching conda-forge's") == 1
    assert subprocess.check_output([first, "--version"]).startswith(b"Redis server v=")


def test_a_fetch_that_fails_says_what_to_do_instead(bare_machine):
    (bare_machine / "my cache").write_text("not a folder")
    with pytest.raises(CannotStart, match=r"(?s)Not a directory.*Install redis-server .* --redis-url"):
        redis_program()
