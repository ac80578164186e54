"""Printing text from a game's log, in a form that any terminal shows and none obeys."""

import codecs
import re
import sys
import unicodedata
from collections.abc import Iterable

import click
import msgspec

# What a terminal would obey instead of showing: control characters, and those that reorder a line.
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PLAIN_PUNCTUATION = str.maketrans({"’": "'", "«": '"', "»": '"', "–": "-", "—": "-", "œ": "oe"})


def echo_lines(lines: Iterable[str]) -> None:
    click.echo(_for_the_terminal("\n".join(map(_escaped, lines))))


def echo_json(shown: object) -> None:
    lines = msgspec.json.format(msgspec.json.encode(shown)).decode().split("\n")
    click.echo("\n".join(map(_escaped, lines)).encode())


def _for_the_terminal(text: str) -> bytes:
    encoding = codecs.lookup(sys.stdout.encoding).name
    if encoding in ("ascii", "utf-8"):  # ASCII means that no locale was set, and terminals read UTF-8.
        return text.encode()
    stand_ins = {ord(character): _nearest(character, encoding) for character in set(text)}
    return text.translate(stand_ins).encode(encoding, "backslashreplace")


def _nearest(character: str, encoding: str) -> str:
    """The character if the encoding has it, or else its letter without the accent, if it is one."""
    if character.encode(encoding, "ignore"):
        return character
    plain = unicodedata.normalize("NFKD", character.translate(_PLAIN_PUNCTUATION))
    return plain.encode("ascii", "ignore").decode() or character


def _escaped(text: str) -> str:
    """Escape control characters as JSON does, which suits both the text and the JSON output."""
    return _CONTROL_CHARACTERS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
