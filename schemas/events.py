"""An event on the wire: the envelope that all share, around the data of each type."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import get_args

from marshmallow import fields

from schemas.derive import members_of, new_schema
from schemas.fields import AnyField, Integer, ObjectSchema, Tagged, about, choice
from treering.games.records import Event, type_of
from treering.table.events import TABLE_EVENT_TYPES
from treering.table.log import By


class _Envelope(ObjectSchema):
    seq: AnyField = Integer(required=True, metadata=about("The place in the log, from 1, with no gaps"))
    commit = Integer(required=True, metadata=about("The `seq` of the last event of the same command"))
    time = fields.AwareDateTime(required=True)
    seat = Integer(required=True, allow_none=True, metadata=about("Whom it is about, or who moved"))
    to_move = fields.List(Integer(), metadata=about("On the last event of a command"))
    text = fields.String(metadata=about("With `?text=`: the event as a sentence"))


def event_schemas(
    event_types: Iterable[type[Event]], move: Callable[[], AnyField] | None = None, game: str = ""
) -> dict[str, fields.Nested]:
    """By their types. Each is named after `game`, since two games may share a class of event."""
    return {type_of(event): fields.Nested(_event_schema(event, move, game)) for event in event_types}


def _event_schema(event: type[Event], move: Callable[[], AnyField] | None, game: str) -> type[ObjectSchema]:
    title = game + event.__name__
    members = members_of(event)
    about_a_seat = members.pop("seat", None) is not None
    for name in event.secret:
        members[name].metadata = about("Null unless the viewer may see it") | dict(members[name].metadata)
    data = new_schema(f"{title}Data", None, members)
    own = {"type": choice(type_of(event), required=True), "data": fields.Nested(data, required=True)}
    if move and about_a_seat:
        own["move"] = move()
        own["by"] = choice(*get_args(By), metadata=about("With `move`, on the first event of a move"))
    return new_schema(f"{title}Event", event.__doc__, own, base=_Envelope)


@cache
def table_event() -> Tagged:
    return Tagged("type", event_schemas(TABLE_EVENT_TYPES), "TableEvent")
