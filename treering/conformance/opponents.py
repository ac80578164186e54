"""The computer opponents play by the rules, and from what their seat sees."""

from collections.abc import Sequence
from random import Random

from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.ai.observation import observe
from treering.conformance.checks import require, require_same
from treering.conformance.sample_game import SampleGame
from treering.conformance.twins import between_moves
from treering.games.records import Move
from treering.table.log import Entry
from treering.table.seats import LEVELS, Level
from treering.table.table import Table


def _answer(level: Level, table: Table, seat: int, recent: Sequence[Entry]) -> Move | None:
    return choose(level, table.rules, observe(table, seat, recent), Random(0), Budget(iterations=4))


def opponents_play_legally(game: SampleGame) -> None:
    """Each level answers with a legal move, which depends only on its observation and its `rng`."""
    for place, level in enumerate(LEVELS):
        for number, (table, entries, _) in enumerate(game.samples):
            seat, recent = entries[0].seat, game.entries[: table.version]
            if seat is None or (level != "random" and (number + place) % 3):
                continue
            move = _answer(level, table, seat, recent)
            passed = move is None and seat not in table.to_move
            require(passed or move in table.legal_moves(seat), f"`{level}` chose {move}, which is not legal")
            if number <= 3:
                require_same(_answer(level, table, seat, recent), move, f"`{level}` has luck of its own")


def opponents_do_not_peek(game: SampleGame) -> int:
    """Each level makes the same move whatever the others hold."""
    asked = [twins for twins in between_moves(game) if twins.viewer.seat in twins.one.after.to_move]
    for viewer, one, other in asked[:: len(asked) // 2 + 1]:
        past, seat = game.entries[: one.before.version], viewer.seat or 0
        for level in LEVELS:
            here, there = (_answer(level, step.after, seat, past + step.entries) for step in (one, other))
            require_same(here, there, f"`{level}` in seat {seat} depends on what it cannot see")
    return len(asked)


CHECKS = (opponents_play_legally, opponents_do_not_peek)
