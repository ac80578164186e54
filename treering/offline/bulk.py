"""The games of a bulk export."""

import os
import re
from collections.abc import Iterator
from contextlib import closing

from treering.arguments import refuse
from treering.offline.game import Game
from treering.offline.loading import FilePath, bulk_lines
from treering.table.refusals import InvalidLog, LogTooLarge

_HEADER_OF_ONE_GAME = re.compile(rb'\s*\{[^{\[]*"events":\s*\d+[^{\[]*\}\s*')


def read_games(path: FilePath) -> Iterator[Game]:
    """The games of a bulk export, plain or gzipped, one at a time. The export of one game gives that game.

    A damaged line raises `Refusal` with its number, after the games before it have been given.
    """
    if not isinstance(path, str | os.PathLike):
        refuse("path", "the path of a file", path)
    with closing(bulk_lines(path)) as lines:
        for count, (number, line) in enumerate(lines):
            if not count and _HEADER_OF_ONE_GAME.fullmatch(line):
                yield Game.load(b"\n".join([line.strip(), *(event.strip() for _, event in lines)]))
                return
            try:
                game = Game.load(line)
            except (InvalidLog, LogTooLarge) as refusal:
                raise type(refusal)(f"line {number}: {refusal.detail.removeprefix('line 1: ')}") from None
            yield game
