"""Exports as people save them, and as they get broken."""

import gzip
import json

import pytest

from tests.table.sitting import HUMAN, Sitting, refusal, saved
from treering.conformance.mutations import REMOVED, with_value
from treering.games.viewer import ALL_SEEING, SPECTATOR, Viewer
from treering.table import commands
from treering.table.export import exported_to
from treering.table.importing import import_log
from treering.table.json_lines import LONGEST_OBJECT
from treering.table.reading import MAX_BYTES, MAX_EVENTS
from treering.table.refusals import LogTooLarge
from treering.table.seats import Seat
from treering.version import __version__

GAME = Sitting(seats=[Seat("human", "Zoë 木 🌳\u2028"), HUMAN]).play_at_random(12)
TEXT, LINES = GAME.export().decode(), GAME.lines()
LAST = len(LINES)


def indented(lines, **style):
    return "".join(json.dumps(line, indent=2, **style) + "\n" for line in lines)


def test_the_header_says_what_follows():
    header = {
        "format": 1,
        "kind": "photosynthesis",
        "events": LAST - 1,
        "treering": __version__,
        "view": "whole",
    }
    assert LINES[0] == header


def test_a_running_game_with_secrets_exports_the_callers_view_and_any_other_is_whole():
    game = Sitting("solstice")
    assert exported_to(Viewer(1), game.table) == Viewer(1)
    assert exported_to(Viewer(1), GAME.table) == ALL_SEEING
    header, *events = map(json.loads, game.export(Viewer(1)).splitlines())
    assert (header["view"], header["seat"]) == ("seat", 1)
    assert {event["seat"] for event in events if event["data"].get("cards")} == {1}
    game.do(commands.abort, "host")
    assert exported_to(SPECTATOR, game.table) == ALL_SEEING


