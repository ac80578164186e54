"""Adding to a bulk export on disk never costs it a game."""

import codecs
import gzip
import json
import secrets

import click
import pytest

from cli.export_file import ExportFile


def line(number, padding=""):
    fields = {"format": 1, "game": {"visibility": "public"}, "events": [padding], "cursor": f"c-{number}"}
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


EDITS = {
    "no last line ending": lambda content: content.rstrip(),
    "blank lines": lambda content: content.replace(b"\n", b"\n\n"),
    "Windows": lambda content: codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n"),
    "sorted keys": lambda content: "".join(
        json.dumps(json.loads(one), sort_keys=True) + "\n" for one in content.splitlines()
    ).encode(),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_file_that_a_tool_has_saved_keeps_every_game(tmp_path, edit):
    file = tmp_path / "games.jsonl"
    file.write_bytes(EDITS[edit](line(1) + line(2)))
    saved = ExportFile(file, overwrite=False)
    assert (saved.games, saved.cursor) == (2, "c-2")
    saved.add([line(3)])
    lines = filter(None, file.read_bytes().splitlines())
    assert [json.loads(one)["cursor"] for one in lines] == ["c-1", "c-2", "c-3"]


def test_lines_that_end_in_a_carriage_return_are_not_taken_for_one_that_was_cut_short(tmp_path):
    file = tmp_path / "games.jsonl"
    file.write_bytes((line(1) + line(2)).replace(b"\n", b"\r"))
    with pytest.raises(click.ClickException, match="carriage return"):
        ExportFile(file, overwrite=False)


def test_the_second_of_two_runs_at_once_stops(tmp_path):
    file = tmp_path / "games.jsonl"
    first, second = ExportFile(file, overwrite=False), ExportFile(file, overwrite=False)
    first.add([line(1), line(2)])
    with pytest.raises(click.ClickException, match="Something else is writing"):
        second.add([line(1)])
    assert file.read_bytes() == line(1) + line(2)


def test_a_file_that_was_compressed_anew_and_cut_short_is_not_emptied(tmp_path):
    file, lines = tmp_path / "games.jsonl.gz", [line(n, secrets.token_hex(50_000)) for n in range(15)]
    file.write_bytes(gzip.compress(b"".join(lines), 1)[:-100])
    with pytest.raises(click.ClickException, match="cut short"):
        ExportFile(file, overwrite=False)
