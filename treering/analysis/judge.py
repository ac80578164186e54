"""Judging the moves of any game, by tree search. A game subclasses this where it knows better."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pkgutil import resolve_name
from random import Random
from statistics import fmean, pvariance
from typing import Any, Generic, NamedTuple

from treering.ai.budget import Budget
from treering.ai.levels import opponent_for
from treering.ai.observation import Observation
from treering.ai.opponent import Opponent
from treering.ai.search import Playout, tree_search
from treering.analysis.effort import Effort
from treering.games.chance import Chance
from treering.games.protocol import AnyRules, EventT, MoveT, StateT, ViewT

_MOVES_PER_MS = 30
"""How many moves of a simple game each of a decision's four searches plays, for a millisecond of effort."""
_MOVES_IN_THE_TREE = 10


class Judgement(NamedTuple, Generic[MoveT]):
    best: MoveT
    loss: float
    """What the move that was played gives up against `best`, in the opponent's `unit`."""


class Judge(Generic[StateT, MoveT, EventT, ViewT]):
    """It judges from a seat's observation alone, so neither a secret nor later luck can sway it."""

    mistake = 15.0
    blunder = 30.0
    """The least loss that gets each verdict."""

    def __init__(self, opponent: Opponent[StateT, MoveT, EventT, ViewT]) -> None:
        self.opponent, self.rules = opponent, opponent.rules

    def judge(
        self, observation: Observation[ViewT, MoveT, EventT], turn: Sequence[MoveT], effort: Effort
    ) -> list[Judgement[MoveT]]:
        """Judge the first of the moves that a seat went on to make, or several, if that is less work."""
        if len(observation.legal_moves) == 1:
            return [Judgement(turn[0], 0)]
        return [self.judge_first(observation, turn, effort)]

    def judge_first(
        self, observation: Observation[ViewT, MoveT, EventT], turn: Sequence[MoveT], effort: Effort
    ) -> Judgement[MoveT]:
        budget = self._budget(observation, effort)
        ranking = self.opponent.rank(observation, effort.rng(), budget)
        best = ranking[0].move
        if best == turn[0]:
            return Judgement(best, 0)
        if observation.optional:
            values = {estimate.move: estimate.value for estimate in ranking}
            return Judgement(best, 100 * (values[best] - values[turn[0]]))
        # A ranking spends little on the moves that look worse, so each of the two gets a search of its own.
        better, played = (
            [outcome[observation.seat] for outcome in self._outcomes(observation, move, effort, budget)]
            for move in (best, turn[0])
        )
        error = math.sqrt(pvariance(better) / len(better) + pvariance(played) / len(played))
        return Judgement(best, 100 * (fmean(better) - fmean(played) - error))

    def evaluate(
        self, state: StateT, observation: Observation[ViewT, MoveT, EventT], effort: Effort
    ) -> Sequence[float]:
        """How each seat stands as one of them is about to move. It is for the chart, and may use secrets."""
        outcomes = self._outcomes(observation, None, effort, self._budget(observation, effort))
        return [100 * fmean(own) for own in zip(*outcomes, strict=True)]

    def _outcomes(
        self,
        observation: Observation[ViewT, MoveT, EventT],
        opening: MoveT | None,
        effort: Effort,
        budget: Budget,
    ) -> list[list[float]]:
        """How the later half of a search's playouts ended. By then the tree has found the good replies."""
        playout = _RecordedPlayout(self.opponent.playout(), opening)
        tree_search(playout, observation, effort.rng(), budget)
        return playout.outcomes[len(playout.outcomes) // 2 :]

    def _budget(self, observation: Observation[ViewT, MoveT, EventT], effort: Effort) -> Budget:
        """Fewer iterations where the rest of the game is long, which one playout shows."""
        rng, playout, length = effort.rng(), self.opponent.playout(), 0
        state = self.rules.sample(observation.view, observation.seat, rng)
        while length < playout.horizon and (to_move := self.rules.to_move(state)):
            self.rules.play(state, to_move[0], playout.move(state, to_move[0], rng), Chance(rng))
            length += 1
        return effort.budget(_MOVES_PER_MS / (length + _MOVES_IN_THE_TREE))


class _RecordedPlayout(Playout[StateT, MoveT]):
    """A game's own playout, which keeps its outcomes, and holds the search to one first move if given it."""

    def __init__(self, inner: Playout[StateT, MoveT], opening: MoveT | None) -> None:
        super().__init__(inner.rules)
        self.exploration = inner.exploration
        self.outcomes: list[list[float]] = []
        self._inner, self._opening, self._at_root = inner, opening, True

    def candidates(self, state: StateT, seat: int) -> list[MoveT]:
        at_root, self._at_root = self._at_root, False
        if at_root and self._opening is not None:
            return [self._opening]
        return self._inner.candidates(state, seat)

    def run(self, state: StateT, rng: Random, chance: Chance) -> list[float]:
        self._at_root = True
        self.outcomes.append(self._inner.run(state, rng, chance))
        return self.outcomes[-1]


AnyJudge = Judge[Any, Any, Any, Any]


@lru_cache(maxsize=256)
def judge_for(rules: AnyRules) -> AnyJudge:
    """The judge that the game's opponent names, and else the generic one."""
    opponent = opponent_for(rules)
    judge: AnyJudge = (resolve_name(opponent.judge_type) if opponent.judge_type else Judge)(opponent)
    return judge


def leads(points: Sequence[float]) -> list[float]:
    """By how much each seat is ahead of its average rival. A seat that plays alone has its own points."""
    return [own - (sum(points) - own) / max(len(points) - 1, 1) for own in points]
