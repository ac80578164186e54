"""Running a built-in AI on a server: its share of the cores, and a guard in case it fails."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.jobs.schedule import has_person
from service.settings import Settings, variable
from service.storage.redis.broker import BACKGROUND, THINK, URGENT, Broker
from treering.ai.budget import Budget
from treering.ai.observation import RECENT_EVENTS, AnyObservation, observe

logger = logging.getLogger(__name__)

T = TypeVar("T")

OVERRUN_SECONDS = 3.0
"""How far past its budget an AI may run before its answer is given up."""

_LEAST_SECONDS = 0.005


def observation_for(games: Games, game: LoadedGame, seat: int) -> AnyObservation:
    recent = games.entries(game, max(game.table.version - RECENT_EVENTS, 0))
    return observe(game.table, seat, list(recent))


def fair_budget(game: LoadedGame, settings: Settings, broker: Broker) -> Budget:
    """Return the time for one search. A game with a person shares only with others that have one."""
    waiting = broker.depth(THINK, [URGENT] if has_person(game.table) else [URGENT, BACKGROUND])
    # A container sees every core of its host, so what counts is how many processes were started to think.
    thinkers = int(os.environ.get(variable("thinkers")) or os.cpu_count() or 1)
    return share(settings.think_ms / 1000, waiting, thinkers)


def share(seconds: float, waiting: int, cores: int) -> Budget:
    """Return a budget small enough that all who wait are served in about the time of one full think."""
    return Budget(min(seconds, max(seconds * cores / (cores + waiting), _LEAST_SECONDS)))


def guarded(
    think: Callable[[], T], seconds: float, what: str, clock: Callable[[], float] = time.monotonic
) -> list[T]:
    """Return the answer of `think` in a list, which is empty if it raised or overran. Either is logged."""
    answer: list[T] = []

    def run() -> None:
        try:
            answer.append(think())
        except Exception:
            logger.exception("the AI failed at %s", what)

    thread = threading.Thread(target=run, name="ai", daemon=True)
    until = clock() + seconds + OVERRUN_SECONDS
    thread.start()
    while thread.is_alive() and (left := until - clock()) > 0:
        thread.join(left)
    if thread.is_alive():
        logger.error("the AI overran its budget at %s", what)
        return []
    return answer


@contextmanager
def taking_at_least(seconds: float) -> Iterator[None]:
    """Make the block last `seconds` at least, since a quick move would hint at what a seat holds."""
    started = time.monotonic()
    yield
    time.sleep(max(started + seconds - time.monotonic(), 0))
