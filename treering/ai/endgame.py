"""Solving the last moves of a duel exactly, where a tree search would only estimate them."""

from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec

from treering.ai.budget import Budget
from treering.ai.observation import Observation
from treering.ai.search import Playout
from treering.games.chance import Chance
from treering.games.protocol import MoveT

MOST_MOVES = 10
"""A longer line ends the attempt, so it costs next to nothing until the end is near."""


class _Unsolvable(Exception):
    """The game goes on for too long, or depends on chance."""


class _NoChance(Chance):
    def __init__(self) -> None:
        pass

    def index(self, pool: Sequence[object]) -> int:
        raise _Unsolvable


def exact_values(
    playout: Playout[Any, MoveT], observation: Observation[Any, MoveT, Any], rng: Random, budget: Budget
) -> dict[MoveT, float] | None:
    """What each legal move is worth with perfect play, from 0 to 1. None if that is out of reach."""
    rules, seat = playout.rules, observation.seat
    if rules.seats != 2 or rules.cooperative or rules.has_secrets() or rules.has_reactions():
        return None
    known: dict[bytes, float] = {}
    ticks, chance = budget.ticks(), _NoChance()

    def value_after(before: Any, mover: int, move: MoveT, depth: int) -> float:
        rules.play(state := rules.copy(before), mover, move, chance)
        if (key := msgspec.json.encode(state)) not in known:
            known[key] = value_of(state, depth)
        return known[key]

    def value_of(state: Any, depth: int) -> float:
        if not (to_move := rules.to_move(state)):
            return playout.evaluate(state)[seat]
        if depth == MOST_MOVES or next(ticks, None) is None:
            raise _Unsolvable
        better, ideal = (max, 1.0) if to_move[0] == seat else (min, 0.0)
        best = 1 - ideal
        for move in rules.legal_moves(state, to_move[0]):
            if (best := better(best, value_after(state, to_move[0], move, depth + 1))) == ideal:
                break
        return best

    start = rules.sample(observation.view, seat, rng)
    try:
        return {move: value_after(start, seat, move, 1) for move in observation.legal_moves}
    except _Unsolvable:
        return None
