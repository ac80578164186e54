"""Whole games a CPU-second between two webhook bots that answer at once. It needs Node.

python -m benchmarks.bot_games [--rounds N] [--release COMMIT]
"""

import statistics
from collections import defaultdict

import click

from benchmarks.meters import Targets, cpu_seconds, driven_by, in_turns, outcome, versions
from tests.harness.processes import Server

LOADS = {"one game at a time": (6, 1), "16 at a time": (32, 16), "100 at a time": (100, 100)}
"""How many games each load plays, and how many of them at once."""


def measure(server: Server, games: int, at_once: int) -> tuple[float, float]:
    """Return the games and the moves that a second of the server's CPU gives."""
    with driven_by("bots.mjs", server.url, games, at_once) as driver:
        before = cpu_seconds(server)
        moves = outcome(driver)["moves"]
        spent = cpu_seconds(server) - before
    return games / spent, moves / spent


@click.command()
@click.option("--rounds", default=3, show_default=True, help="How often to take turns between the servers.")
@click.option("--release", metavar="COMMIT", help="Also measure this commit or tag, from the git history.")
def main(rounds: int, release: str | None) -> None:
    """Alternate the servers, since a machine's speed drifts, and compare their medians."""
    runs = defaultdict(lambda: defaultdict(list))
    with versions(release) as codes:
        for name in in_turns(codes, rounds):
            with codes[name].server() as server:
                for load, sizes in LOADS.items():
                    runs[load][name].append(measure(server, *sizes))

    with Targets() as targets:
        for load, by_name in runs.items():
            speeds = []
            for name, figures in by_name.items():
                games, moves = map(statistics.median, zip(*figures, strict=True))
                click.echo(f"{name}, {load}: {games:.2f} games and {moves:,.0f} moves a CPU-second")
                speeds.append(games)
            if release:
                targets.at_least(f"Over {release}, {load}", speeds[0] / speeds[1], 1.5)


if __name__ == "__main__":
    main()
