"""Decoding JSON in any common encoding, with errors that name the usual mistakes."""

import json
import math
import re
from typing import NoReturn

from treering.games.refusals import Refusal

MAX_DEPTH = 32
_MAX_DIGITS = 100
_LEGACY_CHARSET = re.compile(r"iso-8859-(1|2|15)|latin-?1|windows-125[0-8]", re.IGNORECASE)


class MalformedRequest(Refusal):
    code = "malformed_request"


def read_json(data: bytes, charset: str | None = None) -> object:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or a legacy `charset`."""
    encoding: str = json.detect_encoding(data)
    if encoding == "utf-8" and charset and _LEGACY_CHARSET.fullmatch(charset):
        encoding = charset
    try:
        text = data.decode(encoding)
    except ValueError:
        raise MalformedRequest(f"the JSON is not valid {encoding}; save it as UTF-8") from None
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _invalid(error) from None
    except RecursionError:
        raise _too_deep() from None
    # Only an escape can give half a surrogate pair, and only so many brackets can nest too deep.
    if "\\u" in text or text.count("{") + text.count("[") > MAX_DEPTH:
        _check_depth_and_strings(value, MAX_DEPTH)
    return value


def _invalid(error: json.JSONDecodeError) -> MalformedRequest:
    """Word a syntax error. For the usual mistakes, say what was found rather than what was expected."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not before and not rest:
        cause = "it is empty"
    elif rest.startswith(("//", "/*", "#")):
        cause = "JSON has no comments"
    elif before.endswith(",") and rest.startswith(("}", "]")):
        cause = "remove the comma before this closing bracket"
    elif rest.startswith(("'", "“", "”")):
        cause = 'strings go in straight double quotes (")'
    elif rest.startswith("```"):
        cause = "remove the Markdown fence"
    else:
        cause = error.msg.removesuffix(" at")
    return MalformedRequest(f"invalid JSON at line {error.lineno}, column {error.colno}: {cause}")


def _check_depth_and_strings(value: object, levels_left: int) -> None:
    if isinstance(value, str):
        if not value.isascii() and any("\ud800" <= character <= "\udfff" for character in value):
            raise MalformedRequest("invalid JSON: a string holds half of a surrogate pair")
    elif isinstance(value, dict | list):
        if not levels_left:
            raise _too_deep()
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_depth_and_strings(part, levels_left - 1)


def _too_deep() -> MalformedRequest:
    return MalformedRequest(f"the JSON is nested deeper than {MAX_DEPTH} levels")


def _integer(digits: str) -> int | float:
    # Infinity fails the field's own check, which can then name the field.
    return int(digits) if len(digits) <= _MAX_DIGITS else math.inf


def _constant(name: str) -> NoReturn:
    raise MalformedRequest(f"invalid JSON: {name} is not a JSON number")


_DECODER = json.JSONDecoder(parse_int=_integer, parse_constant=_constant)
