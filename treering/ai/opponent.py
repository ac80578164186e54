"""The four levels for any game. A game subclasses this where it knows better."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from treering.ai.budget import Budget
from treering.ai.endgame import exact_values
from treering.ai.observation import Observation
from treering.ai.search import Playout, tree_search
from treering.games.protocol import EventT, MoveT, Rules, StateT, ViewT

Unit = Literal["points", "win_chance"]
"""Points of the final margin, or percentage points of the chance of winning."""

_TIE_BREAK_SECONDS = 0.01


class Estimate(NamedTuple, Generic[MoveT]):
    move: MoveT
    value: float
    """From 0 to 1: roughly the chance of winning after this move."""
    loss: float | None = None
    """What it gives up against the best move, in the opponent's `unit`. By default, the gap in `value`."""


def losses(ranking: Sequence[Estimate[MoveT]]) -> list[float]:
    """The `loss` of each move of a ranking, as hints show it."""
    exact = (100 * (ranking[0].value - one.value) if one.loss is None else one.loss for one in ranking)
    return [max(0.0, round(float(loss), 1)) for loss in exact]


class Opponent(Generic[StateT, MoveT, EventT, ViewT]):
    """Each level answers with one of the legal moves, or with None to let an optional move go by.

    An opponent keeps nothing between decisions: it is shared by every game with the same rules.
    """

    unit: ClassVar[Unit] = "win_chance"
    judge_type: ClassVar[str | None] = None
    """A subclass of `Judge` that analyses games in place of the generic one, as `module:Class`."""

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
        playout, started, exact = self.playout(), budget.clock(), None
        if type(playout) is Playout:  # A game's own playout knows better how to spend the time.
            exact = exact_values(playout, observation, rng, budget._replace(seconds=budget.seconds * 0.75))
            left = budget.seconds - (budget.clock() - started)
            budget = budget._replace(seconds=min(left, _TIE_BREAK_SECONDS) if exact else left)
        found = tree_search(playout, observation, rng, budget)
        if exact:  # Among equal moves, the search's order favours those after which a rival may go wrong.
            solved = [Estimate(move, exact[move]) for move, _ in found if move is not None]
            return sorted(solved, key=lambda estimate: -estimate.value)
        return [Estimate(move, value) for move, value in found if move is not None]

    def playout(self) -> Playout[StateT, MoveT]:
        """How the generic search plays a position out and judges it."""
        return Playout(self.rules)


AnyOpponent = Opponent[Any, Any, Any, Any]
