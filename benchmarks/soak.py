"""Whether a web process's memory levels off under steady load. It needs Node.

python -m benchmarks.soak [--minutes N]

Games are played to a small target, so that they keep ending and new ones keep starting, as on a real server.
"""

import statistics
import time

import click
import psutil

from benchmarks.meters import Targets, load, outcome
from tests.harness.processes import Server

SAMPLES = 60


@click.command()
@click.option("--minutes", default=10.0, show_default=True)
def main(minutes: float) -> None:
    """Compare the last fifth of the run with the fifth before it."""
    with Server() as server, load(server.url, 32, 1, minutes * 60, target=1) as driver, Targets() as targets:
        (process,) = map(psutil.Process, server.pool_pids("web"))
        sizes = []
        for _ in range(SAMPLES):
            time.sleep(minutes * 60 / SAMPLES)
            sizes.append(process.memory_info().rss / 2**20)
        click.echo(f"{outcome(driver)['moves']:,} moves. MiB at each tenth of the run:")
        click.echo(" ".join(f"{size:.0f}" for size in sizes[SAMPLES // 10 - 1 :: SAMPLES // 10]))
        fifth = SAMPLES // 5
        growth = statistics.mean(sizes[-fifth:]) / statistics.mean(sizes[-2 * fifth : -fifth])
        targets.at_most("The last fifth over the one before", growth, 1.02)


if __name__ == "__main__":
    main()
