"""What can be asked of a table. Each command checks, then returns the entries to append."""

import hashlib
from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from treering.games.chance import Chance
from treering.games.records import Event, Move
from treering.games.refusals import Fault, InvalidRequest, NotYourTurn
from treering.games.result import Result, ranked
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
from treering.table.log import By, Entry
from treering.table.refusals import (
    Forbidden,
    GameNotRunning,
    SeatTaken,
    StaleDecision,
    UndoNotAllowed,
    VersionConflict,
)
from treering.table.seats import Seat
from treering.table.table import Table

TIMEOUTS_TO_RESIGN = 3


def seed_bytes(seed: int) -> bytes:
    """A seed that somebody chose, in the form of one that is drawn at random."""
    return hashlib.sha256(b"%d" % seed).digest()[:16]


def next_chance(table: Table, seed: bytes) -> Chance:
    """The luck of the next command. Moves that use none do not shift it, so undo cannot fish for a card."""
    return chance_after(table.commands_with_chance, seed)


def chance_after(commands_with_chance: int, seed: bytes) -> Chance:
    return Chance(hashlib.sha256(b"%d:%b" % (commands_with_chance, seed)).digest())


def create(setup: GameCreated, chance: Chance, now: int) -> list[Entry]:
    return _seated(Table.blank(setup), setup, setup.seats, chance, now)


def fill_seat(table: Table, seat: int, player: Seat, chance: Chance, now: int) -> list[Entry]:
    require_not_ended(table)
    seats = [chair.seat for chair in table.chairs]
    if seats[seat].type != "open":
        raise SeatTaken(f"seat {seat} is already taken")
    seats[seat] = player
    return _seated(table, SeatFilled(seat, player), seats, chance, now)


def assign_seats(table: Table, seats: tuple[Seat, ...], chance: Chance, now: int) -> list[Entry]:
    """Give a fork or an import its own seats."""
    require_not_ended(table)
    require_seat_count(table, len(seats))
    return _seated(table, SeatsAssigned(seats), seats, chance, now)


def replace_token(table: Table, seat: int, now: int) -> list[Entry]:
    require_not_ended(table)
    if not table.chairs[seat].seat.host_issued:
        raise Forbidden(f"seat {seat} has no token that was handed to the host")
    return _entries(table, [TokenReplaced(seat)], table.to_move, now)


def play(
    table: Table,
    seat: int,
    move: Move,
    chance: Chance,
    now: int,
    *,
    by: By = "player",
    decision: str | None = None,
    expected_version: int | None = None,
) -> list[Entry]:
    require_running(table)
    require_version(table, expected_version)
    chair = table.chairs[seat]
    if decision is not None and (chair.decision is None or decision != str(chair.decision)):
        raise StaleDecision("that decision has passed; read the game again and use its `you.decision`")
    if chair.resigned and by == "player":
        raise NotYourTurn("you have resigned, and a built-in AI plays your seat")
    rules = table.rules
    rules.check(table.state, seat, move)

    state = rules.copy(table.state)
    events: list[Event] = rules.play(state, seat, move, chance)
    entries = _entries(table, events + ending(table, state), rules.to_move(state), now)
    entries[0] = replace(entries[0], move=move, by=by)
    return entries


def undo(table: Table, seat: int, now: int, expected_version: int | None = None) -> list[Entry]:
    require_running(table)
    require_version(table, expected_version)
    if any(table.move_seconds(other) for other in range(len(table.chairs))):
        raise UndoNotAllowed("moves cannot be taken back in a game with clocks")
    if table.chairs[seat].resigned:
        raise UndoNotAllowed("you have resigned")
    if not table.undoable:
        raise UndoNotAllowed(
            "there is no move to take back: one that drew, rolled or revealed something stands, "
            "as do all before it and all before another seat's move"
        )
    last = table.undoable[-1]
    if last.seat != seat:
        raise UndoNotAllowed(f"the last move was made by seat {last.seat}; you can only take back your own")
    undone = MoveUndone(seat, tuple(range(last.first, last.last + 1)))
    return _entries(table, [undone], table.rules.to_move(last.before), now)


def resign(table: Table, seat: int, now: int) -> list[Entry]:
    require_running(table)
    if table.chairs[seat].resigned:
        raise Forbidden("you have already resigned")
    return _resignation(table, [], SeatResigned(seat, "resignation"), now)


