"""Fit the weights of the Photosynthesis opponents to games of self-play. It needs the `fit` extra.

python -m benchmarks.fit_photosynthesis --seats 2 [--passes 30] [--games 1000] [--output FILE]

Each pass plays games with the weights so far, and regresses the lead that followed each turn on the features
after that turn. Strength varies from fit to fit, so try the result in the arena before keeping it.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click
import numpy as np

from treering.ai.games.photosynthesis import evaluation
from treering.ai.games.photosynthesis.evaluation import STAGES, Evaluator, Weights, fitted_weights, lead_of
from treering.ai.games.photosynthesis.features import NAMES, features
from treering.ai.games.photosynthesis.summary import summarise
from treering.ai.games.photosynthesis.turns import Turn, TurnBuilder
from treering.games.chance import Chance
from treering.games.photosynthesis.options import Options
from treering.games.photosynthesis.rules import Photosynthesis

SHIPPED = Path(evaluation.__file__).with_name("weights.json")
SIZE = STAGES * len(NAMES)
SHADE_OPTIONS = ["opponents", "unlit", *["none"] * 8]

TRACE = 0.9
"""The lambda of TD(lambda): how far a turn is judged by the end of the game, and not by the next estimate."""
KEPT = 0.93
"""The weight that earlier passes keep after each new one."""
BLUNDERS = 0.02
NOISE, SET_UP_NOISE = 0.6, 12.0
SHRINKAGE, SMOOTHNESS = 2.0, 200.0


def self_play(builder: TurnBuilder, rng: Random) -> Iterator[Turn]:
    """The turns of a game that is careless enough to show what poor moves cost."""
    state = builder.rules.initial()
    builder.rules.start(state, Chance(0))
    turn: Turn | None = builder.begin(state, 0)
    while turn:
        noise = NOISE if turn.state.round else SET_UP_NOISE
        while steps := list(builder.steps(turn)):
            best = max(steps, key=lambda step: step.lead + noise * rng.random())
            if rng.random() < BLUNDERS:
                best = rng.choice(steps)
            elif best.lead <= turn.lead and not best.is_over:
                break
            turn = best
        if not turn.is_over:
            yield turn
        turn = builder.following(turn)


def samples(builder: TurnBuilder, rng: Random) -> Iterator[tuple[np.ndarray, float]]:
    """For each turn of a game, one seat's features less its rivals', and the lead that they should give."""
    rules = builder.rules
    *turns, last = self_play(builder, rng)
    followed = np.array(last.points, dtype=float)
    for turn in reversed(turns):
        seat = rng.randrange(rules.seats)
        row, unexplained = np.zeros((STAGES, len(NAMES))), followed.copy()
        for other, summary in enumerate(summarise(rules, turn.state, turn.seat)):
            if summary.turns_left:
                share = 1 if other == seat else -1 / (rules.seats - 1)
                row[builder.evaluator.stage(summary.turns_left)] += share * np.array(features(summary, True))
                unexplained[other] -= sum(turn.state.players[other].tokens)
            else:
                unexplained[other] -= turn.points[other]
        yield row.ravel(), lead_of(seat, list(unexplained))
        followed = TRACE * followed + (1 - TRACE) * np.array(turn.points)


def penalty() -> np.ndarray:
    """Weights are kept small, and close to those of the next stage except in the last two turns."""
    changes = np.diff(np.eye(STAGES), axis=0)[2:]
    return SHRINKAGE * np.eye(SIZE) + SMOOTHNESS * np.kron(changes.T @ changes, np.eye(len(NAMES)))


def fit(seats: int, passes: int, games: int, rng: Random) -> Weights:
    weights = {name: fitted_weights()[seats].get(name, [0.0] * STAGES) for name in NAMES}
    gram, moments = np.zeros((SIZE, SIZE)), np.zeros(SIZE)
    for number in range(passes):
        variants = [Photosynthesis(seats, Options(shade_blocks=shade)) for shade in SHADE_OPTIONS]
        builders = [TurnBuilder(Evaluator(rules, weights)) for rules in variants]
        played = [sample for _ in range(games) for sample in samples(rng.choice(builders), rng)]
        rows, leads = map(np.array, zip(*played, strict=True))
        gram, moments = KEPT * gram + rows.T @ rows, KEPT * moments + rows.T @ leads
        solved = np.linalg.solve(gram + penalty(), moments).reshape(STAGES, len(NAMES))
        weights = dict(zip(NAMES, solved.T.round(3).tolist(), strict=True))
        click.echo(f"pass {number + 1}: error {np.std(rows @ solved.ravel() - leads):.2f} points")
    return weights


def as_text(tables: dict[int, Weights]) -> str:
    """JSON with one feature a line."""
    blocks = []
    for seats, weights in tables.items():
        lines = ",\n".join(f'  "{name}": {json.dumps(by_stage)}' for name, by_stage in weights.items())
        blocks.append(f' "{seats}": {{\n{lines}\n }}')
    return "{\n" + ",\n".join(blocks) + "\n}\n"


@click.command()
@click.option("--seats", type=click.IntRange(2, 4), required=True)
@click.option("--passes", type=click.IntRange(1), default=30, show_default=True)
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True, help="For each pass.")
@click.option("--seed", default=0, show_default=True)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), default=SHIPPED)
def main(seats: int, passes: int, games: int, seed: int, output: Path) -> None:
    """Refit the weights for one seat count, starting from those in use."""
    output.write_text(as_text(fitted_weights() | {seats: fit(seats, passes, games, Random(seed))}))


if __name__ == "__main__":
    main()
