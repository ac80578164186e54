"""Moves per CPU-second, beside boardgame.io on the same work and in the same run. It needs Node and Linux.

python -m benchmarks.throughput [--rounds N] [--web-processes N] [--release COMMIT] [--no-peer]
"""

import json
import shutil
import socket
import statistics
import subprocess
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import click
from platformdirs import user_cache_path

from benchmarks.meters import HERE, Targets, cpu_seconds, load, outcome
from tests.harness.checkout import WORKING_TREE, NotInHistory, checkout
from tests.harness.processes import Server

GAMES, WARM_SECONDS, SECONDS = 32, 3, 5
PEER_STORES = {"boardgame.io on files": "flat3", "boardgame.io in memory": "mem"}


def treering(server: Server) -> dict[str, float]:
    with load(server.url, GAMES, WARM_SECONDS, SECONDS) as driver:
        before = cpu_seconds(server)
        figures = outcome(driver)
        return figures | {"perCpuSec": figures["moves"] / (cpu_seconds(server) - before)}


def installed_peer() -> Path:
    folder = user_cache_path("treering") / "boardgameio"
    shutil.copytree(HERE / "boardgameio", folder, dirs_exist_ok=True)
    if not (folder / "node_modules" / "boardgame.io").exists():
        subprocess.run(["npm", "install", "--no-package-lock"], cwd=folder, check=True)
    return folder


def peer(folder: Path, store: str) -> dict[str, float]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = {"store": store, "matches": GAMES, "warm": WARM_SECONDS, "secs": SECONDS, "port": port}
    command = ["node", "bench.js", *(f"--{name}={value}" for name, value in flags.items())]
    return json.loads(subprocess.check_output(command, cwd=folder))


@click.command()
@click.option("--rounds", default=3, show_default=True, help="How often to take turns between the servers.")
@click.option("--web-processes", default=1, show_default=True, help="boardgame.io has one.")
@click.option("--release", metavar="COMMIT", help="Also measure this commit or tag, from the git history.")
@click.option("--no-peer", is_flag=True, help="Leave boardgame.io out.")
def main(rounds: int, web_processes: int, release: str | None, no_peer: bool) -> None:
    """Alternate the servers, since a machine's speed drifts, and compare their medians."""
    versions, runs = {"Treering": WORKING_TREE}, defaultdict(list)
    with ExitStack() as stack:
        if release:
            try:
                versions[f"Treering {release}"] = stack.enter_context(checkout(release))
            except NotInHistory as error:
                raise click.BadParameter(str(error), param_hint="--release") from None
        folder = None if no_peer else installed_peer()
        for turn in range(rounds):
            for name in sorted(versions, reverse=turn % 2 == 1):  # Neither always goes first.
                with versions[name].server(web_processes=web_processes) as server:
                    runs[name].append(treering(server))
            for name, store in PEER_STORES.items() if folder else ():
                runs[name].append(peer(folder, store))

    click.echo(f"{'':<24}{'moves/CPU-s':>12}{'moves/s':>9}{'p50 ms':>8}{'p99 ms':>8}")
    speed = {}
    for name, figures in runs.items():
        speed[name], moves, p50, p99 = (
            statistics.median(run[key] for run in figures) for key in ("perCpuSec", "moves", "p50ms", "p99ms")
        )
        click.echo(f"{name:<24}{speed[name]:>12,.0f}{moves / SECONDS:>9,.0f}{p50:>8.0f}{p99:>8.0f}")
    if release:
        pairs = zip(runs["Treering"], runs[f"Treering {release}"], strict=True)
        each = ", ".join(f"{today['perCpuSec'] / then['perCpuSec']:.2f}" for today, then in pairs)
        ratio = speed["Treering"] / speed[f"Treering {release}"]
        click.echo(f"The working tree over {release}: {ratio:.2f} (by round: {each})")
    if no_peer:
        return
    files, memory = (speed["Treering"] / speed[name] for name in PEER_STORES)
    click.echo(f"Treering over boardgame.io in memory: {memory:.2f}")
    with Targets() as targets:
        targets.at_least("Treering over boardgame.io on files", files, 1.5)


if __name__ == "__main__":
    main()
