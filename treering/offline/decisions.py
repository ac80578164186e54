"""The moves of a log, each with the turn that its seat was given."""

from collections.abc import Iterator
from typing import NamedTuple

from treering.games.records import plain
from treering.offline.playthrough import turn_at
from treering.table.document import GameMetadata
from treering.table.events import MoveUndone
from treering.table.importing import commands_in
from treering.table.log import Entry
from treering.table.table import Table
from treering.wire import Event, Move, Turn


class Decision(NamedTuple):
    """A move, and all that its seat knew when it chose it."""

    turn: Turn
    move: Move


def decisions_in(
    metadata: GameMetadata, latest: Table, log: list[Entry], undone: bool, stand_ins: bool
) -> Iterator[Decision]:
    table = Table.blank(latest.setup)
    taken_back = {seq for entry in log if isinstance(entry.event, MoveUndone) for seq in entry.event.events}
    shown: dict[int, list[Event]] = {}
    for command in commands_in(log):
        first = command[0]
        wanted = (undone or first.seq not in taken_back) and (stand_ins or first.by == "player")
        if wanted and first.move is not None and first.seat is not None:
            events = shown.setdefault(first.seat, [])
            unseen = log[len(events) : table.version]
            turn: Turn = plain(turn_at(metadata, table, first.seat, unseen))
            events += turn["events"]
            turn["events"] = events[:]
            yield Decision(turn, plain(first.move))
        table = table.after(command)
