"""The real `treering serve`, `web` and `worker`, as context managers. Benchmarks use them too.

A keyword is a setting, and travels as its `TREERING_*` variable:

    with Server(think_ms=20) as server, Web(server.redis_url, local=False, api_keys=["k"]) as web:
        httpx.get(f"{web.url}/readyz")
"""

import os
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from cli.launcher.child import Child
from cli.launcher.data_folder import DataFolder
from service.settings import variable
from tests.harness.waiting import wait_until

TREERING = (sys.executable, "-P", "-m", "cli")
PATIENCE = 120.0

_ROLES = {
    "redis": r"^\S*(redis|valkey)-server",
    "web": r" -m gunicorn ",
    "dispatcher": r" -m workers\.dispatcher",
    "think": r" --queues=think",
    "chores": r" --queues=chores",
    "calls": r" --queues=calls",
}


def environment_with(**settings):
    """Our own environment, with `settings` in place of any that the developer has exported."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TREERING_")}
    return inherited | {
        variable(name): ",".join(value) if isinstance(value, list | tuple) else str(value)
        for name, value in settings.items()
        if value is not None
    }


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Launched:
    """A `treering` command that runs until it is stopped, in a temporary `folder` of its own."""

    def __init__(self, *arguments, environment=None, **settings):
        self._temporary = tempfile.TemporaryDirectory(prefix="treering-")
        self.folder = Path(self._temporary.name)
        self.arguments = arguments
        self.settings = settings
        self._environment = environment or {}
        self._log = self.folder / "output.log"
        self._log.touch()
        self._launcher = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    def start(self):
        """Return once the command has said that it is up, and its workers have loaded."""
        said_before = len(self.log)
        self._launcher = Child(
            "treering",
            [*TREERING, *self.arguments],
            environment=environment_with(**self.settings) | self._environment,
            log=self._log,
            folder=self.folder,
        )
        self._launcher.start()
        with suppress(TimeoutError):
            wait_until(lambda: not self.running or self._greeting(said_before), PATIENCE)
        if not (greeting := self._greeting(said_before)):
            raise RuntimeError(f"treering {' '.join(self.arguments)} did not start:\n{self.log}")
        self._started(greeting[0])
        wait_until(self._workers_are_connected, PATIENCE, interval=0.1)  # Each look reads all of /proc.
        return self

    def _workers_are_connected(self):
        """On a busy machine they load for longer than a bot's clock runs, so tests must not start sooner."""
        try:
            queues = [pid for role, pid in self.pids().items() if role in ("think", "chores", "calls")]
            return all(psutil.Process(pid).net_connections("all") for pid in queues)
        except psutil.NoSuchProcess:
            raise RuntimeError(f"a worker died as it started:\n{self.log}") from None

    def _greeting(self, since):
        return re.search(r"^Treering \S+ is .*\n", self.log[since:], re.MULTILINE)

    def _started(self, greeting):
        pass

    def stop(self):
        """Stop it with SIGTERM, and return its exit status."""
        self._end(lambda: self._launcher.stop(PATIENCE))
        return self.exit_status

    def kill(self):
        """SIGKILL the launcher. Its watchdogs do the rest."""
        self._end(self._launcher.kill)

    def _end(self, how):
        processes = self.processes()
        how()
        wait_until(lambda: not any(map(is_alive, processes)))

    def restart(self, **settings):
        """Stop it if it runs, and start it on the same folder and port, with `settings` changed."""
        self.stop()
        self.settings |= settings
        return self.start()

    def close(self):
        """Kill it, which is quicker than asking, and remove its folder."""
        if self._launcher:
            self.kill()
        self._temporary.cleanup()

    @property
    def log(self):
        """All that it and its children have printed, over every start."""
        return self._log.read_text(errors="replace")

    @property
    def pid(self):
        return self._launcher.pid

    @property
    def running(self):
        return self._launcher.running

    @property
    def exit_status(self):
        return self._launcher.exit_status

    def processes(self):
        """The launcher and everything under it, as psutil sees them."""
        if not self.running:
            return []
        launcher = psutil.Process(self.pid)
        return [launcher, *launcher.children(recursive=True)]

    def pids(self):
        """The live children by role: redis, web, dispatcher, think, chores and calls."""
        found = {}
        for child in psutil.Process(self.pid).children():
            with suppress(psutil.NoSuchProcess):
                command = " ".join(child.cmdline())
                found |= {role: child.pid for role, mark in _ROLES.items() if re.search(mark, command)}
        return found

    def pool_pids(self, role):
        """The processes that do the work of `web` or `think`, under the one that `pids` gives."""
        return [child.pid for child in psutil.Process(self.pids()[role]).children() if is_alive(child)]


class _Listening(Launched):
    def _started(self, greeting):
        self.url, port = re.search(r"http://\S+:(\d+)", greeting).group(0, 1)
        self.port = self.settings["port"] = int(port)


class Server(_Listening):
    """`treering serve` on a free port, with a private Redis unless it is given a `redis_url`."""

    def __init__(self, *arguments, **settings):
        super().__init__("serve", *arguments, **{"port": 0, "web_processes": 1, "thinkers": 1} | settings)
        self.data_dir = Path(self.settings.setdefault("data_dir", self.folder / "data"))

    def _started(self, greeting):
        super()._started(greeting)
        given = self.settings.get("redis_url")
        self.redis_url = given or DataFolder(self.data_dir).redis_url_file.read_text().strip()

    @property
    def admin_key(self):
        """The key that it made for itself, with its private Redis."""
        return DataFolder(self.data_dir).admin_key_file.read_text().strip()


class Web(_Listening):
    """`treering web` with one process on a free port. It is in local mode unless `local=False`."""

    def __init__(self, redis_url, *arguments, **settings):
        defaults = {"redis_url": redis_url, "port": 0, "web_processes": 1, "local": True}
        super().__init__("web", *arguments, **defaults | settings)
        self.redis_url = redis_url


class Worker(Launched):
    """`treering worker` with one thinker, in local mode. `only=["dispatcher", "think"]` runs a part."""

    def __init__(self, redis_url, *arguments, **settings):
        defaults = {"redis_url": redis_url, "thinkers": 1, "local": True}
        super().__init__("worker", *arguments, **defaults | settings)
        self.redis_url = redis_url
