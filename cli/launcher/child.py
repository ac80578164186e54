"""A process that cannot outlive the one that started it, and neither can its own children."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

# The watchdog leads the child's process group and reads a pipe that only we hold. However we die,
# the kernel closes the pipe. Unlike PR_SET_PDEATHSIG this reaches grandchildren and works on macOS.
_WATCHDOG = ("/bin/sh", "-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0", "treering-watchdog")


class Child:
    """A command that can be started again after it has ended. Its output is ours, or goes to `log`."""

    def __init__(
        self,
        role: str,
        command: Sequence[str],
        *,
        environment: Mapping[str, str] | None = None,
        descriptors: Sequence[int] = (),
        log: Path | None = None,
        folder: Path = Path("/"),
    ) -> None:
        self.role = role
        self.command = command
        self.log = log
        self._environment = environment
        self._descriptors = descriptors
        # Not the user's folder: gunicorn and Celery import from the working directory, even under -P.
        self._folder = folder
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        self.kill()
        self._watchdog = subprocess.Popen(_WATCHDOG, stdin=subprocess.PIPE, process_group=0)
        with self.log.open("ab") if self.log else nullcontext() as output:
            self._process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=self._folder,
                env=self._environment,
                pass_fds=self._descriptors,
                process_group=self._watchdog.pid,
            )

    @property
    def pid(self) -> int:
        if self._process is None:
            raise LookupError(f"{self.role} was never started")
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def exit_status(self) -> int | None:
        """None until it has ended. Negative for the number of the signal that ended it."""
        return self._process.poll() if self._process else None

    @property
    def ending(self) -> str:
        status = self.exit_status or 0
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.terminate()

    def stop(self, patience: float) -> None:
        """Ask it to stop, and kill whatever is left after `patience` seconds."""
        self.ask_to_stop()
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience)
        self.kill()

    def kill(self) -> None:
        """End it at once, with everything that it started."""
        watchdog, self._watchdog = self._watchdog, None
        if watchdog is None:
            return
        # The watchdog is reaped only here, so the group's number cannot have gone to a stranger.
        # macOS answers EPERM for a group that holds only zombies.
        with watchdog, suppress(ProcessLookupError, PermissionError):
            os.killpg(watchdog.pid, signal.SIGKILL)
        if self._process:
            self._process.wait()
        # As process 1 of a container we inherit its orphans, and nobody else would reap them.
        with suppress(ChildProcessError):
            while True:
                os.waitpid(-watchdog.pid, 0)
