"""How soon a server stores its first move, its memory at rest, and how soon the library and the command load.

python -m benchmarks.startup --release COMMIT [--runs N]

The working tree and the release take turns, with compiled bytecode and the defaults of `treering serve`. Each
figure is a median. Memory is the proportional set size, which only Linux reports.
"""

import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from statistics import median

import click
import httpx

from benchmarks.meters import Targets, cpu_seconds, in_turns, versions
from tests.harness.api import HUMAN, Api, Game, ai, ok
from tests.harness.checkout import Checkout
from tests.harness.processes import PATIENCE, TREERING, Server, environment_with
from tests.harness.redises import free_port
from tests.harness.waiting import wait_until

COMMANDS = {
    "`import treering`": (sys.executable, "-P", "-c", "import treering"),
    "`treering --help`": (*TREERING, "--help"),
}
FIRST_MOVE, MEMORY = "Seconds to the first stored move", "MiB at rest"
TARGETS = {FIRST_MOVE: 1.25, MEMORY: 1.25} | {f"Milliseconds for {name}": 1 for name in COMMANDS}
COMMAND_RUNS = 10
"""For each run of a server, since a command is over so much sooner."""
RESTING_SHARE = 0.05
"""A server is at rest once it uses less than this share of a core for a second."""

Figures = dict[str, float]


def first_move(api: Api) -> float:
    """Ask as soon as the port is open, and return the time at which a move was confirmed."""

    def new_game() -> Game | None:
        with suppress(httpx.ConnectError):
            return api.create()
        return None

    game = wait_until(new_game, PATIENCE, interval=0.005)
    (seat,) = game.read()["to_move"]
    ok(game.move(seat, game.read(seat)["you"]["legal_moves"][0]))
    return time.perf_counter()


def is_at_rest(server: Server) -> bool:
    before = cpu_seconds(server)
    time.sleep(1)
    return cpu_seconds(server) - before < RESTING_SHARE


def serve(code: Checkout) -> Figures:
    port = free_port()
    server = code.server(port=port, web_processes=None, thinkers=None)
    api = Api(f"http://127.0.0.1:{port}")
    with closing(server), closing(api.http), ThreadPoolExecutor() as threads:
        moved = threads.submit(first_move, api)
        started = time.perf_counter()
        server.start()
        seconds = moved.result() - started
        # The worker that plays this move also runs the archiver, which has the first game to index.
        game = api.create(seats=[ai(), HUMAN])
        game.play(moves=2)
        wait_until(lambda: is_at_rest(server), PATIENCE)
        return {
            FIRST_MOVE: seconds,
            MEMORY: sum(process.memory_full_info().pss for process in server.processes()) / 2**20,
            "CPU seconds until it is at rest": cpu_seconds(server),
        }


def run_commands(code: Checkout) -> Figures:
    figures = {}
    environment = environment_with() | code.environment
    for name, command in COMMANDS.items():
        started, cpu = time.perf_counter(), cpu_of_ended_children()
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
        figures[f"Milliseconds for {name}"] = 1000 * (time.perf_counter() - started)
        figures[f"CPU milliseconds for {name}"] = 1000 * (cpu_of_ended_children() - cpu)
    return figures


def cpu_of_ended_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def medians(
    measure: Callable[[Checkout], Figures], codes: dict[str, Checkout], runs: int
) -> Iterator[tuple[str, float, float]]:
    """Yield each figure's name, its median for the working tree, and its median for the release."""
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for code in codes.values():
        measure(code)  # So that neither reads its files from the disk.
    for version in in_turns(codes, runs):
        for name, figure in measure(codes[version]).items():
            samples[name][version].append(figure)
    for name, figures in samples.items():
        yield name, *map(median, figures.values())


@click.command()
@click.option("--release", "revision", required=True, metavar="COMMIT", help="The code to compare with")
@click.option("--runs", type=click.IntRange(min=1), default=7, show_default=True, help="Of each server")
def main(revision: str, runs: int) -> None:
    """Compare the working tree with a release."""
    with versions(revision) as codes:
        figures = [*medians(serve, codes, runs), *medians(run_commands, codes, runs * COMMAND_RUNS)]
    for name, ours, theirs in figures:
        click.echo(f"{name}: {ours:.2f}, and {theirs:.2f} at {revision}")
    with Targets() as targets:
        for name, ours, theirs in figures:
            if name in TARGETS:
                targets.at_most(f"{name}, as a multiple of the release's", ours / theirs, TARGETS[name])


if __name__ == "__main__":
    main()
