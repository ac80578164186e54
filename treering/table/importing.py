"""Taking in a whole export: every command is either verified, or shown to leave a sound game.

The table's own events must be exactly those that its commands give. The events of the rules need not be,
since an older release may have played by other rules: such a log is checked for soundness instead.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treering.games.chance import Chance
from treering.games.records import Event, plain, type_of
from treering.games.refusals import IllegalMove, NotYourTurn, Refusal, RulesChanged
from treering.table import ranking, soundness
from treering.table.events import GameFinished, GameStarted
from treering.table.export import Header
from treering.table.log import Entry
from treering.table.reading import USUAL_LIMITS, Export, Limits, Pause, read_export
from treering.table.table import Table
from treering.table.times import rfc3339
from treering.table.verifying import NotInThePool, RecordedChance, agree, run_again

CLOCK_SKEW_MS = 10 * 60 * 1000
"""How far ahead of ours the writer's clock may be. A game's clocks wait for its latest time."""


class Imported(NamedTuple):
    header: Header
    entries: list[Entry]
    table: Table
    verified: bool
    """Whether today's rules give every event of every move."""


def import_log(
    data: bytes, pause: Pause = lambda: None, now: int | None = None, limits: Limits = USUAL_LIMITS
) -> Imported:
    """Read and check a whole export, or raise `InvalidLog` or `LogTooLarge`."""
    return checked(read_export(data, pause, whole=True, limits=limits), pause, now)


def checked(log: Export, pause: Pause = lambda: None, now: int | None = None) -> Imported:
    """Fold a well-formed export that is whole, or raise `InvalidLog` at what could not have happened."""
    last = log.entries[-1]
    if now is not None and last.time > now + CLOCK_SKEW_MS:
        raise log.refusal(last, f"its time, {rfc3339(last.time)}, is in the future")
    table, verified = Table.blank(log.setup), True
    for command in commands_in(log.entries):
        same = _verifies(log, table, command)
        verified = verified and same
        # What the rules themselves lead to is sound, and needs no second look.
        try:
            table = table.after(command) if verified else _after_checking(log, table, command, pause)
        except RulesChanged as changed:
            raise log.refusal(command[-1], changed.detail) from None
        pause()
    if not verified and (fault := soundness.fault_ahead(table, pause)):
        raise log.refusal(last, f"the game could not be played on from here: {fault}")
    return Imported(log.header, log.entries, table, verified)


def commands_in(entries: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    """Split a whole log into its commands."""
    start = 0
    while start < len(entries):
        yield entries[start : entries[start].commit]
        start = entries[start].commit


def _verifies(log: Export, table: Table, command: Sequence[Entry]) -> bool:
    """Whether today's code gives this command's events. Raises `InvalidLog` if no release could have."""
    first = command[0]
    for entry in command:
        if entry.seat is not None and entry.seat >= len(table.seats):
            raise log.refusal(entry, f"there is no seat {entry.seat} in this game")
    try:
        expected = run_again(table, command, RecordedChance(command))
        if agree(command, expected):
            return True
    except (IllegalMove, NotYourTurn):
        expected = []
    except NotInThePool:
        expected = [] if first.move else run_again(table, command, Chance(0))
    except Refusal as refusal:
        raise log.refusal(
            first, f"{type_of(first.event)} could not have happened: {refusal.detail}"
        ) from None
    except Exception as error:
        raise log.refusal(first, f"the rules fail on this command ({soundness.cause_of(error)})") from None

    if first.move:
        finished = len(command) > 1 and isinstance(command[-1].event, GameFinished)
        _require_events_of_rules(log, table, command[:-1] if finished else command)
    elif not table.begun and any(isinstance(entry.event, GameStarted) for entry in expected):
        _require_same(log, command[:2], expected[:2], waiting_too=False)
        _require_events_of_rules(log, table, command[2:])
    else:
        _require_same(log, command, expected, waiting_too=True)
    return False


def _require_same(log: Export, command: Sequence[Entry], expected: list[Entry], waiting_too: bool) -> None:
    for recorded, due in zip(command, expected, strict=False):
        if recorded.event != due.event:
            raise log.refusal(recorded, f"it does not fit the game, which calls for {_described(due.event)}")
    if len(command) != len(expected):
        names = ", ".join(type_of(entry.event) for entry in expected)
        raise log.refusal(command[-1], f"the events of this command should be: {names}")
    if waiting_too:
        _require_to_move(log, command[-1], expected[-1].to_move or ())


def _require_events_of_rules(log: Export, table: Table, entries: Sequence[Entry]) -> None:
    for entry in entries:
        event = entry.event
        if type(event) not in table.rules.event_types:
            raise log.refusal(entry, f"{type_of(event)} could not have happened here")
        if event.secret and all(getattr(event, field) is None for field in event.secret):
            raise log.refusal(entry, f"the secrets of {type_of(event)} are blanked, as in a partial view")


def _after_checking(log: Export, before: Table, command: Sequence[Entry], pause: Pause) -> Table:
    table, last = before, command[-1]
    for entry in command:
        try:
            table = table.after([entry])
        except Exception as error:
            cause = soundness.cause_of(error)
            raise log.refusal(entry, f"{type_of(entry.event)} does not fit the game ({cause})") from None
        if fault := soundness.fault_in_showing(table, entry):
            raise log.refusal(entry, fault)
        pause()
    if (
        not any(type(entry.event) in table.rules.event_types for entry in command)
        and before.begun == table.begun
    ):
        return table
    if fault := soundness.fault_in_position(table.rules, table.state):
        raise log.refusal(last, fault)
    _require_to_move(log, last, table.rules.to_move(table.state))
    ending = ranking.ending(before, table.state)
    if ending != [last.event] if ending else table.ended:
        due = _described(ending[0]) if ending else "the game to go on"
        raise log.refusal(last, f"the result does not fit the position, which calls for {due}")
    return table


def _require_to_move(log: Export, last: Entry, waiting_for: tuple[int, ...]) -> None:
    if last.to_move != waiting_for:
        raise log.refusal(last, f"`to_move` does not fit the position, which calls for {list(waiting_for)}")


def _described(event: Event) -> str:
    fields = plain(event)
    name = fields.pop("type")
    return f"{name} {fields}"[:200] if fields else str(name)
