"""An analysis as it is stored: in its game's head, so that it is archived, saved and deleted with it."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from service.storage.records import Job, JobType
from treering.analysis.moves import JudgedMove
from treering.analysis.report import Status

FIELD = "analysis"
PAGE_MOVES = 100
"""A page of moves is full at this many, so that saving a step costs the same in a long game."""


class Analysis(Struct, frozen=True, kw_only=True):
    format: int = 1
    status: Status = "pending"
    think_ms: int
    version: int = 1
    """How far into the log the moves have been judged."""
    pages: int = 1


def page_field(number: int) -> str:
    return f"{FIELD}:{number}"


def analysis_job(game_id: str) -> Job:
    return Job(JobType.ANALYSE, game_id)


def analysis_in(head: Mapping[bytes, bytes]) -> Analysis | None:
    """Return a game's analysis. A damaged one counts as none, since it can be worked out again."""
    try:
        return msgspec.json.decode(head[FIELD.encode()], type=Analysis)
    except (KeyError, ValueError):
        return None


def moves_in(head: Mapping[bytes, bytes], analysis: Analysis) -> list[JudgedMove] | None:
    """Return the moves of an analysis that is ready, or None if they are damaged."""
    try:
        pages = [head[page_field(number).encode()] for number in range(analysis.pages)]
        return [move for page in pages for move in msgspec.json.decode(page, type=list[JudgedMove])]
    except (KeyError, ValueError):
        return None
