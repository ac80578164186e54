"""The clocks of a rematch, which wait for the people who did not ask for it."""

from treering.table.commands import Commit, table_commit
from treering.table.events import ClockHeld, ClockReleased
from treering.table.preconditions import require_not_ended
from treering.table.refusals import Forbidden
from treering.table.table import Table


def can_hold(table: Table, seat: int) -> bool:
    """Whether this is a person with a clock or a time bank, in a game that has had no move."""
    seat_state = table.seats[seat]
    timed_person = seat_state.occupant.type == "human" and bool(
        table.move_seconds(seat) or table.time_bank(seat)
    )
    return timed_person and not (table.last_move or seat_state.clock_held or seat_state.level)


def hold_clock(table: Table, seat: int, now: int) -> Commit:
    require_not_ended(table)
    if not can_hold(table, seat):
        raise Forbidden(f"seat {seat} has no clock that could be held")
    return table_commit(table, [ClockHeld(seat)], table.to_move, now)


def release_clock(table: Table, seat: int, now: int) -> Commit:
    require_not_ended(table)
    if not table.seats[seat].clock_held:
        raise Forbidden(f"the clock of seat {seat} is not held")
    return table_commit(table, [ClockReleased(seat)], table.to_move, now)
