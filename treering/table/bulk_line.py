"""Reading one line of a bulk export as if it were the export of that game."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from treering.table.json_lines import LONGEST_OBJECT, objects_in
from treering.table.log import Json
from treering.table.refusals import InvalidLog

_OPENING = re.compile(rb'(\{"format":\d+,"game":\{.{0,100000}?\}),"events":\[(?=\{"seq":1,)')
_CLOSING = re.compile(rb'\],"cursor":"[\w-]*"\}\s*\Z')


def export_objects(data: bytes, pause: Callable[[], object]) -> Iterator[tuple[int, Json]]:
    """Yield an export's header and then its events, each with its line, from either form of file."""
    if len(data) > LONGEST_OBJECT // 16 and (parts := _parts_of_long_line(data, pause)):
        yield from parts
        return
    objects = objects_in(data, pause)
    for line, first in objects:
        events = first.get("events")
        if not (isinstance(events, list) and isinstance(first.get("game"), dict)):
            yield from chain([(line, first)], objects)
            return
        if second := next(objects, None):
            raise InvalidLog.at(second[0], "a second game starts here; give one line of a bulk export")
        if not all(isinstance(event, dict) for event in events):
            raise InvalidLog.at(line, "/events: each event must be a JSON object")
        yield line, _header(first, len(events))
        yield from ((line, event) for event in events)


def _parts_of_long_line(data: bytes, pause: Callable[[], object]) -> Iterator[tuple[int, Json]] | None:
    """Read a line event by event, if it is just as the server wrote it. It may be too long to parse whole."""
    opening, closing = _OPENING.match(data), _CLOSING.search(data, len(data) - 200)
    if not (opening and closing) or data.find(b"\n", 0, closing.start()) != -1:
        return None
    pause()
    line, first = next(objects_in(opening[1] + b"}", pause))
    header = _header(first, data.count(b'{"seq":'))
    pause()
    return chain([(line, header)], objects_in(data[opening.end() : closing.start()], pause))


def _header(line: Json, events: int) -> Json:
    game = line["game"]
    described = {"kind": game.get("kind"), "game": game.get("id"), "treering": "", "view": "whole"}
    return {"format": line.get("format"), "events": events, **described}
