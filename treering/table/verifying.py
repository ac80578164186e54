"""Running a recorded command again, with its recorded chance, to see whether it gives the same events."""

from collections import deque
from collections.abc import Sequence

from treering.games.chance import Chance
from treering.games.refusals import Refusal
from treering.table import commands
from treering.table.events import (
    ClockExpired,
    ClockHeld,
    ClockReleased,
    ClockRestarted,
    GameAborted,
    GameCreated,
    GamePaused,
    GameResumed,
    MoveUndone,
    SeatFilled,
    SeatResigned,
    SeatsAssigned,
    SeatVacated,
    TimeRefunded,
    TokenReplaced,
)
from treering.table.held_clocks import hold_clock, release_clock
from treering.table.log import Entry
from treering.table.refusals import InvalidLog
from treering.table.seats import Seat
from treering.table.table import Table


class NotInThePool(Refusal):
    """The log records a card or a roll that chance could not have given."""

    code = "invalid_log"


class RecordedChance(Chance):
    """Gives back the values in the `chance` fields of a command's events, in their order."""

    def __init__(self, command: Sequence[Entry]) -> None:
        self._values = deque(getattr(entry.event, field) for entry in command for field in entry.event.chance)

    def index(self, pool: Sequence[object]) -> int:
        while self._values:
            value = self._values.popleft()
            # A range finds a number at once, but would be searched from end to end for anything else.
            if (isinstance(value, int) or not isinstance(pool, range)) and value in pool:
                return pool.index(value)
            if isinstance(value, tuple):
                self._values.extendleft(reversed(value))
            elif value is not None:
                break
        raise NotInThePool("chance could not have given that")


def run_again(table: Table, command: Sequence[Entry], chance: Chance) -> list[Entry]:
    """Return the entries that a recorded command gives today. It may raise any `Refusal`."""
    return _run(table, command[0], chance).entries


def _run(table: Table, first: Entry, chance: Chance) -> commands.Commit:
    now, event = first.time, first.event
    if first.move is not None and first.seat is not None and first.by is not None:
        _require_mover(table, first.seat, first.by)
        return commands.play(table, first.seat, first.move, chance, now, by=first.by)
    match event:
        case GameCreated():
            _require_players(event.seats)
            return commands.create(event, chance, now)
        case SeatFilled():
            _require_players([event.player])
            if event.player.type == "open":
                raise InvalidLog("a seat cannot be filled with an open seat")
            return commands.fill_seat(table, event.seat, event.player, chance, now)
        case SeatVacated():
            return commands.vacate_seat(table, event.seat, event.reason, now)
        case SeatsAssigned():
            _require_players(event.seats)
            return commands.assign_seats(table, event.seats, chance, now)
        case TokenReplaced():
            return commands.replace_token(table, event.seat, now, admin=True)
        case GamePaused():
            return commands.pause(table, now)
        case GameResumed():
            return commands.resume(table, now)
        case TimeRefunded():
            return commands.refund_time(table, event.seat, event.ms, event.reason, now)
        case MoveUndone():
            return commands.undo(table, event.seat, now)
        case SeatResigned():
            return commands.resign(table, event.seat, now)
        case ClockExpired():
            return commands.expire_clock(table, event.seat, now)
        case ClockRestarted():
            return commands.restart_clock(table, event.seat, event.reason, now)
        case ClockHeld():
            return hold_clock(table, event.seat, now)
        case ClockReleased():
            return release_clock(table, event.seat, now)
        case GameAborted():
            return commands.abort(table, event.reason, now, admin=True)
    raise InvalidLog("no command starts with it, and it has no `move`")


def agree(recorded: Sequence[Entry], expected: Sequence[Entry]) -> bool:
    """Whether two commands are the same but for their times."""
    return len(recorded) == len(expected) and all(
        (one.event, one.move, one.to_move) == (other.event, other.move, other.to_move)
        for one, other in zip(recorded, expected, strict=True)
    )


def _require_mover(table: Table, seat: int, by: str) -> None:
    seat_state = table.seats[seat]
    if table.status != "running":
        raise InvalidLog("the game has not started")
    if seat_state.resigned != (by == "takeover"):
        raise InvalidLog("a move is by `takeover` once its seat has resigned, and only then")
    if by == "timeout" and not seat_state.stand_in_allowed:
        raise InvalidLog(f"the move is by `timeout`, but the clock of seat {seat} has not run out")


def _require_players(seats: Sequence[Seat]) -> None:
    for seat in seats:
        if (seat.type == "ai") != (seat.level is not None):
            raise InvalidLog("an `ai` seat has a `level`, and no other seat has")
        if seat.bot is not None and seat.type != "bot":
            raise InvalidLog("only a `bot` seat has a `bot`")
        if seat.player and seat.type not in ("human", "open"):
            raise InvalidLog("only a `human` or an `open` seat has a `player`")
