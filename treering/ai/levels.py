"""Asking a built-in opponent for a move."""

from functools import lru_cache
from pkgutil import resolve_name
from random import Random

from treering.ai.budget import Budget
from treering.ai.observation import AnyObservation
from treering.ai.opponent import AnyOpponent, Opponent
from treering.games.protocol import AnyRules
from treering.games.records import Move
from treering.table.seats import Level


@lru_cache(maxsize=256)
def opponent_for(rules: AnyRules) -> AnyOpponent:
    """The game's own opponent if it brings one, and else the generic one."""
    named = rules.opponent_type or Opponent
    opponent: AnyOpponent = (resolve_name(named) if isinstance(named, str) else named)(rules)
    return opponent


def choose(
    level: Level, rules: AnyRules, observation: AnyObservation, rng: Random, budget: Budget
) -> Move | None:
    """A legal move, or None to let an optional move go by. Only `hard` spends the budget."""
    opponent = opponent_for(rules)
    if level == "hard":
        move: Move | None = opponent.hard(observation, rng, budget)
    else:
        move = {"random": opponent.random, "easy": opponent.easy, "medium": opponent.medium}[level](
            observation, rng
        )
    return move
