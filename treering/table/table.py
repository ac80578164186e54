"""A game at one version: the state of its rules, plus its seats, status, clocks and undo history."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from treering.games.protocol import AnyRules
from treering.games.records import Event, Move
from treering.games.refusals import RulesChanged
from treering.games.result import Result
from treering.table.events import (
    ClockExpired,
    ClockHeld,
    ClockReleased,
    ClockRestarted,
    GameAborted,
    GameCreated,
    GameFinished,
    GamePaused,
    GameResumed,
    GameStarted,
    MoveUndone,
    SeatFilled,
    SeatResigned,
    SeatsAssigned,
    SeatVacated,
    TimeRefunded,
    TokenReplaced,
)
from treering.table.log import Entry
from treering.table.seats import BOT_MOVE_SECONDS, Seat, SeatState, TimeBank
from treering.table.setup import rules_named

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
    paused_at: int | None = None

    @classmethod
    def blank(cls, setup: GameCreated, rules: AnyRules | None = None) -> "Table":
        """The table at version 0, ready for a log that opens with `setup`."""
        if rules is None:
            options = msgspec.json.encode(setup.options)
            rules = _rules(rules_named(setup.kind), len(setup.seats), options, setup.first_seat)
        seats = [SeatState(seat, bank_ms=_full(_bank_of(seat, setup))) for seat in setup.seats]
        return cls(setup, rules, rules.initial(), seats, setup.seeded, setup.rated)

    @property
    def between_commands(self) -> bool:
        """False inside a command, where nobody is to move."""
        return self.version == self.commit

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "aborted")

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def counts_for_ratings(self) -> bool:
        """Whether it is a rated game that has finished, and in which every seat made a move of its own."""
        return self.rated and self.result is not None and all(one.last_own_move for one in self.seats)

    def seats_held_by(self, holder: str) -> tuple[int, ...]:
        """The seats that a bot or a player sits in."""
        return tuple(seat for seat, one in enumerate(self.seats) if one.occupant.holder == holder)

    def challenges_to(self, player: str) -> tuple[int, ...]:
        """The open seats that only this player may take."""
        return tuple(seat for seat, one in enumerate(self.seats) if one.occupant.challenged == player)

    def legal_moves(self, seat: int) -> list[Move]:
        if self.status != "running" or self.paused or not self.between_commands:
            return []
        return self.rules.moves_open_to(self.state, seat)

    def move_seconds(self, seat: int) -> float | None:
        """The time that a seat has for a decision. Built-in AIs have no clock."""
        player = self.seats[seat].occupant
        if player.type == "ai":
            return None
        default = BOT_MOVE_SECONDS if player.type == "bot" and not self.time_bank(seat) else None
        of_the_game = None if _keeps_default_clock(player, self.setup) else self.setup.move_seconds
        return player.move_seconds or of_the_game or default

    def time_bank(self, seat: int) -> TimeBank | None:
        return _bank_of(self.seats[seat].occupant, self.setup)

    def clock_runs(self, seat: int) -> bool:
        """Whether time counts against a seat now, if it has a clock or a bank."""
        seat_state = self.seats[seat]
        return seat in self.to_move and not (self.paused or seat_state.level or seat_state.clock_held)

    def deadline(self, seat: int) -> int | None:
        """When the seat runs out of time for this decision or for the game, whichever comes first."""
        if not self.clock_runs(seat):
            return None
        empty_at, seconds = self.bank_deadline(seat), self.move_seconds(seat)
        if seconds is None:
            return empty_at
        due = self.seats[seat].clock_started_at + round(seconds * 1000)
        return due if empty_at is None else min(due, empty_at)

    def bank_deadline(self, seat: int) -> int | None:
        """When the seat's bank will be empty, if it is running."""
        bank_ms = self.seats[seat].bank_ms
        return self.time + bank_ms if bank_ms is not None and self.clock_runs(seat) else None

    def after(self, entries: Iterable[Entry]) -> "Table":
        """Return the table after these next entries of its log."""
        table = self._with_state(self.rules.copy(self.state))
        for entry in entries:
            table._fold(entry, self.rules.copy(table.state) if entry.move else None)
            if type(entry.event) in self.rules.event_types:
                self.rules.fold(table.state, entry.event)
            if entry.checksum and self.rules.checksums and entry.checksum != self.rules.checksum(table.state):
                raise RulesChanged.of(self.setup.kind, f"they give another position at event {entry.seq}")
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
        # Nobody played a copy between its original's last event and the moment when it got its seats.
        if not isinstance(entry.event, SeatsAssigned):
            self._run_banks(entry.time - self.time)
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
                self._end_turn(seat_state)
        if type(event) not in self.rules.event_types:
            self._apply(event)
        if entry.to_move is not None:
            self._ask(entry.to_move)

    def _run_banks(self, ms: int) -> None:
        for seat in self.to_move:
            if self.seats[seat].bank_ms is not None and self.clock_runs(seat):
                self.seats[seat].deposit(-ms)

    def _end_turn(self, seat_state: SeatState) -> None:
        if seat_state.increment_due and (bank := _bank_of(seat_state.occupant, self.setup)):
            seat_state.deposit(0 if self.ended else round(bank.increment * 1000))
        seat_state.increment_due = False

    def _note_move(self, entry: Entry, seat: int, move: Move, state_before: Any) -> None:
        self.last_move, self.last_move_at = entry.seq, entry.time
        earlier = self.undoable if self.undoable and self.undoable[-1].seat == seat else ()
        mine = Undoable(seat, entry.seq, entry.commit, state_before)
        self.undoable = (*earlier, mine)[-UNDO_DEPTH:] if entry.by == "player" else ()

        seat_state = self.seats[seat]
        if move.restarts_clock or seat_state.overdue or seat_state.clock_held or entry.by == "timeout":
            seat_state.clock_started_at = entry.time
        if entry.by == "player":
            seat_state.timeouts_in_a_row, seat_state.last_own_move = 0, entry.seq
            seat_state.clock_held = False
        if entry.by == "player" or move.ends_turn:
            seat_state.overdue = seat_state.stand_in_allowed = False
        elif entry.by == "timeout":
            seat_state.overdue = True
        if move.ends_turn:
            self._end_turn(seat_state)
        self._renew_decision(seat_state)

    def _apply(self, event: Event) -> None:
        match event:
            case GameCreated() | TokenReplaced():
                pass
            case GameStarted():
                self.status, self.begun = "running", True
            case SeatFilled():
                old = self.seats[event.seat]
                self.seats[event.seat] = self._reseated(old, event.player)
                self.seats[event.seat].accepted_challenge = old.occupant.challenged is not None
            case SeatVacated():
                old = self.seats[event.seat]
                self.seats[event.seat] = self._reseated(old, Seat("open").with_clocks_of(old.occupant))
            case SeatsAssigned():
                self.seats = [self._reseated(*pair) for pair in zip(self.seats, event.seats, strict=True)]
                self.seeded = self.rated = False
                if any(seat.type == "open" for seat in event.seats):
                    self.status = "waiting"
            case GamePaused():
                self.paused_at = self.time
            case GameResumed():
                self._resume()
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
            case TimeRefunded():
                self.seats[event.seat].deposit(event.ms)
            case ClockHeld():
                self.seats[event.seat].clock_held = True
            case ClockReleased():
                seat_state = self.seats[event.seat]
                seat_state.clock_held, seat_state.clock_released_at = False, self.version
                seat_state.clock_started_at = self.time
            case SeatResigned():
                self.seats[event.seat].clock_held = False
                self.seats[event.seat].resigned_at = self.version
                self._renew_decision(self.seats[event.seat])
            case GameFinished():
                self.status, self.result, self.undoable, self.paused_at = "finished", event.result, (), None
            case GameAborted():
                self.status, self.undoable, self.paused_at = "aborted", (), None

    def _reseated(self, old: SeatState, occupant: Seat) -> SeatState:
        """A resignation stays with the seat, since it decides the ranks. So does what is left of its bank."""
        bank = _bank_of(occupant, self.setup)
        bank_ms = old.bank_ms if bank == _bank_of(old.occupant, self.setup) else _full(bank)
        return SeatState(occupant, resigned_at=old.resigned_at, bank_ms=bank_ms)

    def _resume(self) -> None:
        """A person's clock goes on from where it stopped. A bot's starts afresh, as its answer was lost."""
        for seat_state in self.seats:
            used = max((self.paused_at or 0) - seat_state.clock_started_at, 0)
            seat_state.clock_started_at = self.time - (0 if seat_state.occupant.type == "bot" else used)
            self._renew_decision(seat_state)
        self.paused_at = None
        self.last_move, self.last_move_at = self.version, self.time

    def _renew_decision(self, seat_state: SeatState) -> None:
        if seat_state.decision is not None:
            seat_state.decision, seat_state.asked_at = self.commit, self.time

    def _ask(self, to_move: tuple[int, ...]) -> None:
        self.to_move = to_move
        for seat, seat_state in enumerate(self.seats):
            if seat not in to_move:
                seat_state.decision = None
                seat_state.overdue = seat_state.stand_in_allowed = False
                self._end_turn(seat_state)
                continue
            seat_state.increment_due = True
            if seat_state.decision is None:
                seat_state.decision = self.commit
                seat_state.asked_at = seat_state.clock_started_at = self.time


def fold_log(entries: list[Entry]) -> Table:
    """Return the table at the end of a whole log."""
    setup = entries[0].event
    if not isinstance(setup, GameCreated):
        raise TypeError("a log opens with game_created")
    return Table.blank(setup).after(entries)


def _keeps_default_clock(occupant: Seat, setup: GameCreated) -> bool:
    """A rated game's clock is its players'. A bot plays with the clock under which it earned its rating."""
    return setup.rated and occupant.type == "bot" and any(seat.player for seat in setup.seats)


def _bank_of(occupant: Seat, setup: GameCreated) -> TimeBank | None:
    if occupant.type == "ai":
        return None
    return occupant.time_bank or (None if _keeps_default_clock(occupant, setup) else setup.time_bank) or None


def _full(bank: TimeBank | None) -> int | None:
    return round(bank.seconds * 1000) if bank else None


@lru_cache(maxsize=256)
def _rules(rules: type[AnyRules], seats: int, options: bytes, first_seat: int) -> AnyRules:
    return rules(seats, msgspec.json.decode(options, type=rules.options_type), first_seat)
