"""The four levels for any game. A game subclasses this where it knows better."""

from random import Random
from typing import Any, Generic, NamedTuple

from treering.ai.budget import Budget
from treering.ai.observation import Observation
from treering.ai.search import Playout, tree_search
from treering.games.protocol import EventT, MoveT, Rules, StateT, ViewT


class Estimate(NamedTuple, Generic[MoveT]):
    move: MoveT
    value: float
    """From 0 to 1: roughly the chance of winning after this move."""


class Opponent(Generic[StateT, MoveT, EventT, ViewT]):
    """Each level answers with one of the legal moves, or with None to let an optional move go by.

    An opponent keeps nothing between decisions: it is shared by every game with the same rules.
    """

    def __init__(self, rules: Rules[Any, StateT, MoveT, EventT, ViewT]) -> None:
        self.rules = rules

    def random(self, observation: Observation[ViewT, MoveT, EventT], rng: Random) -> MoveT | None:
        return rng.choice(observation.legal_moves)

    def easy(self, observation: Observation[ViewT, MoveT, EventT], rng: Random) -> MoveT | None:
        return self.hard(observation, rng, Budget(iterations=10))

    def medium(self, observation: Observation[ViewT, MoveT, EventT], rng: Random) -> MoveT | None:
        return self.hard(observation, rng, Budget(iterations=60))

    def hard(
        self, observation: Observation[ViewT, MoveT, EventT], rng: Random, budget: Budget
    ) -> MoveT | None:
        if observation.optional:
            return tree_search(self.playout(), observation, rng, budget)[0][0]
        if len(observation.legal_moves) == 1:
            return observation.legal_moves[0]
        return self.rank(observation, rng, budget)[0].move

    def rank(
        self, observation: Observation[ViewT, MoveT, EventT], rng: Random, budget: Budget
    ) -> list[Estimate[MoveT]]:
        """Every legal move with an estimate, best first: the choice of `hard`, and the hints."""
        found = tree_search(self.playout(), observation, rng, budget)
        return [Estimate(move, value) for move, value in found if move is not None]

    def playout(self) -> Playout[StateT, MoveT]:
        """How the generic search plays a position out and judges it."""
        return Playout(self.rules)


AnyOpponent = Opponent[Any, Any, Any, Any]
