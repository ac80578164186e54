"""Ranking a seat's moves with the search that `hard` uses."""

from random import Random

from msgspec.structs import replace

from service.games.commands import Games
from service.settings import Settings
from service.storage.records import Job
from service.storage.redis.broker import Broker
from service.storage.redis.hints import HintStore
from treering.ai.levels import opponent_for
from treering.ai.opponent import losses
from treering.games.records import plain
from workers.thinking import fair_budget, guarded, observation_for


def rank_moves(job: Job, *, games: Games, hint_store: HintStore, settings: Settings, broker: Broker) -> None:
    hints = hint_store.of(job.game_id)
    hint = hints.get(str(job.seat))
    if hint is None or hint.id != job.subject or hint.status != "pending":
        return
    game = games.load(job.game_id, at=hint.version)
    observation, budget = observation_for(games, game, job.seat), fair_budget(game, settings, broker)
    opponent = opponent_for(game.table.rules)
    answer = guarded(lambda: opponent.rank(observation, Random(), budget), budget.seconds, job.encode())
    ranking = answer[0] if answer else []
    moves = tuple((plain(estimate.move), round(estimate.value, 4)) for estimate in ranking)
    done = replace(hint, status="ready" if answer else "failed", moves=moves, losses=tuple(losses(ranking)))
    hints.compare_and_set(str(job.seat), done)
    games.logs.notify(game.id)
