"""Hints with no server."""

import random

from treering.ai.budget import Budget
from treering.ai.levels import opponent_for
from treering.ai.opponent import losses
from treering.games.records import plain
from treering.games.refusals import NotYourTurn
from treering.offline.playthrough import OFFLINE_ID, Playthrough
from treering.wire import Json


def hints_for(game: Playthrough, seat: int, budget: Budget) -> Json:
    observation = game.observation(seat)
    if not observation.legal_moves:
        raise NotYourTurn("you have no move to make now, so there is nothing to rank")
    opponent, version = opponent_for(game.rules), game.table().version
    ranking = opponent.rank(observation, random.Random(random.getrandbits(64)), budget)
    moves = [
        {"move": plain(estimate.move), "estimate": round(estimate.value, 4), "loss": loss}
        for estimate, loss in zip(ranking, losses(ranking), strict=True)
    ]
    return {"id": OFFLINE_ID, "status": "ready", "version": version, "unit": opponent.unit, "moves": moves}