def expire_clock(table: Table, seat: int, now: int) -> list[Entry]:
    _require_player_awaited(table, seat)
    expired = ClockExpired(seat)
    last_straw = table.chairs[seat].timeouts_in_a_row + 1 >= TIMEOUTS_TO_RESIGN
    if table.setup.on_timeout == "resign" or last_straw:
        return _resignation(table, [expired], SeatResigned(seat, "timeout"), now)
    return _entries(table, [expired], table.to_move, now)


def restart_clock(table: Table, seat: int, reason: Literal["outage", "overtaken"], now: int) -> list[Entry]:
    _require_player_awaited(table, seat)
    return _entries(table, [ClockRestarted(seat, reason)], table.to_move, now)


def abort(table: Table, reason: Literal["host", "too_many_events", "abandoned"], now: int) -> list[Entry]:
    require_not_ended(table)
    if table.rated and reason == "host":
        raise Forbidden("a rated game cannot be aborted")
    return _entries(table, [GameAborted(reason)], (), now)


def require_not_ended(table: Table) -> None:
    if table.ended:
        raise GameNotRunning(f"the game has ended: it is {table.status}")


def require_running(table: Table) -> None:
    require_not_ended(table)
    if table.status == "waiting":
        raise GameNotRunning("the game starts once every open seat is filled")


def require_version(table: Table, expected: int | None) -> None:
    if expected is not None and expected != table.version:
        raise VersionConflict(f"the game is at version {table.version}, not {expected}; read it again")


def require_seat_count(table: Table, count: int) -> None:
    if count != len(table.chairs):
        raise InvalidRequest(Fault("/seats", f"this game has {len(table.chairs)} seats, not {count}"))


def _require_player_awaited(table: Table, seat: int) -> None:
    require_running(table)
    if seat not in table.to_move or table.chairs[seat].level is not None:
        raise StaleDecision(f"no clock is running for seat {seat}")


def _seated(table: Table, seating: Event, seats: Sequence[Seat], chance: Chance, now: int) -> list[Entry]:
    """The event that changed the seats and, if it left none open, the start of play."""
    if any(seat.type == "open" for seat in seats):
        return _entries(table, [seating], (), now)
    if table.status == "running":
        return _entries(table, [seating], table.to_move, now)
    state = table.rules.copy(table.state)
    opening = [] if table.begun else table.rules.start(state, chance)
    return _entries(table, [seating, GameStarted(), *opening], table.rules.to_move(state), now)


def _resignation(table: Table, before: list[Event], resigned: SeatResigned, now: int) -> list[Entry]:
    quitters = [*_quitters(table), resigned.seat]
    if table.rules.cooperative or len(table.chairs) - len(quitters) > 1:
        return _entries(table, [*before, resigned], table.to_move, now)
    result = _with_quitters_last(ranked(table.rules.scores(table.state), resigned.reason), quitters)
    return _entries(table, [*before, resigned, GameFinished(result)], (), now)


def ending(table: Table, state: Any) -> list[Event]:
    """The event that closes the log if a move at `table` has led to `state`, and that is the end."""
    result = table.rules.result(state)
    if result is None:
        return []
    if quitters := _quitters(table):
        reranked = _with_quitters_last(result, quitters)
        result = replace(reranked, winners=result.winners) if table.rules.cooperative else reranked
    return [GameFinished(result)]


def _quitters(table: Table) -> list[int]:
    """The seats that resigned, earliest first."""
    when = {seat: chair.resigned_at for seat, chair in enumerate(table.chairs) if chair.resigned_at}
    return sorted(when, key=when.__getitem__)


def _with_quitters_last(result: Result, quitters: list[int]) -> Result:
    merits = [
        (False, quitters.index(seat)) if seat in quitters else (True, -rank)
        for seat, rank in enumerate(result.ranks)
    ]
    return ranked(result.scores, result.reason, merits)


def _entries(table: Table, events: list[Event], to_move: tuple[int, ...], now: int) -> list[Entry]:
    commit = table.version + len(events)
    time = max(now, table.time)  # Servers' clocks differ, and a log's times never run backwards.
    return [
        Entry(seq, commit, time, event, to_move=to_move if seq == commit else None)
        for seq, event in enumerate(events, table.version + 1)
    ]
