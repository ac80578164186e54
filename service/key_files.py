"""Files of operators' keys: one a line or separated by commas, with `#` for comments."""

import json
import logging
import re
import time
from pathlib import Path
from typing import NamedTuple

logger = logging.getLogger(__name__)

SHORTEST_SAFE_KEY = 16

_FRESH_SECONDS = 1.0
# A key may hold a `#`, so one starts a comment only if it is beside a space or at the start of the line.
_COMMENT, _TIGHT_COMMENT = re.compile(r"(?:^|\s)#.*"), re.compile(r"#\s.*")
_OUR_VARIABLE = re.compile(r"^(?:export\s+)?TREERING_(?:API|ADMIN)_KEYS\s*=\s*")
_ASSIGNMENT = re.compile(r"[A-Za-z_][\w.-]*\s*=\s*[^=]")
_QUOTES = {'"': '"', "'": "'", "\u201c": "\u201d", "\u2018": "\u2019"}


class ParsedKeys(NamedTuple):
    keys: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """Each names a line by its number, and never quotes it."""


def read_keys(file: Path) -> ParsedKeys:
    """Read a file in UTF-8, UTF-16 or UTF-32. It raises `OSError` or `UnicodeError`."""
    data = file.read_bytes()
    keys, warnings = [], []
    for number, line in enumerate(data.decode(json.detect_encoding(data)).splitlines(), 1):
        written = _TIGHT_COMMENT.sub("", _COMMENT.sub("", line.strip().lstrip("\ufeff")).strip()).strip()
        meant = list(filter(None, map(_unquoted, _split(_unquoted(_OUR_VARIABLE.sub("", written))))))
        # A key also works exactly as it is written, since its clients may send it so.
        keys += meant + [key for key in _split(written) if any(one in key for one in meant)]
        warnings += [f"line {number}: {doubt}" for doubt in dict.fromkeys(map(_doubt_about, meant)) if doubt]
    return ParsedKeys(tuple(dict.fromkeys(keys)), tuple(warnings))


def _split(text: str) -> list[str]:
    return [key for part in text.split(",") if (key := part.strip())]


def _unquoted(text: str) -> str:
    inner = text[1:-1]
    is_quoted = len(text) > 1 and _QUOTES.get(text[0]) == text[-1] and text[0] not in inner
    return inner.strip() if is_quoted else text


def _doubt_about(key: str) -> str | None:
    if _ASSIGNMENT.match(key):
        return "this looks like NAME=key, but all of it is taken as the key"
    if not key.isprintable() or " " in key:
        return "a key has a space or an invisible character in it, which is taken as part of the key"
    if key[:1] in (*_QUOTES, "[", "{") or key[-1:] in (*_QUOTES.values(), "]", "}", ";"):
        return "a key starts or ends with punctuation, which is taken as part of the key"
    if len(key) < SHORTEST_SAFE_KEY:
        return f"a key has under {SHORTEST_SAFE_KEY} characters, so it could be guessed"
    return None


class KeyFile:
    """The keys in a file that may be replaced while the server runs. While it cannot be read, they stay."""

    def __init__(self, path: str, *, quiet: bool = False) -> None:
        self._path, self._quiet = path, quiet
        self._parsed: ParsedKeys | None = None
        self._read_at = -_FRESH_SECONDS
        self.keys()

    def keys(self) -> tuple[str, ...]:
        if self._path and time.monotonic() - self._read_at >= _FRESH_SECONDS:
            self._read_at = time.monotonic()
            self._read()
        return self._parsed.keys if self._parsed else ()

    def _read(self) -> None:
        try:
            before, self._parsed = self._parsed, read_keys(Path(self._path))
        except (OSError, UnicodeError) as error:
            if not self._quiet:
                logger.error("%s cannot be read (%s), so its keys stay", self._path, type(error).__name__)
            return
        # The launcher has given the warnings about the file as it was at the start.
        if before not in (None, self._parsed) and not self._quiet:
            for warning in self._parsed.warnings:
                logger.warning("%s, %s", self._path, warning)
