"""The typed records that a game is made of.

Their annotations and docstrings are the one description of the wire format: the marshmallow schemas
and `openapi.yaml` are derived from them. A class's name, in snake case, is its `type` on the wire.
"""

import re
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
from msgspec import Meta, Struct

from treering.games.refusals import Fault, InvalidRequest, pointer

T = TypeVar("T")

SeatNumber = Annotated[int, Meta(ge=0, le=15, description="A seat, counted from 0")]


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", class_name.rpartition(".")[2]).lower()


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Plain data on the wire: options, views, content packs and their parts."""


class Move(Value, frozen=True, tag_field="type", tag=snake_case, omit_defaults=True):
    """What a seat asks to do. Once made, a move is seen by everyone."""

    out_of_turn: ClassVar[bool] = False
    """Whether a seat that the game is not waiting for may make it."""

    restarts_clock: ClassVar[bool] = True

    ends_turn: ClassVar[bool] = False
    """Whether the seat's turn is over even if the next one is its own, so that a stand-in stops."""


class Event(Value, frozen=True, tag_field="type", tag=snake_case):
    """A fact, named in the past tense. The first event of a move has the mover as its `seat`."""

    secret: ClassVar[tuple[str, ...]]
    """The fields that only the event's `seat` sees; others get None. It has no default on purpose."""

    chance: ClassVar[tuple[str, ...]] = ()
    """The fields that record what `Chance` gave, exactly as it gave them and in that order."""

    reveals: ClassVar[bool] = False
    """Whether it shows the mover a secret without drawing on chance. Either one rules out undo."""


class PublicEvent(Event, frozen=True):
    """An event that everyone sees whole."""

    secret = ()


def type_of(record: Move | Event | type[Move] | type[Event]) -> str:
    """The name of a move or event on the wire."""
    return str(record.__struct_config__.tag)


def parse(data: object, shape: type[T] | Any) -> T:
    """Turn JSON data into a record, or raise `InvalidRequest` with the path of the fault."""
    try:
        record: T = msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        detail, _, path = str(error).partition(" - at `$")
        steps = re.findall(r"[^.\[\]`]+", path.replace("[...]", ""))
        raise InvalidRequest(Fault(pointer(*steps), detail)) from None
    return record


def plain(record: object) -> Any:
    """A record as a client would receive it: dicts, lists, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(record))
