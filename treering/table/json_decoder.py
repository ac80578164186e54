"""A JSON decoder that a server can interrupt."""

import json
import json.scanner
from typing import Any

_MANY_VALUES = 30_000


class Decoder:
    """Python's decoder is one call into C, which takes 100 ms over a megabyte of `{}`.

    A text with that many values goes to the one that is written in Python. It is slower, but lets others run.
    """

    def __init__(self, **hooks: Any) -> None:
        self._in_c, self._in_python = json.JSONDecoder(**hooks), json.JSONDecoder(**hooks)
        self._in_python.scan_once = json.scanner.py_make_scanner(self._in_python)  # type: ignore[attr-defined]

    def suited_to(self, text: str) -> json.JSONDecoder:
        many = len(text) > _MANY_VALUES and sum(map(text.count, ",[{")) > _MANY_VALUES
        return self._in_python if many else self._in_c
