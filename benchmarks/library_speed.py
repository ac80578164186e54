"""What a bot gets from `treering.Game`, in operations a CPU-second with two seats.

python -m benchmarks.library_speed [--seconds S]
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import click

from treering import Game, kinds

_IMPORT = "import time; t = time.process_time(); {}; print(time.process_time() - t)"


def rate(operation: Callable[[], object], seconds: float) -> float:
    count, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        for _ in range(100):
            operation()
        count += 100
    return count / spent


class SelfPlay:
    def __init__(self, kind: str) -> None:
        self.game = Game(kind)

    def step(self) -> None:
        moves = self.game.legal_moves()
        if moves:
            self.game.play(random.choice(moves))
        else:
            self.game = Game(self.game.kind)


@click.command()
@click.option("--seconds", default=1.0, show_default=True, help="CPU time for each figure.")
def main(seconds: float) -> None:
    """Time random moves (list, choose and play), and copies and samples of a game 30 moves old."""
    random.seed(0)
    click.echo(f"{'game':<16}{'moves':>10}{'copies':>10}{'samples':>10}")
    for kind in kinds():
        self_play = SelfPlay(kind)
        for _ in range(30):
            self_play.step()
        game = self_play.game.copy()
        operations = (self_play.step, game.copy, partial(Game.sample, game.turn()))
        click.echo(f"{kind:<16}" + "".join(f"{rate(each, seconds):>10,.0f}" for each in operations))
    for statement in ("import treering", "from treering import Game", "from treering import Client"):
        spent = min(
            float(subprocess.check_output([sys.executable, "-c", _IMPORT.format(statement)]))
            for _ in range(3)
        )
        click.echo(f"{statement}: {1000 * spent:.0f} ms")


if __name__ == "__main__":
    main()
