"""Ranking a seat's moves with the search that `hard` uses."""

from random import Random

from msgspec.structs import replace

from service.root import Service
from service.work import Work
from treering.ai.levels import opponent_for
from treering.games.records import plain
from workers.thinking import fair_budget, guarded, sight_for


def rank_moves(service: Service, work: Work) -> None:
    drawer = service.hints.of(work.game)
    hint = drawer.get(str(work.seat))
    if hint is None or hint.id != work.mark or hint.status != "pending":
        return
    visit = service.games.visit(work.game, at=hint.version)
    sight, budget = sight_for(service.games, visit, work.seat), fair_budget(service)
    opponent = opponent_for(visit.table.rules)
    answer = guarded(lambda: opponent.rank(sight, Random(), budget), budget.seconds, work.encode())
    moves = tuple((plain(move), round(value, 4)) for ranking in answer for move, value in ranking)
    drawer.swap(str(work.seat), replace(hint, status="ready" if answer else "failed", moves=moves))
    service.games.logs.announce(work.game)
