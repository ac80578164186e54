"""Random steps a CPU-second for each game: list the legal moves, and apply one.

python -m benchmarks.rules_speed [KIND ...] [--seconds S]
"""

import sys
import time
from random import Random

import click

from examples.connect_four import ConnectFour
from treering.games import KINDS
from treering.games.chance import Chance
from treering.games.protocol import AnyRules
from treering.table.setup import settled_options

TARGETS = {
    "photosynthesis": 50_000,
    "solstice": 50_000,
    "mariposas": 20_000,
    "daybreak": 10_000,
    "connect_four": 30_000,
}
GAMES = {**KINDS, ConnectFour.kind: ConnectFour}
STEPS_BETWEEN_LOOKS = 1000


def speed(rules: AnyRules, seconds: float) -> tuple[float, int]:
    """Steps a second, set-up included, and the games finished. Time ends the run: a game may be long."""
    rng = Random(0)
    chance, state, waiting_for = Chance(rng), None, ()
    steps, games, started = 0, -1, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        for _ in range(STEPS_BETWEEN_LOOKS):
            if not waiting_for:
                state, games = rules.initial(), games + 1
                rules.start(state, chance)
                waiting_for = rules.to_move(state)
            seat = rng.choice(waiting_for)
            rules.play(state, seat, rng.choice(rules.legal_moves(state, seat)), chance)
            waiting_for = rules.to_move(state)
        steps += STEPS_BETWEEN_LOOKS
    return steps / spent, games


@click.command()
@click.argument("kinds", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--seconds", default=2.0, show_default=True, help="CPU time for each game and seat count.")
def main(kinds: tuple[str, ...], seconds: float) -> None:
    """Time the rules alone, with default options, and fail if a game misses its target."""
    missed = False
    click.echo(f"{'game':<16}{'seats':>5}{'steps/s':>10}{'target':>9}{'games':>7}")
    for kind in kinds or GAMES:
        game, target = GAMES[kind], TARGETS.get(kind, 0)
        for seats in game.seat_counts:
            rate, games = speed(game(seats, settled_options(game, seats, {})), seconds)
            missed |= rate < target
            verdict = "  MISSED" if rate < target else ""
            click.echo(f"{kind:<16}{seats:>5}{rate:>10,.0f}{target:>9,}{games:>7}{verdict}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
