"""Playing the seats of built-in AIs, and of those who resigned or ran out of time."""

import hashlib
import logging
from random import Random

from service.clock import now
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.settings import Settings
from service.storage.records import Job
from service.storage.redis.broker import Broker
from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.games.records import Move
from treering.games.refusals import IllegalMove
from treering.table import commands
from treering.table.log import By
from workers.pending import command_if_pending, is_pending
from workers.thinking import fair_budget, guarded, observation_for, taking_at_least

logger = logging.getLogger(__name__)

_QUICK = Budget(0.01)
"""The budget of the levels below `hard`. In a game with secrets they take all of it, to hide their hand."""

_MARGIN = 0.9
"""A search stops a little early, so that the padding after it hides how its last step ran over."""


def play(job: Job, *, games: Games, settings: Settings, broker: Broker) -> None:
    while True:
        game = games.load(job.game_id)
        if not is_pending(job, game):
            return
        searches = game.table.seats[job.seat].level == "hard"
        budget = fair_budget(game, settings, broker) if searches else _QUICK
        move = _choose(games, game, job, budget)
        if move is None:
            return
        try:
            _make(games, game, job, move)
        except IllegalMove:
            continue  # Another seat has moved meanwhile, and made this move illegal.
        return


def _choose(games: Games, game: LoadedGame, job: Job, budget: Budget) -> Move | None:
    """Return the AI's move, a random one if the AI fails, or None if it declines to move out of turn."""
    rules, level = game.table.rules, game.table.seats[job.seat].level
    assert level is not None
    observation, rng = observation_for(games, game, job.seat), _rng(game, job)
    with taking_at_least(budget.seconds if rules.has_secrets() else 0):
        search = Budget(budget.seconds * _MARGIN)
        answer = guarded(lambda: choose(level, rules, observation, rng, search), budget.seconds, job.encode())
    if answer == [None] and observation.optional:
        return None
    if answer and answer[0] in observation.legal_moves:
        return answer[0]
    if answer:
        logger.error("the AI chose a move that is not legal at %s", job.encode())
    fallback: Move = Random().choice(observation.legal_moves)
    return fallback


def _rng(game: LoadedGame, job: Job) -> Random:
    """Return the AI's own generator. In a seeded game it repeats, and the hash hides the seed from the AI."""
    if not game.table.seeded:
        return Random()
    return Random(hashlib.sha256(f"ai:{job.seat}:{job.subject}:".encode() + game.record.seed).digest())


def _make(games: Games, game: LoadedGame, job: Job, move: Move) -> None:
    def decide(game: LoadedGame) -> commands.Commit:
        seat_state = game.table.seats[job.seat]
        by: By = "takeover" if seat_state.resigned else "timeout" if seat_state.overdue else "player"
        return commands.play(game.table, job.seat, move, game.chance(), now(), by=by)

    command_if_pending(games, job, decide, game)
