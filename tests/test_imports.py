"""Each entry point loads only the heavy libraries that it needs, since every one delays its start."""

import subprocess
import sys

import pytest

from tests.harness.processes import environment_with

SQL = {"sqlalchemy", "alembic", "psycopg"}
WEB = {"flask", "werkzeug", "gunicorn", "segno"}
SERVICE = {"redis", "gevent", "httpcore", "marshmallow", "openskill", "prometheus_client"}
CELERY = {"celery", "kombu", "yaml"}
HEAVY = SQL | WEB | SERVICE | CELERY | {"httpx", "numpy", "rattler", "tqdm"}

# All that the launcher does, but for starting the other processes and waiting for them.
SERVE = """
from unittest.mock import Mock, patch
from cli.main import main

with patch.multiple("cli.launcher.supervisor.Supervisor", start=Mock(), wait_until=Mock(), run=Mock()):
    main(["serve", "--port=0", "--data-dir=data"], standalone_mode=False)
"""
ENTRY_POINTS = {
    "the library": ("import treering", set()),
    "a game with no server": ("import treering; treering.Game('solstice')", set()),
    "the client": ("from treering import Client", {"httpx"}),
    "the help": ("from cli.main import main; main(['--help'], standalone_mode=False)", set()),
    "the launcher": (SERVE, set()),
    "a web process": ("import service.http.wsgi", SERVICE | WEB),
    "the dispatcher": ("import workers.dispatcher", SERVICE | CELERY),
    "a worker": ("import workers.app", SERVICE | CELERY),
}


def modules_after(script, folder, **settings):
    command = [sys.executable, "-P", "-c", f"{script}\nimport sys; print(*sys.modules)"]
    ran = subprocess.run(
        command, cwd=folder, env=environment_with(**settings), capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return set(ran.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(("script", "needed"), ENTRY_POINTS.values(), ids=ENTRY_POINTS)
def test_an_entry_point_loads_no_heavy_library_that_it_can_start_without(script, needed, redis_url, tmp_path):
    loaded = modules_after(script, tmp_path, redis_url=None if script is SERVE else redis_url)
    assert (loaded & HEAVY) - needed == set()


def test_importing_the_library_loads_nothing_but_its_version(tmp_path):
    added = modules_after("import treering", tmp_path) - modules_after("", tmp_path)
    assert added == {"treering", "treering.version"}
