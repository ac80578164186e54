"""The slowest steps on packs that are as heavy as the formats allow: `python -m benchmarks.heavy_packs`."""

import gc
import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import click

from tests.games.heavy_packs import HEAVY_PACKS
from treering.ai.budget import Budget
from treering.ai.levels import choose, opponent_for
from treering.ai.observation import Observation
from treering.games import KINDS
from treering.games.chance import Chance
from treering.games.viewer import Viewer
from treering.table.setup import settled_options

STEP_MS = 100
"""The most that checking a pack, listing moves or building a view may take."""
OVERRUN = 1.5
"""The most that a search may take, as a multiple of its budget."""


def slowest(pack: dict[str, Any], moves: int, think_ms: int) -> dict[str, float]:
    """The most CPU time, in milliseconds, that each step takes in the first moves of a few games."""
    worst: dict[str, float] = {}

    def timed(step: str, run: Callable[[], Any]) -> Any:
        began = time.process_time()
        result = run()
        worst[step] = max(worst.get(step, 0), 1000 * (time.process_time() - began))
        return result

    kind, rng, budget = KINDS[pack["kind"]], Random(1), Budget(think_ms / 1000, clock=time.process_time)
    seats = kind.seat_counts[-1]
    rules = timed("check", lambda: kind(seats, settled_options(kind, seats, {"pack": pack})))
    for greedy in (False, True):
        state = rules.initial()
        rules.start(state, Chance(rng))
        for number in range(moves):
            if not (to_move := rules.to_move(state)):
                break
            seat = to_move[0]
            legal = timed("moves", partial(rules.legal_moves, state, seat))
            seen = Observation(seat, timed("view", partial(rules.view, state, Viewer(seat))), legal)
            if number % 5 == 0:
                timed("hard", partial(choose, "hard", rules, seen, rng, budget))
                timed("hint", partial(opponent_for(rules).rank, seen, rng, budget))
            move = timed("medium", partial(choose, "medium", rules, seen, rng, budget))
            # The first few moves of a list are its actions, which make a position larger than an AI would.
            rules.play(state, seat, rng.choice(legal[:3]) if greedy else move, Chance(rng))
    return worst


@click.command(context_settings={"show_default": True})
@click.option("--moves", type=click.IntRange(min=1), default=80)
@click.option("--think-ms", type=click.IntRange(min=1), default=50)
def main(moves: int, think_ms: int) -> None:
    """Print the slowest of each step for each pack, and fail if one misses its target."""
    gc.freeze()
    limits = dict.fromkeys(("check", "moves", "view"), float(STEP_MS))
    limits |= dict.fromkeys(("hard", "hint"), OVERRUN * think_ms)
    missed = []
    for name, pack in HEAVY_PACKS.items():
        worst = slowest(pack, moves, think_ms)
        click.echo(f"{name:22}" + "".join(f"{step:>8} {ms:4.0f} ms" for step, ms in worst.items()))
        missed += [f"{step} on {name!r}" for step, limit in limits.items() if worst[step] > limit]
    if missed:
        sys.exit(f"MISSED: {', '.join(missed)}")


if __name__ == "__main__":
    main()
