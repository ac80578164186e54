"""What the server benchmarks share: CPU time, the load driver, and a verdict on each target."""

import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

import click
import psutil

from tests.harness.checkout import WORKING_TREE, Checkout, NotInHistory, checkout
from tests.harness.processes import Launched

HERE = Path(__file__).parent


def cpu_seconds(server: Launched) -> float:
    """Of every process of a server, its private Redis included."""
    return sum(map(cpu_of, server.processes()))


def cpu_of(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


@contextmanager
def versions(release: str | None) -> Iterator[dict[str, Checkout]]:
    """Give the working tree and, if `--release` names one, that commit, each under its name in a report."""
    with ExitStack() as stack:
        WORKING_TREE.compile()
        codes = {"Treering": WORKING_TREE}
        if release:
            try:
                codes[f"Treering {release}"] = stack.enter_context(checkout(release))
            except NotInHistory as error:
                raise click.BadParameter(str(error), param_hint="--release") from None
        yield codes


def in_turns(names: Iterable[str], rounds: int) -> Iterator[str]:
    """Yield every name in each round, forwards and then backwards, so that none always goes first."""
    order = list(names)
    for _ in range(rounds):
        yield from order
        order.reverse()


def load(
    url: str, games: int, warm: float, seconds: float, target: int = 10_000, api_key: str = ""
) -> AbstractContextManager[subprocess.Popen[str]]:
    return driven_by("load.mjs", url, games, warm, seconds, target, api_key)


@contextmanager
def driven_by(script: str, *arguments: object) -> Iterator[subprocess.Popen[str]]:
    """Run a load driver, and enter once it has warmed up."""
    command = ["node", HERE / script, *map(str, arguments)]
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
