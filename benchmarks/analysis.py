"""Whether an analysis can be trusted, and what it costs: `python -m benchmarks.analysis levels|planted`.

Everything is seeded and counted in iterations or CPU time, so a busy machine gives the same figures. Each
round prints the figures so far, and the last decides whether the targets are met.
"""

import math
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean, stdev

import click

from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.analysis.effort import THINK_MS
from treering.analysis.judge import leads
from treering.analysis.moves import JudgedMove, judge_moves
from treering.analysis.turns import turns_after
from treering.games import KINDS
from treering.games.records import Move
from treering.offline.playthrough import Playthrough, set_up
from treering.table.seats import Level, Seat
from treering.table.table import Table

LEVELS: tuple[Level, ...] = ("random", "easy", "medium", "hard")
HARD = Budget(iterations=60)
MOST_CPU_SECONDS = {"photosynthesis": 30}
MAY_TIE = {"solstice"}
"""Where `medium` and `hard` need not be told apart."""
FLAGGED = ("mistake", "blunder")
BAD = {"photosynthesis": 3, "mariposas": 2}
"""The points that a planted move must cost."""
SLIPS = 0.05
"""The share of a playout's moves that `easy` makes. Without chance, every playout would else be the same."""
LEAST_FOUND, MOST_OWN_FLAGGED = 0.8, 0.05

kinds = click.argument("kinds", nargs=-1, type=click.Choice(list(KINDS)))
rounds = click.option("--rounds", default=4, show_default=True)
seed = click.option("--seed", default=1225, show_default=True)


@click.group()
def main() -> None:
    pass


@main.command()
@kinds
@rounds
@seed
def levels(kinds: Sequence[str], rounds: int, seed: int) -> None:
    """The mean loss of each level. A round is `hard` against `medium`, and `easy` against `random`.

    In a co-operative game each level has a team of its own: beside `random`, it would see only the opening.
    """
    losses = {kind: {level: list[float]() for level in LEVELS} for kind in kinds or KINDS}
    slowest: dict[str, float] = defaultdict(float)
    for number in range(rounds):
        for kind, by_level in losses.items():
            teams = [(level, level) for level in LEVELS]
            for pair in teams if KINDS[kind].cooperative else (LEVELS[2:], LEVELS[:2]):
                seats = pair[::-1] if number % 2 else pair
                game = _played_out(_start(kind, 2, seed + number), seats, Random(seed + number))
                started = time.process_time()
                for move in _judged(game):
                    if not move.forced:
                        by_level[seats[move.seat]].append(move.loss)
                slowest[kind] = max(slowest[kind], time.process_time() - started)
            means = ", ".join(f"{level} {fmean(own):.2f} of {len(own)}" for level, own in by_level.items())
            print(f"{kind}, round {number + 1}: {means}; slowest {slowest[kind]:.1f} CPU-s", flush=True)
    _verdict(
        *(
            fmean(by_level[worse]) > fmean(by_level[better]) or (better == "hard" and kind in MAY_TIE)
            for kind, by_level in losses.items()
            for worse, better in pairwise(LEVELS)
        ),
        *(slowest[kind] <= most for kind, most in MOST_CPU_SECONDS.items()),
    )


@main.command()
@kinds
@seed
def cost(kinds: Sequence[str], seed: int) -> None:
    """The CPU time to analyse a game of `medium` seats, at the fullest table."""
    met = []
    for kind in kinds or MOST_CPU_SECONDS:
        seats = KINDS[kind].seat_counts[-1]
        game = _played_out(_start(kind, seats, seed), ["medium"] * seats, Random(seed))
        started = time.process_time()
        moves, seconds = len(list(_judged(game))), time.process_time() - started
        print(f"{kind}, {seats} seats: {moves} moves in {seconds:.1f} CPU-s", flush=True)
        met.append(seconds <= MOST_CPU_SECONDS.get(kind, math.inf))
    _verdict(*met)


