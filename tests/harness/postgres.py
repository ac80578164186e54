"""A real PostgreSQL on loopback: the machine's own, or else conda-forge's, fetched once."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from cli.launcher.child import Child
from cli.launcher.redis_program import install
from tests.harness.redises import free_port
from tests.harness.waiting import wait_until

_NOBODY = 65534
# PostgreSQL refuses to run as root.
_AS_NOBODY = (
    f"import os, sys; os.setgid({_NOBODY}); os.setuid({_NOBODY}); os.execv(sys.argv[1], sys.argv[1:])"
)


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if found := shutil.which("initdb") or (debian and debian[-1]):
        return Path(found).resolve().parent
    # Not the user's cache, which another user could not read.
    prefix = Path(tempfile.gettempdir()) / f"treering-postgresql-{os.getuid()}"
    with prefix.with_suffix(".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "complete").exists():
            shutil.rmtree(prefix, ignore_errors=True)
            install("postgresql", prefix)
            (prefix / "complete").touch()
    return prefix / "bin"


class Postgres(Child):
    """A server in a temporary folder. `new_database()` gives the URL of an empty database in it."""

    def __init__(self):
        self._temporary = tempfile.TemporaryDirectory(prefix="treering-postgresql-")
        folder, programs, self.port = Path(self._temporary.name), _programs(), free_port()
        as_user = []
        if os.geteuid() == 0:
            os.chown(folder, _NOBODY, _NOBODY)
            as_user = [sys.executable, "-S", "-c", _AS_NOBODY]
        data = ["-D", str(folder / "data")]
        create = [
            programs / "initdb",
            *data,
            "--username=tests",
            "--auth=trust",
            "--no-sync",
            "--no-locale",
            "-EUTF8",
        ]
        subprocess.run([*as_user, *create], check=True, capture_output=True, cwd=folder)
        listen = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        command = [*as_user, str(programs / "postgres"), *data, *listen]
        super().__init__("postgres", command, log=folder / "output.log", folder=folder)
        self._names = count()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop_quickly()
        self._temporary.cleanup()

    def url(self, name="postgres"):
        return f"postgresql://tests@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"games{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        super().start()
        wait_until(self._answers, 120)

    def processes(self):
        """Each backend leads a process group of its own, so a signal to the server's group misses them."""
        server = psutil.Process(self.pid)
        return [server, *server.children()]

    def crash(self):
        processes = self.processes()
        self._signal(processes, signal.SIGKILL)
        self.kill()
        psutil.wait_procs(processes, timeout=10)

    def stop_quickly(self):
        if self.running:
            os.kill(self.pid, signal.SIGQUIT)
            wait_until(lambda: not self.running)
        self.kill()

    @contextmanager
    def frozen(self):
        """Let it take connections and answer nothing."""
        processes = self.processes()
        self._signal(processes, signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal(processes, signal.SIGCONT)

    def _signal(self, processes, number):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def _answers(self):
        assert self.running, self.log.read_text()
        with suppress(psycopg.OperationalError), psycopg.connect(self.url(), connect_timeout=2):
            return True
