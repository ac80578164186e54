"""Keeps children running until a signal says to stop."""

import math
import os
import select
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import click

from cli.launcher.child import Child
from cli.launcher.failure import CannotStart

# Docker kills a container ten seconds after asking it to stop.
STOP_PATIENCE = 8.0
# A child that lived this long did not die of starting, so it comes back without a pause.
_STEADY_SECONDS = 5.0
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 8.0


@dataclass
class _Watched:
    child: Child
    started: float
    pause: float = 0.0
    restart_at: float = math.inf

    def revive_when_due(self) -> None:
        now = time.monotonic()
        if self.restart_at == math.inf and not self.child.running:
            self.child.kill()
            steady = now - self.started >= _STEADY_SECONDS
            self.pause = 0.0 if steady else min(max(2 * self.pause, _FIRST_PAUSE), _LONGEST_PAUSE)
            self.restart_at = now + self.pause
            when = f" in {self.pause:g} s" if self.pause else ""
            _say(f"{self.child.role} {self.child.ending}; starting it again{when}")
        if now >= self.restart_at:
            self.started, self.restart_at = now, math.inf
            try:
                self.child.start()
            except OSError as error:
                _say(f"{self.child.role} cannot be started: {error}")
                self.restart_at = now + _LONGEST_PAUSE


class Supervisor:
    """Made by `supervising`."""

    def __init__(self, signals: int) -> None:
        self._signals = signals
        self._stop_requests = 0
        self._watched: list[_Watched] = []
        self._own: list[Child] = []

    def start(self, children: Iterable[Child]) -> None:
        for child in children:
            self._own.append(child)
            child.start()
            self.watch(child)

    def watch(self, child: Child) -> None:
        """Keep alive a child that someone else has started, and will stop."""
        self._watched.append(_Watched(child, started=time.monotonic()))

    def wait_until(self, ready: Callable[[], bool]) -> bool:
        """False if told to stop first. A child that dies this early will not do better next time."""
        while not self._stop_requests:
            for child in (watched.child for watched in self._watched):
                if not child.running:
                    raise CannotStart(f"{child.role} {child.ending} before the server was ready.")
            if ready():
                return True
            self._sleep(0.02)
        return False

    def run(self) -> None:
        """Start again whatever dies, until told to stop."""
        while not self._stop_requests:
            for watched in self._watched:
                watched.revive_when_due()
            self._sleep(min(watched.restart_at for watched in self._watched) - time.monotonic())

    def stop(self) -> None:
        """Let the children finish what they are doing, unless the signal comes a second time."""
        for child in self._own:
            child.ask_to_stop()
        give_up = time.monotonic() + STOP_PATIENCE
        while any(child.running for child in self._own):
            if self._stop_requests > 1 or time.monotonic() >= give_up:
                break
            self._sleep(give_up - time.monotonic())
        for child in self._own:
            child.kill()

    def _sleep(self, seconds: float) -> None:
        """Until the time is up or a signal comes, as one does when a child ends."""
        if select.select([self._signals], [], [], None if seconds == math.inf else max(seconds, 0))[0]:
            self._stop_requests += sum(number != signal.SIGCHLD for number in os.read(self._signals, 256))


@contextmanager
def supervising() -> Iterator[Supervisor]:
    """Take over the signals for the block, and stop the supervisor's own children after it."""
    numbers = [signal.SIGCHLD, signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        numbers.append(signal.SIGHUP)
    # Python writes each signal's number to this pipe, so the handlers have nothing to do.
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    former_pipe = signal.set_wakeup_fd(writing)
    former_handlers = {number: signal.signal(number, lambda *_: None) for number in numbers}
    supervisor = Supervisor(reading)
    try:
        yield supervisor
    finally:
        supervisor.stop()
        for number, handler in former_handlers.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(former_pipe)
        os.close(reading)
        os.close(writing)


def _say(news: str) -> None:
    # A closed terminal or a full disk is no reason to take the server down.
    with suppress(OSError):
        click.echo(f"treering: {news}", err=True)
