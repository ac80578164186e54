"""One whole seeded game for each case, which the checks share."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from random import Random
from typing import NamedTuple

from tests.conformance.cases import Case
from tests.table.sitting import Sitting
from treering.games.viewer import SPECTATOR, Viewer
from treering.table.importing import commands_in
from treering.table.log import Entry
from treering.table.table import Table

MOST_MOVES = 500
ATTEMPTS = 50
SPREAD = 4


class Step(NamedTuple):
    """One command, between the tables before and after it."""

    before: Table
    entries: list[Entry]
    after: Table


def seated(case: Case, seed: int) -> Sitting:
    return Sitting(case.rules.kind, case.seats, case.options, seed, first_seat=case.first_seat)


def moving(sitting: Sitting, seed: int) -> Iterator[None]:
    """Play at random, a move for each item. Seeds but 0 give the players a taste for some types of move."""
    rng = Random(seed)
    taste = defaultdict(lambda: 20 ** rng.random() if seed else 1)
    while not (table := sitting.table).ended:
        seat = rng.choice([*table.to_move, *table.rules.reacting(table.state)])
        moves = table.legal_moves(seat)
        sitting.play(seat, rng.choices(moves, [taste[type(move)] for move in moves])[0])
        yield


class Playthrough:
    def __init__(self, sitting: Sitting, seed: int) -> None:
        self.sitting, self.seed = sitting, seed
        self.entries, self.table, self.rules = sitting.entries, sitting.table, sitting.table.rules
        self.seats = range(self.rules.seats)
        self.viewers = [SPECTATOR, *map(Viewer, self.seats)]

    @cached_property
    def steps(self) -> list[Step]:
        steps, table = [], Table.blank(self.table.setup)
        for command in commands_in(self.entries):
            steps.append(Step(table, command, table := table.after(command)))
        return steps

    @cached_property
    def samples(self) -> list[Step]:
        """A few moves spread over the game, and the first move that each type of event came from."""
        moves = self.steps[1:]
        first = {type(entry.event): step for step in reversed(moves) for entry in step.entries}
        chosen = [*moves[:: len(moves) // SPREAD + 1], *first.values()]
        return list({step.before.version: step for step in chosen}.values())

    def each_event(self) -> Iterator[tuple[Entry, Table]]:
        table = Table.blank(self.table.setup)
        for entry in self.entries:
            yield entry, (table := table.after([entry]))


@cache
def playthrough(case: Case) -> Playthrough:
    """The first seeded game that is short. Players with no taste can take thousands of moves over one."""
    for seed in range(ATTEMPTS):
        sitting = seated(case, seed)
        for _ in zip(range(MOST_MOVES), moving(sitting, seed), strict=False):
            pass
        if sitting.table.ended:
            return Playthrough(sitting, seed)
    raise AssertionError(f"none of {ATTEMPTS} games ended in {MOST_MOVES} moves: see `Rules.short_options`")
