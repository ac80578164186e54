"""The generic `hard` at two games that it knows nothing of, against its targets.

python -m benchmarks.generic_ai [--games N] [--think-ms N]
"""

import sys
from functools import cache
from random import Random

import click

from examples.connect_four import ConnectFour
from treering import Game
from treering.sdk import Chance, Move, SimpleRules, Struct, register

THINK_MS = {"tic_tac_toe": 200, "connect_four": 20}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Mark(Move, frozen=True):
    cell: int


class Cells(Struct):
    marks: str = "." * 9


@cache
def winner(marks: str) -> str | None:
    return next((marks[a] for a, b, c in LINES if marks[a] == marks[b] == marks[c] != "."), None)


def mover(marks: str) -> int:
    return (marks.count(".") + 1) % 2


def marked(marks: str, cell: int) -> str:
    return f"{marks[:cell]}{mover(marks)}{marks[cell + 1 :]}"


@cache
def value(marks: str) -> int:
    """For the seat to move, with perfect play: 1 for a win, 0 for a draw and -1 for a loss."""
    if winner(marks):
        return -1
    return max((-value(marked(marks, cell)) for cell in range(9) if marks[cell] == "."), default=0)


class TicTacToe(SimpleRules[Cells, Mark]):
    kind = "tic_tac_toe"
    seat_counts = range(2, 3)

    def initial(self) -> Cells:
        return Cells()

    def to_move(self, state: Cells) -> tuple[int, ...]:
        return (mover(state.marks),) if "." in state.marks and not winner(state.marks) else ()

    def legal_moves(self, state: Cells, seat: int) -> list[Mark]:
        return [Mark(cell) for cell in range(9) if state.marks[cell] == "."]

    def apply(self, state: Cells, seat: int, move: Mark, chance: Chance) -> None:
        state.marks = marked(state.marks, move.cell)

    def scores(self, state: Cells) -> tuple[int, ...]:
        return (int(winner(state.marks) == "0"), int(winner(state.marks) == "1"))


def at_random(game: Game, rng: Random) -> dict:
    return rng.choice(game.legal_moves())


def perfectly(game: Game, rng: Random) -> dict:
    marks, moves = game.view()["marks"], game.legal_moves()
    return rng.choice([move for move in moves if -value(marked(marks, move["cell"])) == value(marks)])


def record(kind: str, rival, games: int, think_ms: float) -> tuple[int, int]:
    """The wins and the losses of `hard`, which takes each seat in turn."""
    rng, wins, losses = Random(0), 0, 0
    for number in range(games):
        game, seat = Game(kind), number % 2
        while game.to_move:
            game.play(game.ai_move("hard", think_ms=think_ms) if game.to_move == [seat] else rival(game, rng))
        wins += game.result["winners"] == [seat]
        losses += seat not in game.result["winners"]
    return wins, losses


@click.command()
@click.option("--games", default=200, show_default=True, help="For each row.")
@click.option("--think-ms", type=float, help="By default 200 at tic-tac-toe and 20 at Connect Four.")
def main(games: int, think_ms: float | None) -> None:
    """Play `hard` against a random and a perfect player, and fail if it misses a target."""
    register(TicTacToe)
    register(ConnectFour)
    missed = False
    click.echo(f"{'game':<14}{'against':<11}{'won':>5}{'lost':>6}  target")
    for kind, rival in (("tic_tac_toe", at_random), ("tic_tac_toe", perfectly), ("connect_four", at_random)):
        wins, losses = record(kind, rival, games, think_ms or THINK_MS[kind])
        target, met = ("no loss", not losses) if kind == "tic_tac_toe" else ("98% won", wins >= 0.98 * games)
        missed |= not met
        name = "random" if rival is at_random else "perfect"
        click.echo(f"{kind:<14}{name:<11}{wins:>5}{losses:>6}  {target}{'' if met else '  MISSED'}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
