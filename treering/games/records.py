"""The typed records that a game is made of.

Their annotations and docstrings are the one description of the wire format: the marshmallow schemas
and `openapi.yaml` are derived from them. A class's name, in snake case, is its `type` on the wire.
"""

import re
from bisect import bisect_left
from functools import reduce
from itertools import islice
from operator import getitem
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


class NoOptions(Value, frozen=True):
    """The options of a game that has none."""


# Moves and events hold no cycles. Left to the garbage collector, a long log would make it stall a server.
class Move(Value, frozen=True, tag_field="type", tag=snake_case, omit_defaults=True, gc=False):
    """What a seat asks to do. Once made, a move is seen by everyone."""

    out_of_turn: ClassVar[bool] = False
    """Whether a seat that the game is not waiting for may make it."""

    restarts_clock: ClassVar[bool] = True

    ends_turn: ClassVar[bool] = False
    """Whether the seat's turn is over even if the next one is its own, so that a stand-in stops."""


class Event(Value, frozen=True, tag_field="type", tag=snake_case, gc=False):
    """A fact, named in the past tense. The first event of a move has the mover as its `seat`."""

    secret: ClassVar[tuple[str, ...]]
    """The fields that only the event's `seat` sees; others get None. It has no default on purpose."""

    chance: ClassVar[tuple[str, ...]] = ()
    """The fields that record what `Chance` gave, exactly as it gave them and in that order."""

    reveals: ClassVar[bool] = False
    """Whether it shows a secret that the move does not name. Like chance, that rules out undo."""
    ends_turn: ClassVar[bool] = False
    """Like `Move.ends_turn`, for a turn that can end by itself, whatever its last move was."""


class PublicEvent(Event, frozen=True):
    """An event that everyone sees whole."""

    secret = ()


def matching(pattern: str, in_words: str) -> Meta:
    """The form of a whole string. A refusal says that it "must be" `in_words`."""
    # In Python `$` also matches before a last line break, hence the lookahead.
    return Meta(pattern=rf"^{pattern}$(?!\n)", extra={"spelling": in_words})


def type_of(record: Move | Event | type[Move] | type[Event]) -> str:
    """The name of a move or event on the wire."""
    return str(record.__struct_config__.tag)


def parse(data: object, shape: type[T] | Any) -> T:
    """Turn JSON data into a record, or raise `InvalidRequest` with the path of the fault."""
    try:
        record: T = msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise InvalidRequest(_located(str(error), data, shape).named_in(data)) from None
    return record


def _located(message: str, data: Any, shape: Any) -> Fault:
    """The fault in msgspec's `message`. It writes `[...]` for the key of a dict, so keys are searched for."""
    found = re.fullmatch(r"(.*) - at (`key` in )?`\$([^`]*)`", message, re.DOTALL)
    if not found:
        return Fault("", message)
    detail, in_key, path = found.groups()
    steps: list[str | int] = []
    for step in re.findall(r"\[\.\.\.\]|[^.\[\]]+", path + ("[...]" if in_key else "")):
        if step != "[...]":
            steps.append(int(step) if step.isdigit() else step)
        elif (key := _faulty_key(message, data, shape, steps)) is not None:
            steps.append(key)
        else:
            break
    return Fault(pointer(*steps), detail)


def _faulty_key(message: str, data: Any, shape: Any, path: list[str | int]) -> str | None:
    """The last key of the shortest beginning of the dict at `path` that still gives the same message."""

    def fails(kept: int) -> bool:
        try:
            msgspec.convert(_shortened(data, path, kept), shape)
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    try:
        keys = list(reduce(getitem, path, data))
    except (LookupError, TypeError):
        return None
    index = bisect_left(range(1, len(keys)), True, key=fails)
    return str(keys[index]) if keys else None


def _shortened(data: Any, path: list[str | int], kept: int) -> Any:
    if not path:
        return dict(islice(data.items(), kept))
    copied: Any = dict(data) if isinstance(data, dict) else list(data)
    copied[path[0]] = _shortened(data[path[0]], path[1:], kept)
    return copied


def plain(record: object) -> Any:
    """A record as a client would receive it: dicts, lists, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(record))
