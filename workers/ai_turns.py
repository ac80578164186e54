"""Playing the seats of built-in AIs, and of those who resigned or ran out of time."""

import hashlib
import logging
from random import Random

from service.clock import now
from service.games import Visit
from service.root import Service
from service.work import Work
from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.games.records import Move
from treering.games.refusals import IllegalMove
from treering.table import commands
from treering.table.log import By, Entry
from workers.standing import command_for, stands
from workers.thinking import fair_budget, guarded, sight_for, taking_at_least

logger = logging.getLogger(__name__)

_QUICK = Budget(0.01)
"""What the levels below `hard` appear to take in a game with secrets."""

_MARGIN = 0.9
"""A search stops a little early, so that the padding after it hides how its last step ran over."""


def play(service: Service, work: Work) -> None:
    while True:
        visit = service.games.visit(work.game)
        if not stands(work, visit):
            return
        move = _choose(service, visit, work)
        if move is None:
            return
        try:
            _make(service, visit, work, move)
        except IllegalMove:
            continue  # Another seat's move has spoiled it. Any that left it legal cost no thinking.
        return


def _choose(service: Service, visit: Visit, work: Work) -> Move | None:
    rules, level = visit.table.rules, visit.table.seats[work.seat].level
    assert level is not None
    budget = fair_budget(service) if level == "hard" else _QUICK
    sight, rng = sight_for(service.games, visit, work.seat), _rng(visit, work)
    with taking_at_least(budget.seconds if rules.has_secrets() else 0):
        searching = Budget(budget.seconds * _MARGIN)
        answer = guarded(lambda: choose(level, rules, sight, rng, searching), budget.seconds, work.encode())
    if answer == [None] and sight.optional:
        return None
    if answer and answer[0] in sight.legal_moves:
        return answer[0]
    if answer:
        logger.error("the AI chose a move that is not legal at %s", work.encode())
    fallback: Move = Random().choice(sight.legal_moves)
    return fallback


def _rng(visit: Visit, work: Work) -> Random:
    """The AI's own luck. In a seeded game it repeats, and the hash keeps the seed from the AI."""
    if not visit.table.seeded:
        return Random()
    return Random(hashlib.sha256(f"ai:{work.seat}:{work.mark}:".encode() + visit.head.seed).digest())


def _make(service: Service, visit: Visit, work: Work, move: Move) -> None:
    def decide(visit: Visit) -> list[Entry]:
        seat_state = visit.table.seats[work.seat]
        by: By = "takeover" if seat_state.resigned else "timeout" if seat_state.overdue else "player"
        return commands.play(visit.table, work.seat, move, visit.chance(), now(), by=by)

    command_for(service.games, work, decide, visit)