SAVED_AS = {
    "as written": TEXT.encode(),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "blank lines": ("\n" + TEXT.replace("\n", "\n \t\n")).encode(),
    "no last newline": TEXT.rstrip().encode(),
    "PowerShell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-16 with no mark": TEXT.encode("utf-16-le"),
    "UTF-32": TEXT.encode("utf-32"),
    "jq": indented(LINES, ensure_ascii=False).encode(),
    "jq --sort-keys --ascii-output": indented(LINES, sort_keys=True).encode(),
    "jq --slurp": json.dumps(LINES, indent=2).encode(),
    "jq --join-output": TEXT.replace("\n", "").encode(),
    "with words": saved([LINES[0], *(line | {"text": "words"} for line in LINES[1:])]),
    "a header with more in it": saved([LINES[0] | {"note": "a good game"}, *LINES[1:]]),
    "objects longer than one read": TEXT.replace('"time":', '"time":' + " " * 70_001).encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_log_as_people_save_it_gives_the_same_game(form):
    _, entries, table, verified = import_log(SAVED_AS[form])
    assert (entries, table.state, verified) == (GAME.entries, GAME.table.state, True)


def changed(*path, to):
    return saved(with_value(LINES, path, to))


BROKEN = [
    (b"", "line 1: the file is empty"),
    (gzip.compress(TEXT.encode()), "line 1: the file is compressed"),
    (b"\n<html>", "line 2: expected a JSON object, but found '<html>'"),
    (saved(LINES[1:]), "line 1: this is not the header"),
    (saved([{"format": 2, "kind": 7}]), "line 1: format 2 is newer"),
    (changed(0, "format", to="1"), "line 1: /format: Expected `int`"),
    (changed(0, "kind", to="chess"), "line 1: /kind: there is no such game"),
    (saved([{"record": "backup", "format": 1}]), "line 1: this is a backup"),
    (changed(0, "view", to="spectator"), "line 1: this is a partial view"),
    (changed(1, "data", "kind", to="solstice"), "line 2: the header says photosynthesis"),
    (changed(1, "data", "options", "revolutions", to=9), "line 2: /data/options/revolutions"),
    (changed(1, "data", "seats", 1, to=REMOVED), "line 2: /data/seats: Photosynthesis takes 2 to 4"),
    (changed(1, "data", "first_seat", to=2), "line 2: /data/first_seat"),
    (saved(LINES[:6]), f"line 6: the log is cut short: it has 5 of its {LAST - 1} events"),
    (saved([LINES[0] | {"events": 4}, *LINES[1:5]]), "line 5: the log is cut short: its last command"),
    (changed(0, "events", to=3), "line 5: the header counts 3 events, but there are more"),
    (saved([*LINES[:4], *LINES[5:]]), "line 5: expected event 4 but found 5"),
    (saved([*LINES[:4], LINES[5], LINES[4], *LINES[6:]]), "line 5: expected event 4 but found 5"),
    (saved([*LINES[:5], *LINES[4:]]), "line 6: expected event 5 but found 4"),
    (saved(LINES * 2), f"line {LAST + 1}: a second export starts here"),
    (changed(6, "time", to="2001-01-01T00:00:00Z"), "line 7: time runs backwards"),
    (changed(1, "time", to="0001-01-01T00:00:00+05:00"), "line 2: `time` is before 1970"),
    (changed(6, "time", to="2030-01-01T00:00:00"), "line 7: /time"),
    (changed(4, "type", to="tree_burnt\x1b"), "line 5: /type: there is no event 'tree_burnt\\x1b'"),
    (changed(4, "data", "\x1b[2J", to=1), "line 5: /data: Object contains unknown field `\\x1b[2J`"),
    (changed(5, "commit", to=7), "line 6: `commit` must be"),
    (changed(5, "to_move", to=REMOVED), "line 6: `to_move` belongs on the last event"),
    (changed(4, "by", to=REMOVED), "line 5: `move` and `by` go together"),
    (changed(5, to=LINES[5] | {"move": {"type": "end_turn"}, "by": "player"}), "line 6: `move` belongs on"),
    (TEXT.replace('"seq":4,', '"seq":4,,').encode(), "line 5: this is not JSON"),
    (TEXT.replace('"seq":4,', '"seq":NaN,').encode(), "line 5: NaN is too large, or not a number"),
    (TEXT.replace('"seq":4,', f'"seq":{"9" * 5000},').encode(), "line 5: the number 99999"),
    (TEXT.replace('"seq":4,', f'"seq":{"[" * 50_000},').encode(), "line 5: the JSON is nested too deeply"),
    (TEXT.replace("Zoë", "\\ud800").encode(), "line 2: it holds a broken character"),
    (TEXT.encode("cp1252", "replace"), "line 2: the text is neither UTF-8 nor UTF-16"),
    (b'{"format":"' + b"x" * 3 * LONGEST_OBJECT, "line 1: one object is longer than"),
    (b'{"format":[' + b"[]," * LONGEST_OBJECT, "line 1: one object opens over 400,000 brackets"),
]


@pytest.mark.parametrize(("data", "cause"), BROKEN, ids=[cause[:60] for _, cause in BROKEN])
def test_a_broken_log_is_refused_with_the_line_and_the_cause(data, cause):
    assert refusal(data).startswith(cause)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_at_any_byte_is_said_to_be_cut(encoding):
    data = Sitting(seats=[Seat("human", 'Zoë "🌳"\x01', move_seconds=1.5), HUMAN]).export().decode().rstrip()
    data = data.encode(encoding)
    for length in range(4, len(data)):
        assert "cut short" in refusal(data[:length]), data[:length]


def test_the_line_is_that_of_the_file_as_it_was_saved():
    lines = with_value(LINES, (6, "seq"), 9)
    line = indented(lines[:6]).count("\n") + 1
    assert refusal(indented(lines).replace("\n", "\r\n").encode("utf-16")).startswith(
        f"line {line}: expected"
    )


def test_a_log_over_either_limit_is_refused_before_any_event_is_read():
    def pause():
        raise AssertionError("it read on")

    for data in (bytes(MAX_BYTES + 1), changed(0, "events", to=MAX_EVENTS + 1)):
        with pytest.raises(LogTooLarge):
            import_log(data, pause)


def test_the_reader_pauses_for_every_event_and_in_long_blank_stretches():
    pauses = []
    import_log(TEXT.encode() + b"\n" * 2_000_000, lambda: pauses.append(None))
    assert len(pauses) > len(GAME.entries) + 30