@main.command()
@click.argument("kinds", nargs=-1, type=click.Choice(list(BAD)))
@rounds
@seed
@click.option("--plants", default=12, show_default=True, help="In each round's game.")
@click.option("--playouts", default=32, show_default=True, help="After each of the two moves.")
def planted(kinds: Sequence[str], rounds: int, seed: int, plants: int, playouts: int) -> None:
    """How many bad moves are flagged, and how many of `hard`'s own. A round is a game of `hard` seats.

    A random move takes the place of one of `hard`'s, which then finishes the turn. It counts as bad if
    playing on shows, by a standard error or more, that it costs at least the points in `BAD`.
    """
    kinds = kinds or list(BAD)
    own, bad = defaultdict[str, list[bool]](list), defaultdict[str, list[bool]](list)
    for number in range(rounds):
        for kind in kinds:
            rng, game, choices = Random(seed + number), _start(kind, 2, seed + number), []
            while game.rules.to_move(game.state):
                before, (seat, move) = game.copy(), _move(game, ["hard", "hard"], rng)
                if others := [one for one in game.rules.legal_moves(before.state, seat) if one != move]:
                    choices.append((before, seat, move, rng.choice(others)))
            own[kind] += [move.verdict in FLAGGED for move in _judged(game) if not move.forced]
            for before, seat, move, plant in rng.sample(choices, plants):
                good, spoilt = (_with_turn(before, seat, first, rng) for first in (move, plant))
                if _costs_at_least(BAD[kind], good, spoilt, seat, playouts):
                    bad[kind].append(next(_judged(spoilt, before.table())).verdict in FLAGGED)
            print(
                f"{kind}, round {number + 1}: flagged {sum(bad[kind])} of {len(bad[kind])} bad moves"
                f" ({plants * (number + 1)} planted), and {sum(own[kind])} of {len(own[kind])} of hard's own",
                flush=True,
            )
    _verdict(
        *(fmean(bad[kind] or [0]) >= LEAST_FOUND and fmean(own[kind]) <= MOST_OWN_FLAGGED for kind in kinds)
    )


def _start(kind: str, seats: int, seed: int) -> Playthrough:
    options = KINDS[kind].short_options
    return Playthrough.start(set_up(kind, [Seat("human")] * seats, options), b"%d" % seed)


def _move(game: Playthrough, seats: Sequence[Level], rng: Random) -> tuple[int, Move]:
    seat = game.rules.to_move(game.state)[0]
    move = choose(seats[seat], game.rules, game.observation(seat), rng, HARD)
    assert move is not None
    game.play(seat, move)
    return seat, move


def _played_out(game: Playthrough, seats: Sequence[Level], rng: Random) -> Playthrough:
    while game.rules.to_move(game.state):
        _move(game, seats, rng)
    return game


def _with_turn(before: Playthrough, seat: int, move: Move, rng: Random) -> Playthrough:
    game = before.copy()
    game.play(seat, move)
    while not move.ends_turn and game.rules.to_move(game.state) == (seat,):
        _, move = _move(game, ["hard", "hard"], rng)
    return game


def _costs_at_least(points: float, good: Playthrough, spoilt: Playthrough, seat: int, playouts: int) -> bool:
    """By a standard error or more. A move that looks harmless is not played on to the last playout."""
    costs: list[float] = []
    for number in range(playouts):
        costs.append(_lead(good, seat, number) - _lead(spoilt, seat, number))
        if len(costs) % 8 == 0 and fmean(costs) + stdev(costs) / math.sqrt(len(costs)) / 2 < points:
            return False
    return fmean(costs) - stdev(costs) / math.sqrt(playouts) >= points


def _lead(start: Playthrough, seat: int, number: int) -> float:
    """The seat's final lead when `medium` plays on, with the luck that `number` gives."""
    game, rng = start.copy(), Random(number)
    game.seed = b"playout %d" % number
    while game.rules.to_move(game.state):
        level: Level = "easy" if rng.random() < SLIPS else "medium"
        _move(game, [level, level], rng)
    return leads(game.rules.scores(game.state))[seat]


def _judged(game: Playthrough, after: Table | None = None) -> Iterator[JudgedMove]:
    turns = turns_after(after or Table.blank(game.table().setup), game.log())
    return (move for step in judge_moves(turns, THINK_MS) for move in step.moves)


def _verdict(*met: bool) -> None:
    print("Every target is met." if all(met) else "A target is missed.")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
