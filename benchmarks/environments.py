"""Steps a CPU-second of the PettingZoo environments, beside PettingZoo's own Connect Four.

python -m benchmarks.environments [--seconds S]

It exits with 1 if Photosynthesis or Solstice is slower than Connect Four.
"""

import random
import time
from collections import Counter
from typing import Any

import click
import numpy as np
from pettingzoo.classic.connect_four import connect_four

from treering.pettingzoo import env

TO_BEAT = "Connect Four"
HELD_TO_IT = ("photosynthesis", "solstice")
ROUNDS = 5


def play_for(environment: Any, seconds: float) -> tuple[int, float]:
    """Play whole games at random for about so long, and return the steps and the CPU time that they took."""
    steps, started = 0, time.process_time()
    while time.process_time() - started < seconds:
        environment.reset(seed=random.getrandbits(32))
        for _ in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            if terminated or truncated:
                environment.step(None)
            else:
                environment.step(int(random.choice(np.flatnonzero(observation["action_mask"]))))
                steps += 1
    return steps, time.process_time() - started


@click.command()
@click.option("--seconds", default=2.0, show_default=True, help="CPU time for each figure.")
def main(seconds: float) -> None:
    """Time `last`, a random choice from the mask and `step`, with two seats."""
    random.seed(0)
    environments = {
        TO_BEAT: connect_four.env(),
        f"{TO_BEAT}, without its wrappers": connect_four.raw_env(),
        **{kind: env(kind) for kind in (*HELD_TO_IT, "mariposas", "daybreak")},
    }
    steps, spent = Counter[str](), dict.fromkeys(environments, 0.0)
    for _ in range(ROUNDS):  # In turns, so that other work on the machine slows each alike.
        for name, environment in environments.items():
            made, took = play_for(environment, seconds / ROUNDS)
            steps[name] += made
            spent[name] += took
    rates = {name: steps[name] / spent[name] for name in environments}
    for name, rate in rates.items():
        click.echo(f"{name:<36}{rate:>8,.0f} steps/s{rate / rates[TO_BEAT]:>7.2f}x")
    if slower := [kind for kind in HELD_TO_IT if rates[kind] < rates[TO_BEAT]]:
        raise click.ClickException(f"slower than {TO_BEAT}: {', '.join(slower)}")


if __name__ == "__main__":
    main()
