"""Reading the library's arguments: NumPy's numbers are numbers, and a wrong type gets a clear error."""

import math
import operator
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from numbers import Integral, Real
from typing import Any, NoReturn

import msgspec

from treering.games.refusals import Fault, InvalidRequest


def refuse(name: str, wanted: str, given: object) -> NoReturn:
    raise InvalidRequest(Fault(f"/{name}", f"must be {wanted}, not {type(given).__name__}")) from None


def integer(value: Any, name: str) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        refuse(name, "an integer", value)


def number(value: Any, name: str) -> float:
    try:
        converted = float(value)
    except (TypeError, ValueError, OverflowError):
        refuse(name, "a number", value)
    if math.isnan(converted):
        raise InvalidRequest(Fault(f"/{name}", "must be a number, not nan"))
    return converted


def boolean(value: Any, name: str) -> bool:
    try:
        return bool(value)
    except ValueError:  # An array.
        refuse(name, "true or false", value)


def seat_number(seat: int, seats: int, where: str) -> int:
    with suppress(TypeError):
        if 0 <= (index := operator.index(seat)) < seats:
            return int(index)
    raise InvalidRequest(Fault(where, f"there is no seat {seat!r}; the seats are 0 to {seats - 1}"))


def timeout_seconds(value: object, name: str) -> float:
    if (limit := seconds(value, name)) <= 0:
        raise InvalidRequest(Fault(f"/{name}", "must be more than 0 seconds"))
    return limit


def seconds(value: object, name: str) -> float:
    """A length of time. None is for ever."""
    if value is None:
        return math.inf
    return value.total_seconds() if isinstance(value, timedelta) else number(value, name)


def json_data(value: object, name: str) -> Any:
    """Return `value` with only Python's own numbers, strings and collections in it."""
    try:
        return msgspec.to_builtins(value, enc_hook=_builtin)
    except (TypeError, RecursionError) as error:
        raise InvalidRequest(Fault(name and f"/{name}", f"this is not JSON data: {error}")) from None


def for_parsing(value: object) -> Any:
    """Like `json_data`, but what is not JSON is left for `parse`, which refuses it with its path."""
    try:
        return json_data(value, "")
    except InvalidRequest:
        return value


def _builtin(value: object) -> object:
    """Convert what msgspec does not know. It goes by interface, so NumPy need not be installed."""
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, str):
        return str(value)
    if hasattr(value, "tolist"):  # An array, or NumPy's boolean.
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(f"it holds a value of the type {type(value).__name__}")


encode_json = msgspec.json.Encoder(enc_hook=_builtin).encode
