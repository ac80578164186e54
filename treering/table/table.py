"""A game as its log leaves it: the fold of the table's events around the fold of the rules."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from treering.games import KINDS
from treering.games.protocol import AnyRules
from treering.games.records import Event, Move
from treering.games.result import Result
from treering.table.events import (
    ClockExpired,
    ClockRestarted,
    GameAborted,
    GameCreated,
    GameFinished,
    GameStarted,
    MoveUndone,
    SeatFilled,
    SeatResigned,
    SeatsAssigned,
    TokenReplaced,
)
from treering.table.log import Entry
from treering.table.seats import BOT_MOVE_SECONDS, Chair

Status = Literal["waiting", "running", "finished", "aborted"]

UNDO_DEPTH = 100
"""How many moves in a row can be taken back. Each keeps a state, so the cost of a move needs a bound."""


class Undoable(Struct, frozen=True):
    """A move that can still be taken back, and the state of the rules before it."""

    seat: int
    first: int
    last: int
    before: Any


class Table(Struct):
    """One version of a game. Treat it as frozen: `after` gives the next one, so tables can be shared."""

    setup: GameCreated
    rules: AnyRules
    state: Any
    chairs: list[Chair]
    seeded: bool
    rated: bool
    status: Status = "waiting"
    begun: bool = False
    """Whether the rules have had their opening. A fork can be waiting for a seat and yet have begun."""
    version: int = 0
    commit: int = 0
    time: int = 0
    to_move: tuple[int, ...] = ()
    last_move: int = 0
    """The `seq` at which the latest move began."""
    last_move_at: int = 0
    commands_with_chance: int = 0
    last_chance: int = 0
    undoable: tuple[Undoable, ...] = ()
    result: Result | None = None

    @classmethod
    def blank(cls, setup: GameCreated) -> "Table":
        """The table at version 0, ready for a log that opens with `setup`."""
        rules = _rules(setup.kind, len(setup.seats), msgspec.json.encode(setup.options), setup.first_seat)
        chairs = [Chair(seat) for seat in setup.seats]
        return cls(setup, rules, rules.initial(), chairs, setup.seeded, setup.rated)

    @property
    def at_rest(self) -> bool:
        """False inside a command, where nobody is to move."""
        return self.version == self.commit

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "aborted")

    def legal_moves(self, seat: int) -> list[Move]:
        if self.status != "running" or not self.at_rest:
            return []
        return self.rules.legal_moves(self.state, seat)

    def move_seconds(self, seat: int) -> float | None:
        """The time that a seat has for a decision. Built-in AIs have no clock."""
        player = self.chairs[seat].seat
        if player.type == "ai":
            return None
        default = BOT_MOVE_SECONDS if player.type == "bot" else None
        return player.move_seconds or self.setup.move_seconds or default

    def deadline(self, seat: int) -> int | None:
        chair, seconds = self.chairs[seat], self.move_seconds(seat) if seat in self.to_move else None
        if seconds is None or chair.level is not None:
            return None
        return chair.clock_started_at + round(seconds * 1000)

    def after(self, entries: Iterable[Entry]) -> "Table":
        """The table once these next entries of its log have happened."""
        table = replace(self, state=self.rules.copy(self.state), chairs=list(map(replace, self.chairs)))
        for entry in entries:
            table._fold(entry)
        return table

    def _fold(self, entry: Entry) -> None:
        self.version, self.commit, self.time, self.to_move = entry.seq, entry.commit, entry.time, ()
        if entry.move is not None and entry.seat is not None:
            self._note_move(entry, entry.seat, entry.move)
        event = entry.event
        if event.chance or event.reveals:
            self.undoable = ()
        if event.chance and self.last_chance != entry.commit:
            self.commands_with_chance += 1
            self.last_chance = entry.commit
        self._apply(event)
        if entry.to_move is not None:
            self._ask(entry.to_move)

    def _note_move(self, entry: Entry, seat: int, move: Move) -> None:
        self.last_move, self.last_move_at = entry.seq, entry.time
        earlier = self.undoable if self.undoable and self.undoable[-1].seat == seat else ()
        mine = Undoable(seat, entry.seq, entry.commit, self.rules.copy(self.state))
        self.undoable = (*earlier, mine)[-UNDO_DEPTH:] if entry.by == "player" else ()

        chair = self.chairs[seat]
        if move.restarts_clock or chair.overdue:
            chair.clock_started_at = entry.time
        if entry.by == "player":
            chair.timeouts_in_a_row, chair.last_own_move = 0, entry.seq
        if entry.by == "player" or move.ends_turn:
            chair.overdue = False
        self._ask_anew(chair)

    def _apply(self, event: Event) -> None:
        if type(event) in self.rules.event_types:
            self.rules.fold(self.state, event)
            return
        match event:
            case GameCreated() | TokenReplaced():
                pass
            case GameStarted():
                self.status, self.begun = "running", True
            case SeatFilled():
                self.chairs[event.seat].seat = event.player
            case SeatsAssigned():
                # A resignation is part of the game's history, and decides its ranks.
                taken = zip(event.seats, self.chairs, strict=True)
                self.chairs = [Chair(seat, resigned_at=old.resigned_at) for seat, old in taken]
                self.seeded = self.rated = False
                if any(seat.type == "open" for seat in event.seats):
                    self.status = "waiting"
            case MoveUndone():
                self.state = self.rules.copy(self.undoable[-1].before)
                self.undoable = self.undoable[:-1]
                self.last_move, self.last_move_at = self.version, self.time
                self._ask_anew(self.chairs[event.seat])
            case ClockExpired():
                chair = self.chairs[event.seat]
                chair.overdue = True
                chair.timeouts_in_a_row += 1
                self._ask_anew(chair)
            case ClockRestarted():
                self.chairs[event.seat].clock_started_at = self.time
            case SeatResigned():
                self.chairs[event.seat].resigned_at = self.version
                self._ask_anew(self.chairs[event.seat])
            case GameFinished():
                self.status, self.result, self.undoable = "finished", event.result, ()
            case GameAborted():
                self.status, self.undoable = "aborted", ()

    def _ask_anew(self, chair: Chair) -> None:
        if chair.decision is not None:
            chair.decision, chair.asked_at = self.commit, self.time

    def _ask(self, to_move: tuple[int, ...]) -> None:
        self.to_move = to_move
        for seat, chair in enumerate(self.chairs):
            if seat not in to_move:
                chair.decision, chair.overdue = None, False
            elif chair.decision is None:
                chair.decision = self.commit
                chair.asked_at = chair.clock_started_at = self.time


def fold_log(entries: list[Entry]) -> Table:
    """The table at the end of a log that is given from its first entry."""
    setup = entries[0].event
    if not isinstance(setup, GameCreated):
        raise TypeError("a log opens with game_created")
    return Table.blank(setup).after(entries)


@lru_cache(maxsize=256)
def _rules(kind: str, seats: int, options: bytes, first_seat: int) -> AnyRules:
    rules = KINDS[kind]
    return rules(seats, msgspec.json.decode(options, type=rules.options_type), first_seat)
