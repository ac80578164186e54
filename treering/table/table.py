"""A game at one version: the state of its rules, plus its seats, status, clocks and undo history."""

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
from treering.table.seats import BOT_MOVE_SECONDS, SeatState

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
    seats: list[SeatState]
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
        seats = [SeatState(seat) for seat in setup.seats]
        return cls(setup, rules, rules.initial(), seats, setup.seeded, setup.rated)

    @property
    def between_commands(self) -> bool:
        """False inside a command, where nobody is to move."""
        return self.version == self.commit

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "aborted")

    def legal_moves(self, seat: int) -> list[Move]:
        if self.status != "running" or not self.between_commands:
            return []
        return self.rules.legal_moves(self.state, seat)

    def move_seconds(self, seat: int) -> float | None:
        """The time that a seat has for a decision. Built-in AIs have no clock."""
        player = self.seats[seat].occupant
        if player.type == "ai":
            return None
        default = BOT_MOVE_SECONDS if player.type == "bot" else None
        return player.move_seconds or self.setup.move_seconds or default

    def deadline(self, seat: int) -> int | None:
        seat_state, seconds = self.seats[seat], self.move_seconds(seat) if seat in self.to_move else None
        if seconds is None or seat_state.level is not None:
            return None
        return seat_state.clock_started_at + round(seconds * 1000)

    def after(self, entries: Iterable[Entry]) -> "Table":
        """Return the table after these next entries of its log."""
        table = self._with_state(self.rules.copy(self.state))
        for entry in entries:
            table._fold(entry, self.rules.copy(table.state) if entry.move else None)
            if type(entry.event) in self.rules.event_types:
                self.rules.fold(table.state, entry.event)
        return table

    def after_command(self, entries: Iterable[Entry], state: Any) -> "Table":
        """Return the table after one command, whose events the rules have already folded into `state`."""
        table = self._with_state(state)
        for entry in entries:
            table._fold(entry, self.state)
        return table

    def _with_state(self, state: Any) -> "Table":
        return replace(self, state=state, seats=list(map(replace, self.seats)))

    def _fold(self, entry: Entry, state_before: Any) -> None:
        """Apply an entry to all but the state of the rules. A move keeps `state_before` for undo."""
        self.version, self.commit, self.time, self.to_move = entry.seq, entry.commit, entry.time, ()
        if entry.move is not None and entry.seat is not None:
            self._note_move(entry, entry.seat, entry.move, state_before)
        event = entry.event
        if event.chance or event.reveals:
            self.undoable = ()
        if event.chance and self.last_chance != entry.commit:
            self.commands_with_chance += 1
            self.last_chance = entry.commit
        if event.ends_turn:
            for seat_state in self.seats:
                seat_state.overdue = False
        if type(event) not in self.rules.event_types:
            self._apply(event)
        if entry.to_move is not None:
            self._ask(entry.to_move)

    def _note_move(self, entry: Entry, seat: int, move: Move, state_before: Any) -> None:
        self.last_move, self.last_move_at = entry.seq, entry.time
        earlier = self.undoable if self.undoable and self.undoable[-1].seat == seat else ()
        mine = Undoable(seat, entry.seq, entry.commit, state_before)
        self.undoable = (*earlier, mine)[-UNDO_DEPTH:] if entry.by == "player" else ()

        seat_state = self.seats[seat]
        if move.restarts_clock or seat_state.overdue or entry.by == "timeout":
            seat_state.clock_started_at = entry.time
        if entry.by == "player":
            seat_state.timeouts_in_a_row, seat_state.last_own_move = 0, entry.seq
        if entry.by == "player" or move.ends_turn:
            seat_state.overdue = seat_state.stand_in_allowed = False
        elif entry.by == "timeout":
            seat_state.overdue = True
        self._renew_decision(seat_state)

    def _apply(self, event: Event) -> None:
        match event:
            case GameCreated() | TokenReplaced():
                pass
            case GameStarted():
                self.status, self.begun = "running", True
            case SeatFilled():
                self.seats[event.seat].occupant = event.player
            case SeatsAssigned():
                # A resignation is part of the game's history, and decides its ranks.
                taken = zip(event.seats, self.seats, strict=True)
                self.seats = [SeatState(seat, resigned_at=old.resigned_at) for seat, old in taken]
                self.seeded = self.rated = False
                if any(seat.type == "open" for seat in event.seats):
                    self.status = "waiting"
            case MoveUndone():
                self.state = self.rules.copy(self.undoable[-1].before)
                self.undoable = self.undoable[:-1]
                self.last_move, self.last_move_at = self.version, self.time
                self._renew_decision(self.seats[event.seat])
            case ClockExpired():
                seat_state = self.seats[event.seat]
                seat_state.overdue = seat_state.stand_in_allowed = True
                seat_state.timeouts_in_a_row += 1
                self._renew_decision(seat_state)
            case ClockRestarted():
                self.seats[event.seat].clock_started_at = self.time
            case SeatResigned():
                self.seats[event.seat].resigned_at = self.version
                self._renew_decision(self.seats[event.seat])
            case GameFinished():
                self.status, self.result, self.undoable = "finished", event.result, ()
            case GameAborted():
                self.status, self.undoable = "aborted", ()

    def _renew_decision(self, seat_state: SeatState) -> None:
        if seat_state.decision is not None:
            seat_state.decision, seat_state.asked_at = self.commit, self.time

    def _ask(self, to_move: tuple[int, ...]) -> None:
        self.to_move = to_move
        for seat, seat_state in enumerate(self.seats):
            if seat not in to_move:
                seat_state.decision = None
                seat_state.overdue = seat_state.stand_in_allowed = False
            elif seat_state.decision is None:
                seat_state.decision = self.commit
                seat_state.asked_at = seat_state.clock_started_at = self.time


def fold_log(entries: list[Entry]) -> Table:
    """Return the table at the end of a whole log."""
    setup = entries[0].event
    if not isinstance(setup, GameCreated):
        raise TypeError("a log opens with game_created")
    return Table.blank(setup).after(entries)


@lru_cache(maxsize=256)
def _rules(kind: str, seats: int, options: bytes, first_seat: int) -> AnyRules:
    rules = KINDS[kind]
    return rules(seats, msgspec.json.decode(options, type=rules.options_type), first_seat)
