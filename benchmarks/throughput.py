"""Moves per CPU-second, beside boardgame.io on the same work and in the same run. It needs Node and Linux.

python -m benchmarks.throughput [--rounds N] [--web-processes N] [--release COMMIT] [--no-peer]
"""

import json
import shutil
import statistics
import subprocess
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
from platformdirs import user_cache_path

from benchmarks.meters import HERE, Targets, cpu_seconds, in_turns, load, outcome, versions
from tests.harness.checkout import WORKING_TREE, Checkout
from tests.harness.postgres import Postgres
from tests.harness.redises import free_port

Figures = dict[str, float]

GAMES, WARM_SECONDS, SECONDS = 32, 3, 5
API_KEY = "the-key-of-the-throughput-benchmark"
DEPLOYED = {"web_processes": 2, "local": False, "api_keys": [API_KEY], "log_format": "json"}
"""Outside local mode the rate limit is on, at its default."""


def treering(code: Checkout, **settings: object) -> Figures:
    with (
        code.server(**settings) as server,
        load(server.url, GAMES, WARM_SECONDS, SECONDS, api_key=API_KEY) as driver,
    ):
        before = cpu_seconds(server)
        figures = outcome(driver)
        return figures | {"perCpuSec": figures["moves"] / (cpu_seconds(server) - before)}


def installed_peer() -> Path:
    folder = user_cache_path("treering") / "boardgameio"
    shutil.copytree(HERE / "boardgameio", folder, dirs_exist_ok=True)
    subprocess.run(["npm", "install", "--no-package-lock", "--silent"], cwd=folder, check=True)
    return folder


def peer(folder: Path, store: str, **more: object) -> Figures:
    flags = {"store": store, "matches": GAMES, "warm": WARM_SECONDS, "secs": SECONDS, "port": free_port()}
    command = ["node", "bench.js", *(f"--{name}={value}" for name, value in (flags | more).items())]
    return json.loads(subprocess.check_output(command, cwd=folder))


def peer_on_postgresql(folder: Path) -> Figures:
    with Postgres() as postgres:
        return peer(folder, postgres.new_database(), storePid=postgres.pid)


def peers() -> dict[str, Callable[[], Figures]]:
    folder = installed_peer()
    return {
        "boardgame.io on PostgreSQL": partial(peer_on_postgresql, folder),
        "boardgame.io on files": partial(peer, folder, "flat3"),
        "boardgame.io in memory": partial(peer, folder, "mem"),
    }


def report(runs: dict[str, list[Figures]]) -> dict[str, float]:
    """Print the medians of each server, and return its moves a CPU-second."""
    click.echo(f"{'':<28}{'moves/CPU-s':>12}{'moves/s':>9}{'p50 ms':>8}{'p99 ms':>8}  by round")
    speed = {}
    for name, figures in runs.items():
        speed[name], moves, p50, p99 = (
            statistics.median(run[key] for run in figures) for key in ("perCpuSec", "moves", "p50ms", "p99ms")
        )
        each = " ".join(f"{run['perCpuSec']:.0f}" for run in figures)
        click.echo(f"{name:<28}{speed[name]:>12,.0f}{moves / SECONDS:>9,.0f}{p50:>8.0f}{p99:>8.0f}  {each}")
    return speed


@click.command()
@click.option("--rounds", default=3, show_default=True, help="How often to take turns between the servers.")
@click.option("--web-processes", default=1, show_default=True, help="In local mode. boardgame.io has one.")
@click.option("--release", metavar="COMMIT", help="Also measure this commit or tag, from the git history.")
@click.option("--no-peer", is_flag=True, help="Leave boardgame.io out.")
def main(rounds: int, web_processes: int, release: str | None, no_peer: bool) -> None:
    """Alternate the servers, since a machine's speed drifts, and compare their medians."""
    runs = defaultdict(list)
    with versions(release) as codes:
        servers = {name: partial(treering, code, web_processes=web_processes) for name, code in codes.items()}
        servers["Treering as deployed"] = partial(treering, WORKING_TREE, **DEPLOYED)
        servers |= {} if no_peer else peers()
        for name in in_turns(servers, rounds):
            runs[name].append(servers[name]())

    speed = report(runs)
    over = {name: speed["Treering"] / theirs for name, theirs in speed.items()}
    with Targets() as targets:
        targets.at_least("As deployed, over local mode", 1 / over["Treering as deployed"], 0.75)
        if release:
            targets.at_least(f"Over {release}", over[f"Treering {release}"], 1.3)
        if not no_peer:
            targets.at_least("Over boardgame.io on PostgreSQL", over["boardgame.io on PostgreSQL"], 2)
            targets.at_least("Over boardgame.io on files", over["boardgame.io on files"], 1.5)
            click.echo(f"Over boardgame.io in memory: {over['boardgame.io in memory']:.2f}")


if __name__ == "__main__":
    main()
