"""Decoding JSON in any common encoding, with errors that name the usual mistakes."""

import gc
import json
import re
from typing import NoReturn

import msgspec

from treering.games.refusals import Refusal
from treering.table.json_decoder import Decoder

MAX_DEPTH = 32
_HUGE_INTEGER = re.compile(r"(?<![0-9.eE])[0-9]{1000,}+(?![.eE])")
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
        value = _decode(text)
        _check_depth(value)
    except json.JSONDecodeError as error:
        raise _invalid(error) from None
    except RecursionError:
        raise _too_deep() from None
    if "\\u" in text:  # Only an escape can give half a surrogate pair.
        _check_strings(value)
    return value


def _decode(text: str) -> object:
    decoder = _DECODER.suited_to(text)
    try:
        return decoder.decode(text)
    except json.JSONDecodeError:
        raise
    except ValueError:
        # Python refuses an integer of thousands of digits. As infinity it fails its field's own check,
        # which can name the field.
        return decoder.decode(_HUGE_INTEGER.sub(lambda digits: "1e999".ljust(len(digits[0])), text))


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


def _check_depth(value: object) -> None:
    # `get_referents` lists the contents of lists and dicts, ten times as fast as a loop would.
    level = [value]
    for _ in range(MAX_DEPTH):
        if not (level := gc.get_referents(*level)):
            return
    if not {list, dict}.isdisjoint(map(type, level)):
        raise _too_deep()


def _check_strings(value: object) -> None:
    try:
        msgspec.json.encode(value)
    except UnicodeEncodeError:
        raise MalformedRequest("invalid JSON: a string holds half of a surrogate pair") from None


def _too_deep() -> MalformedRequest:
    return MalformedRequest(f"the JSON is nested deeper than {MAX_DEPTH} levels")


def _constant(name: str) -> NoReturn:
    raise MalformedRequest(f"invalid JSON: {name} is not a JSON number")


_DECODER = Decoder(parse_constant=_constant)
