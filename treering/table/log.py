"""The entries of a log, and their one form as JSON: in Redis, in exports and in the API alike."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from treering.games.protocol import AnyRules
from treering.games.records import Event, Move, SeatNumber, Value, parse, type_of
from treering.games.refusals import Fault, InvalidRequest
from treering.games.viewer import Viewer, seen_by
from treering.table.events import TABLE_EVENT_TYPES
from treering.table.times import milliseconds_of, rfc3339

Json = dict[str, Any]
By = Literal["player", "timeout", "takeover"]

FORMAT = 1
"""The version of the JSON form. To change the form, raise this and add the step to `UPCASTS`."""

UPCASTS: dict[int, Callable[[Json], Json]] = {}
"""`UPCASTS[n]` turns an event of format n into format n + 1, as it is read. Nothing is rewritten."""


class Entry(Struct, frozen=True, gc=False):
    """An event at its place in a log."""

    seq: int
    commit: int
    """The `seq` of the last event of the same command."""
    time: int
    event: Event
    move: Move | None = None
    """With `by`, on the first event of a move."""
    by: By | None = None
    to_move: tuple[int, ...] | None = None
    """On the last event of a command."""
    checksum: str | None = None
    """Of the position, on the last event of a move or an opening, if the rules keep checksums."""

    @property
    def seat(self) -> int | None:
        return getattr(self.event, "seat", None)


def to_json(entry: Entry, viewer: Viewer) -> Json:
    """The entry as `viewer` may see it."""
    data = msgspec.to_builtins(seen_by(viewer, entry.event))
    shown = {
        "seq": entry.seq,
        "commit": entry.commit,
        "time": rfc3339(entry.time),
        "type": data.pop("type"),
        "seat": data.pop("seat", None),
        "data": data,
    }
    if entry.move is not None:
        shown["move"] = msgspec.to_builtins(entry.move)
        shown["by"] = entry.by
    if entry.to_move is not None:
        shown["to_move"] = entry.to_move
    if entry.checksum is not None and viewer.reveal:  # A secret could be guessed from it.
        shown["checksum"] = entry.checksum
    return shown


class _Envelope(Value, frozen=True):
    seq: Annotated[int, Meta(ge=1)]
    commit: Annotated[int, Meta(ge=1)]
    time: Annotated[datetime, Meta(tz=True)]
    type: str
    seat: SeatNumber | None
    data: Json
    move: Json | None = None
    by: By | None = None
    to_move: tuple[SeatNumber, ...] | None = None
    checksum: Annotated[str, Meta(max_length=64)] | None = None
    text: str | None = None


def from_json(shown: Json, rules: type[AnyRules] | None, version: int = FORMAT) -> Entry:
    """Read an entry, or raise `InvalidRequest`. Without `rules` it reads the table's own events alone."""
    for step in range(version, FORMAT):
        shown = UPCASTS[step](shown)
    envelope: _Envelope = parse(shown, _Envelope)
    event_type = event_types(rules).get(envelope.type)
    if event_type is None:
        raise InvalidRequest(Fault("/type", f"there is no event {envelope.type[:50]!r} in this game"))
    seatless = envelope.seat is None and "seat" not in event_type.__struct_fields__
    fields = envelope.data if seatless else envelope.data | {"seat": envelope.seat}
    event: Event = _part(fields, event_type, "/data")
    has_move = rules and envelope.move is not None
    move = parse({"move": envelope.move}, _holder_of_move(rules)).move if has_move else None
    time = milliseconds_of(envelope.time)
    return Entry(
        envelope.seq, envelope.commit, time, event, move, envelope.by, envelope.to_move, envelope.checksum
    )


def _part(data: Json, shape: Any, where: str) -> Any:
    try:
        return parse(data, shape)
    except InvalidRequest as refusal:
        raise refusal.under(where) from None


@cache
def event_types(rules: type[AnyRules] | None) -> dict[str, type[Event]]:
    """Every event that a log of this game can hold, by its name on the wire."""
    own = rules.event_types if rules else ()
    return {type_of(event_type): event_type for event_type in (*TABLE_EVENT_TYPES, *own)}


@cache
def move_shape(rules: type[AnyRules]) -> Any:
    """The union of a game's moves, to hand to `parse`."""
    return reduce(or_, rules.move_types)


@cache
def _holder_of_move(rules: type[AnyRules]) -> Any:
    """msgspec studies a bare union anew at each call, but a struct's fields only once."""
    return msgspec.defstruct("HolderOfMove", [("move", move_shape(rules))])
