"""The objects in a JSON Lines file, however an editor, a Windows shell or `jq` has saved it."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator
from typing import NoReturn

from treering.table.json_decoder import Decoder
from treering.table.log import Json
from treering.table.refusals import InvalidLog

LONGEST_OBJECT = 4 << 20
"""In characters: room for the largest content pack, indented."""

_MOST_BRACKETS = 400_000
"""Far more than an object of a real log opens. Freeing millions of lists would hold up a whole server."""
_CHUNK = 1 << 16
_LONGEST_NUMBER = 15
# Brackets and commas let through the single array that `jq --slurp` makes.
_BETWEEN_OBJECTS = re.compile(r"[ \t\n\ufeff\x1a\[\],]*")
_HALF_A_WORD = re.compile(r"[\w.+\-\\]*\s*")
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")


def _integer(digits: str) -> int:
    if len(digits) > _LONGEST_NUMBER:
        raise ValueError(f"the number {digits[:20]} is too large")
    return int(digits)


def _fraction(digits: str) -> float:
    if not abs(number := float(digits)) < 10**_LONGEST_NUMBER:
        raise ValueError(f"{digits[:20]} is too large, or not a number")
    return number


_DECODER = Decoder(parse_int=_integer, parse_float=_fraction, parse_constant=_fraction)


def objects_in(data: bytes, pause: Callable[[], object]) -> Iterator[tuple[int, Json]]:
    """Each object with the line on which it starts. `pause` is called between small pieces of work."""
    chunks = _chunks(data, pause)
    text, at, line, decoder = "", 0, 1, _DECODER.suited_to("")
    while True:
        gap = _BETWEEN_OBJECTS.match(text, at)
        start = gap.end() if gap else at
        line += text.count("\n", at, start)
        if start == len(text):
            text, at = next(chunks, ""), 0
            if not text:
                return
            decoder = _DECODER.suited_to(text)
            continue
        if text[start] != "{":
            found = text[start : start + 30].partition("\n")[0]
            raise InvalidLog.at(line, f"expected a JSON object, but found {found!r}")
        try:
            found_object, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # The object may only be longer than what has been read. Doubling keeps the retries linear.
            rest = text[start:]
            more = "".join(next(chunks, "") for _ in range(1 + len(rest) // _CHUNK))
            if not more or len(rest) > LONGEST_OBJECT:
                _refuse(error, line + text.count("\n", start, error.pos), ended=not more)
            if rest.count("[") + rest.count("{") > _MOST_BRACKETS:
                raise InvalidLog.at(line, f"one object opens over {_MOST_BRACKETS:,} brackets") from None
            text, at = rest + more, 0
            decoder = _DECODER.suited_to(text)
        except RecursionError:
            raise InvalidLog.at(line, "the JSON is nested too deeply") from None
        except ValueError as error:
            raise InvalidLog.at(line, str(error)) from None
        else:
            yield line, found_object
            line += text.count("\n", start, at)


def _refuse(error: json.JSONDecodeError, line: int, ended: bool) -> NoReturn:
    ran_out = error.msg.startswith("Unterminated") or _HALF_A_WORD.fullmatch(error.doc, error.pos)
    if not ran_out:
        raise InvalidLog.at(line, f"this is not JSON: {error.msg.removesuffix(' at')} (column {error.colno})")
    if ended:
        raise InvalidLog.at(line, "the file is cut short in the middle of an object")
    raise InvalidLog.at(line, f"one object is longer than {LONGEST_OBJECT:,} characters")


def _chunks(data: bytes, pause: Callable[[], object]) -> Iterator[str]:
    """The text, with every kind of line ending turned into a newline."""
    if data.startswith(_ARCHIVES):
        raise InvalidLog.at(1, "the file is compressed; unpack it first")
    encoding = json.detect_encoding(data)
    reader = io.TextIOWrapper(io.BytesIO(data), encoding, newline=None)
    try:
        while chunk := reader.read(_CHUNK):
            yield chunk
            pause()
    except UnicodeDecodeError:
        raise _undecodable(data, encoding, pause) from None


def _undecodable(data: bytes, encoding: str, pause: Callable[[], object]) -> InvalidLog:
    # The reader's own error counts from the start of its buffer, and we need the place in the file.
    decoder, line, cut = codecs.getincrementaldecoder(encoding)(), 1, True
    for start in range(0, len(data), _CHUNK):
        chunk, before = data[start : start + _CHUNK], decoder.getstate()
        try:
            line += decoder.decode(chunk).count("\n")
        except UnicodeDecodeError as error:
            decoder.setstate(before)
            good = chunk[: max(0, len(chunk) - (len(error.object) - error.start))]
            line += decoder.decode(good).count("\n")
            cut = error.end == len(error.object) and start + _CHUNK >= len(data)
            break
        pause()
    if cut:
        return InvalidLog.at(line, "the file is cut short in the middle of a character")
    return InvalidLog.at(line, "the text is neither UTF-8 nor UTF-16; save the file as UTF-8")
