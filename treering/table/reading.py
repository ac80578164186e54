"""Parsing an export and checking its structure: a header, then whole commands in order."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import msgspec

from treering.games.protocol import AnyRules
from treering.games.records import parse
from treering.games.refusals import InvalidRequest
from treering.table.bulk_line import export_objects
from treering.table.events import GameAborted, GameCreated, GameFinished
from treering.table.export import Header
from treering.table.log import FORMAT, Entry, Json, from_json
from treering.table.refusals import InvalidLog, LogTooLarge
from treering.table.setup import rules_named, settled_options
from treering.table.times import rfc3339

MAX_BYTES = 64 << 20
MAX_EVENTS = 250_000
_YEAR_9000 = 221_845_392_000_000

Pause = Callable[[], object]
"""Called between small pieces of work, so that a server can attend to other requests."""


class Limits(NamedTuple):
    bytes: int = MAX_BYTES
    events: int = MAX_EVENTS


USUAL_LIMITS = Limits()


class Export(NamedTuple):
    """An export that is well formed. Whether its events could have happened is not yet known."""

    header: Header
    setup: GameCreated
    entries: list[Entry]
    lines: list[int]
    """The line of the file on which each entry starts."""

    def refusal(self, entry: Entry, cause: str) -> InvalidLog:
        return InvalidLog.at(self.lines[entry.seq - 1], cause)


def read_export(
    data: bytes, pause: Pause = lambda: None, *, whole: bool = False, limits: Limits = USUAL_LIMITS
) -> Export:
    """Read a file, or raise `InvalidLog` or `LogTooLarge`. With `whole`, a partial view is refused."""
    if len(data) > limits.bytes:
        raise LogTooLarge(f"an export may be {limits.bytes / (1 << 20):g} MiB at most")
    objects = export_objects(data, pause)
    line, header, rules = _header(objects, whole, limits.events)
    entries: list[Entry] = []
    lines: list[int] = []
    for line, shown in objects:
        try:
            entry = from_json(shown, rules, header.format)
            msgspec.json.encode(shown)
        except InvalidRequest as refusal:
            again = "format" in shown and "seq" not in shown
            raise InvalidLog.at(line, "a second export starts here" if again else refusal.detail) from None
        except (UnicodeError, RecursionError):
            raise InvalidLog.at(line, "it holds a broken character or is nested too deeply") from None
        previous = entries[-1] if entries else None
        if fault := _fault_in_order(entry, previous, header) or _fault_in_command(entry, previous):
            raise InvalidLog.at(line, fault)
        entries.append(entry)
        lines.append(line)
        pause()
    if len(entries) < header.events:
        raise InvalidLog.at(
            line, f"the log is cut short: it has {len(entries)} of its {header.events} events"
        )
    if entries[-1].commit != entries[-1].seq:
        raise InvalidLog.at(
            line, f"the log is cut short: its last command runs to event {entries[-1].commit}"
        )
    return Export(header, _setup(entries[0], lines[0], rules), entries, lines)


def _header(
    objects: Iterator[tuple[int, Json]], whole: bool, most_events: int
) -> tuple[int, Header, type[AnyRules]]:
    line, shown = next(objects, (1, None))
    if shown is None:
        raise InvalidLog.at(line, "the file is empty")
    if "format" not in shown:
        raise InvalidLog.at(
            line, "this is not the header of an export, which has `format`, `kind` and `events`"
        )
    if shown.get("record") == "backup":
        raise InvalidLog.at(line, "this is a backup, not the export of one game; `treering restore` loads it")
    # A later format may change the rest of the header too, so this comes before its shape.
    if isinstance(shown["format"], int) and shown["format"] > FORMAT:
        raise InvalidLog.at(
            line,
            f"format {shown['format']} is newer than this Treering, which reads up to {FORMAT}; upgrade it",
        )
    try:
        header: Header = parse(shown, Header)
        rules = rules_named(header.kind)
    except InvalidRequest as refusal:
        raise InvalidLog.at(line, refusal.detail) from None
    if header.events > most_events:
        raise LogTooLarge(f"line {line}: the log has {header.events:,} events; the limit is {most_events:,}")
    if whole and header.view != "whole":
        raise InvalidLog.at(
            line,
            f"this is a partial view, as a {header.view} saw the game; export it again once it has ended",
        )
    return line, header, rules


def _fault_in_order(entry: Entry, previous: Entry | None, header: Header) -> str | None:
    expected = previous.seq + 1 if previous else 1
    if entry.seq != expected:
        return f"expected event {expected} but found {entry.seq}: lines are missing, repeated or reordered"
    if previous and isinstance(previous.event, GameFinished | GameAborted):
        return "an event comes after the end of the game"
    if entry.seq > header.events:
        return f"the header counts {header.events} events, but there are more"
    if previous and isinstance(entry.event, GameCreated):
        return "game_created can only be the first event"
    if not 0 <= entry.time < _YEAR_9000:
        return "`time` is before 1970 or after 8999"
    if previous and entry.time < previous.time:
        return f"time runs backwards, from {rfc3339(previous.time)} to {rfc3339(entry.time)}"
    return None


def _fault_in_command(entry: Entry, previous: Entry | None) -> str | None:
    """What is wrong with the fields that tie the events of one command together."""
    inside = previous is not None and previous.commit != previous.seq
    if entry.commit < entry.seq or (previous and inside and entry.commit != previous.commit):
        return "`commit` must be the `seq` of the last event of the command"
    if (entry.to_move is not None) != (entry.seq == entry.commit):
        return "`to_move` belongs on the last event of each command, and on no other"
    if (entry.move is None) != (entry.by is None):
        return "`move` and `by` go together"
    if entry.move is not None and (inside or entry.seat is None):
        return "`move` belongs on the first event of a command, with the mover as `seat`"
    return None


def _setup(first: Entry, line: int, rules: type[AnyRules]) -> GameCreated:
    setup = first.event
    if not isinstance(setup, GameCreated):
        raise InvalidLog.at(line, "a log opens with game_created")
    if setup.kind != rules.kind:
        raise InvalidLog.at(line, f"the header says {rules.kind}, but the game is {setup.kind[:50]!r}")
    try:
        settled = settled_options(rules, len(setup.seats), setup.options)
    except InvalidRequest as refusal:
        raise InvalidLog.at(line, refusal.under("/data").detail) from None
    if settled != parse(setup.options, rules.options_type):
        raise InvalidLog.at(line, "/data/options: those that depend on the seats are not filled in")
    if setup.first_seat >= len(setup.seats):
        raise InvalidLog.at(line, f"/data/first_seat: there is no seat {setup.first_seat}")
    return setup
