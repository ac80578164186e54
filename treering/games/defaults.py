"""What `Rules` does for a game that brings no copying, checksum or words of its own."""

import hashlib
import json
from copy import copy, deepcopy
from enum import Enum
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from treering.games.records import Event, Move, type_of
from treering.games.voice import Voice

T = TypeVar("T")

_ATOMS = frozenset({int, str, bool, float, type(None)})


def deep_copy(value: T) -> T:
    """Like `copy.deepcopy`, and many times quicker on what a state is usually made of."""
    given: Any = value
    copied: Any
    if type(given) in (list, tuple, set):
        copied = type(given)([item if type(item) in _ATOMS else deep_copy(item) for item in given])
    elif type(given) is dict:
        copied = {key: item if type(item) in _ATOMS else deep_copy(item) for key, item in given.items()}
    elif isinstance(given, Struct):
        copied = copy(given)
        for name, item in zip(given.__struct_fields__, astuple(given), strict=True):
            if type(item) not in _ATOMS:
                msgspec.structs.force_setattr(copied, name, deep_copy(item))
    else:
        copied = deepcopy(given)
    result: T = copied
    return result


def digest(value: object) -> str:
    """A short hash that equal values share, in any process. Logs hold it, so its method never changes."""
    return hashlib.sha256(_text(_canonical(value)).encode()).hexdigest()[:16]


def _text(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def _canonical(value: Any) -> Any:
    if value is None or type(value) in (int, str):
        return value
    if isinstance(value, Enum):
        return _canonical(value.value)
    if isinstance(value, bool | float):  # 1, 1.0 and True are equal, and a snapshot may swap them.
        return int(value) if float(value).is_integer() else value
    if isinstance(value, list | tuple):
        return [_canonical(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(_canonical, value), key=_text)
    if isinstance(value, dict):
        return {str(_canonical(key)): _canonical(item) for key, item in value.items()}
    if isinstance(value, Struct):
        fields = {name: _canonical(item) for name, item in _fields(value).items()}
        return fields | {"": value.__struct_config__.tag}
    return msgspec.to_builtins(value)


def move_in_words(move: Move) -> str:
    """The move's own `__str__`, or else "Take 2", or "Place row 1, column 2"."""
    if _has_own_words(move):
        return str(move)
    fields = _fields(move)
    told = [_in_words(value) for value in fields.values()] if len(fields) == 1 else _named(fields)
    return f"{_spaced(type_of(move)).capitalize()} {', '.join(told)}".strip()


def event_in_words(event: Event, voice: Voice) -> str:
    """Such as "Ash: card dealt (card 5).". What the viewer cannot see is None, and is left out."""
    fields = {name: value for name, value in _fields(event).items() if value is not None}
    seat, what = fields.pop("seat", None), _spaced(type_of(event))
    details = f" ({', '.join(_named(fields))})" if fields else ""
    return f"{what.capitalize()}{details}." if seat is None else f"{voice.name(seat)}: {what}{details}."


def view_in_words(view: Struct) -> str:
    """The view's own `__str__`, or else a line for each field, and for each row of a grid."""
    if _has_own_words(view):
        return str(view)
    lines = []
    for name, value in _fields(view).items():
        if value and isinstance(value, list | tuple) and all(isinstance(row, list | tuple) for row in value):
            lines += [f"{_spaced(name).capitalize()}:", *(f"  {_in_words(row)}" for row in value)]
        else:
            lines.append(f"{_spaced(name).capitalize()}: {_in_words(value)}")
    return "\n".join(lines) or "-"


def _has_own_words(record: Struct) -> bool:
    return type(record).__str__ is not object.__str__


def _fields(record: Struct) -> dict[str, Any]:
    return {name: item for name, item in msgspec.structs.asdict(record).items() if item is not msgspec.UNSET}


def _spaced(name: str) -> str:
    return name.replace("_", " ").strip()


def _named(fields: dict[Any, Any]) -> list[str]:
    return [f"{_spaced(_in_words(name))} {_in_words(value, True)}" for name, value in fields.items()]


def _in_words(value: object, nested: bool = False) -> str:
    match value:
        case Enum():
            return _in_words(value.value)
        case bool():
            return "yes" if value else "no"
        case None | "":
            return "-"
        case Move():
            return move_in_words(value)
        case Struct() if not _has_own_words(value):
            text = ", ".join(_named(_fields(value)))
        case dict():
            text = ", ".join(_named(value))
        case set() | frozenset():
            text = " ".join(sorted(_in_words(item, True) for item in value))
        case list() | tuple():
            text = " ".join(_in_words(item, True) for item in value)
        case _:
            return str(value)
    return f"({text})" if nested else text or "-"
