"""Analysing a game in short slices. Each is saved, and the next waits behind every game in play."""

import logging
import time
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from service.clock import now
from service.games.commands import Games
from service.storage.records import Job, Reschedule
from service.storage.redis.analyses import AnalysisStore
from treering.ai.observation import RECENT_EVENTS
from treering.analysis.moves import JudgedMove, Step, judge_moves
from treering.analysis.turns import turns_after
from workers.thinking import guarded

logger = logging.getLogger(__name__)

SLICE_SECONDS = 0.15
"""No move is begun after this much CPU time. A live game's search may have to wait for one slice."""
_MOST_TURNS = 20
_MOST_SECONDS = 60
"""The CPU time after which a slice is given up, and the analysis has failed."""


def analyse(job: Job, *, games: Games, analysis_store: AnalysisStore) -> Reschedule | None:
    try:
        found = analysis_store.in_progress(job.game_id)
    except ValueError:
        logger.error("the analysis is damaged, and starts afresh when it is next asked for")
        return None
    if found is None:
        return None
    analysis, last_page = found
    game = games.load(job.game_id)
    table = games.load(game.id, at=analysis.version).table
    turns = turns_after(table, games.entries(game, max(table.version - RECENT_EVENTS, 0)))
    # They are read here, so that an outage of Redis is not taken for a failure of the analysis.
    next_turns = list(islice(turns, _MOST_TURNS))
    end = game.table.version if len(next_turns) < _MOST_TURNS else next_turns[-1][-1].commit
    steps = judge_moves(next_turns, analysis.think_ms)

    answer = guarded(lambda: _slice(steps, end), _MOST_SECONDS, job.encode(), time.process_time)
    moves, version = answer[0] if answer else ([], analysis.version)
    status = "failed" if not answer else "ready" if version == game.table.version else "pending"
    after = replace(analysis, status=status, version=version)
    analysis_store.advance(game.id, analysis, after, last_page, moves)
    if status == "pending":
        return Reschedule(now())
    games.logs.notify(game.id)
    return None


def _slice(steps: Iterator[Step], end: int) -> Step:
    until = time.thread_time() + SLICE_SECONDS
    moves: list[JudgedMove] = []
    for step in steps:
        moves += step.moves
        if time.thread_time() >= until:
            return Step(moves, step.version)
    return Step(moves, end)
