"""Reading a log as turns: the moves that a seat made in a row, and learned nothing new between."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from treering.ai.observation import RECENT_EVENTS, AnyObservation, observe
from treering.games.records import Move
from treering.table.events import MoveUndone
from treering.table.log import By, Entry
from treering.table.table import Table


class Decision(NamedTuple):
    """A move, and the table on which it was made."""

    seq: int
    commit: int
    seat: int
    move: Move
    by: By
    table: Table
    recent: Sequence[Entry]
    ends_turn: bool

    def observation(self) -> AnyObservation:
        return observe(self.table, self.seat, self.recent)


def turns_after(table: Table, entries: Iterable[Entry]) -> Iterator[list[Decision]]:
    """Yield the turns that follow `table`. `entries` must start `RECENT_EVENTS` before it, or earlier."""
    turn: list[Decision] = []
    for decision in _decisions(table, entries):
        if turn and decision.seat != turn[0].seat:
            yield turn
            turn = []
        turn.append(decision)
        if decision.ends_turn:
            yield turn
            turn = []
    if turn:
        yield turn


def _decisions(table: Table, entries: Iterable[Entry]) -> Iterator[Decision]:
    """Yield each move once it can no longer be taken back. One that was taken back is left out."""
    recent: deque[Entry] = deque(maxlen=RECENT_EVENTS)
    undoable: deque[Decision] = deque()
    for commit, grouped in groupby(entries, attrgetter("commit")):
        command = list(grouped)
        if commit > table.version:
            if isinstance(command[0].event, MoveUndone):
                undoable.pop()
            elif decision := _decision_in(command, table, tuple(recent)):
                undoable.append(decision)
            table = table.after(command)
            while len(undoable) > len(table.undoable):
                yield undoable.popleft()
        recent += command
    yield from undoable


def _decision_in(command: Sequence[Entry], table: Table, recent: Sequence[Entry]) -> Decision | None:
    first = command[0]
    if first.move is None or first.seat is None or first.by is None:
        return None
    news = any(entry.event.chance or entry.event.reveals or entry.event.ends_turn for entry in command)
    ends_turn = first.move.ends_turn or news
    return Decision(first.seq, first.commit, first.seat, first.move, first.by, table, recent, ends_turn)
