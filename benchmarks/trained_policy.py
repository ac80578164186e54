"""Run the example that trains a policy, and enter the policy in the arena.

python -m benchmarks.trained_policy [--seed N] [--games N]

It exits with 1 if training takes over ten CPU-minutes, or the policy beats `random` in under 80% of games.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

EXAMPLE = Path(__file__).parents[1] / "examples/train_policy.py"
MOST_CPU_SECONDS = 600
LEAST_WIN_RATE = 0.8


def win_rate(games: int, folder: str) -> float:
    seats = ["--seat", f"{EXAMPLE}:choose", "--seat", "random"]
    flags = ["--games", str(games), "--seed", "1", "--jobs", "1", "--json"]
    command = [sys.executable, "-m", "cli", "arena", "photosynthesis", *seats, *flags]
    return float(json.loads(subprocess.check_output(command, cwd=folder))["seats"][0]["wins"] / games)


@click.command()
@click.option("--seed", default=0, show_default=True, help="Of the training.")
@click.option("--games", default=200, show_default=True, help="Against `random`.")
def main(seed: int, games: int) -> None:
    """Train on one core, then play `random`."""
    one_core = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, EXAMPLE, "--seed", str(seed)], cwd=folder, env=one_core, check=True)
        spent = os.times().children_user + os.times().children_system
        click.echo(f"Training took {spent:.0f} CPU-seconds.")
        rate = win_rate(games, folder)
    click.echo(f"It beat random in {rate:.1%} of {games} games.")
    if spent > MOST_CPU_SECONDS or rate < LEAST_WIN_RATE:
        raise click.ClickException("the example missed its target")


if __name__ == "__main__":
    main()
