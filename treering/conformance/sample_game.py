"""A seeded random game for the checks to examine."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from treering.conformance.cases import Case
from treering.conformance.checks import Broken, require
from treering.games.protocol import AnyRules
from treering.games.records import Move, plain
from treering.games.refusals import Refusal
from treering.games.viewer import ALL_SEEING, SPECTATOR, Viewer
from treering.games.voice import Language
from treering.table import commands
from treering.table.document import GameMetadata, document
from treering.table.export import export
from treering.table.importing import commands_in
from treering.table.log import Entry, Json
from treering.table.table import Table

MOST_MOVES = 500
_SPREAD = 4
_TIME = 1_780_315_200_000


class Step(NamedTuple):
    """One command, between the tables before and after it."""

    before: Table
    entries: list[Entry]
    after: Table


def shown(table: Table, viewer: Viewer, language: Language | None = None) -> Json:
    """The document as a client would receive it."""
    data: Json = plain(document(GameMetadata("game", _TIME), table, viewer, language))
    return data


class SampleGame:
    """It is played first, with `play`, and examined afterwards."""

    def __init__(self, case: Case, seed: int, rules: AnyRules | None = None) -> None:
        """Unless it is given `rules`, it has an instance that no other game has used."""
        self.rules = rules or case.new_rules()
        self.case, self.seed = case, seed
        self.moves: list[tuple[int, Move]] = []
        """Each with its seat. If a move fails, it is the last."""
        self._chance_seed = b"%d" % seed
        opening = commands.create(
            case.setup(), commands.chance_after(0, self._chance_seed), _TIME, self.rules
        )
        self.entries, self.table = opening
        self.seats = range(case.seats)
        self.viewers = [SPECTATOR, *map(Viewer, self.seats)]

    def play(self, most_moves: int = MOST_MOVES) -> "SampleGame":
        for _ in islice(self.moving(), most_moves):
            pass
        return self

    def moving(self) -> Iterator[None]:
        """Make a move for each item. Seeds but 0 give the players a taste for some types of move."""
        rng = Random(self.seed)
        taste: dict[type, float] = defaultdict(lambda: 20 ** rng.random() if self.seed else 1)
        while not (table := self.table).ended:
            require(table.to_move, "nobody is to move, but the game has no result")
            seat = rng.choice([*table.to_move, *self.rules.reacting(table.state)])
            moves = table.legal_moves(seat)
            require(moves, f"seat {seat} is to move, but has no legal move")
            move = rng.choices(moves, [taste[type(move)] for move in moves])[0]
            self.moves.append((seat, move))
            chance = commands.next_chance(table, self._chance_seed)
            try:
                entries, self.table = commands.play(table, seat, move, chance, table.time + 1)
            except Refusal as refusal:
                raise Broken(f"{move} is listed for seat {seat}, but is refused: {refusal}") from None
            self.entries += entries
            yield

    def export(self) -> bytes:
        return b"".join(export(self.table, self.entries, ALL_SEEING))

    @cached_property
    def steps(self) -> list[Step]:
        steps, table = [], Table.blank(self.table.setup, self.rules)
        for command in commands_in(self.entries):
            steps.append(Step(table, list(command), table := table.after(command)))
        return steps

    @cached_property
    def samples(self) -> list[Step]:
        """A few moves spread over the game, the last, and the first that each type of event came from."""
        moves = self.steps[1:]
        first = {type(entry.event): step for step in reversed(moves) for entry in step.entries}
        chosen = [*moves[:: len(moves) // _SPREAD + 1], *first.values(), *moves[-1:]]
        return list({step.before.version: step for step in chosen}.values())

    @cached_property
    def made(self) -> dict[type[Move], list[Move]]:
        """The moves of the game, by their types."""
        made = defaultdict(list)
        for _, move in self.moves:
            made[type(move)].append(move)
        return dict(made)

    def each_event(self) -> Iterator[tuple[Entry, Table]]:
        table = Table.blank(self.table.setup, self.rules)
        for entry in self.entries:
            yield entry, (table := table.after([entry]))
