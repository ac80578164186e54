"""What the server benchmarks share: CPU time, the load driver, and a verdict on each target."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import psutil

from tests.harness.processes import Launched

HERE = Path(__file__).parent


def cpu_seconds(server: Launched) -> float:
    """Of every process of a server, its private Redis included."""
    return sum(map(cpu_of, server.processes()))


def cpu_of(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


@contextmanager
def load(
    url: str, games: int, warm: float, seconds: float, target: int = 10_000
) -> Iterator[subprocess.Popen[str]]:
    """Run load.mjs, and enter once it has warmed up."""
    command = ["node", HERE / "load.mjs", url, *map(str, (games, warm, seconds, target))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as driver:
        try:
            driver.stdout.readline()
            yield driver
        finally:
            driver.kill()


def outcome(driver: subprocess.Popen[str]) -> dict[str, float]:
    """Wait for the end of the measured time."""
    figures = json.loads(driver.stdout.readline())
    if figures["errors"]:
        raise click.ClickException(f"{figures['errors']} requests were refused")
    return figures


class Targets:
    """Prints each figure beside its target, and exits with 1 if any was missed."""

    def __init__(self) -> None:
        self._missed = False

    def __enter__(self) -> "Targets":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            sys.exit(self._missed)

    def at_most(self, name: str, figure: float, target: float) -> None:
        self._report(name, figure, f"at most {target:g}", figure <= target)

    def at_least(self, name: str, figure: float, target: float) -> None:
        self._report(name, figure, f"at least {target:g}", figure >= target)

    def _report(self, name: str, figure: float, target: str, met: bool) -> None:
        self._missed |= not met
        click.echo(f"{name}: {figure:.2f} ({target}){'' if met else '  MISSED'}")
