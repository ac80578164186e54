"""Photosynthesis is judged a turn at a time, by the forest that the turn leaves.

The turn that was played and the best ones that `hard` finds are all played on alike. A move loses the gap
between the best turn that was within reach before it, and the best that still is after it.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from treering.ai.games.photosynthesis.evaluation import lead_of
from treering.ai.games.photosynthesis.opponent import PhotosynthesisObservation, PhotosynthesisOpponent
from treering.ai.games.photosynthesis.search import best_turns
from treering.ai.games.photosynthesis.turns import END_TURN, Turn
from treering.analysis.effort import Effort
from treering.analysis.judge import Judge, Judgement, leads
from treering.games.photosynthesis.events import AnyEvent
from treering.games.photosynthesis.moves import AnyMove
from treering.games.photosynthesis.state import State
from treering.games.photosynthesis.view import View, state_of

_POSITIONS_PER_MS = 1.5
_RIVALS_PER_MS = 0.03
"""How many of the search's turns are set against the one that was played."""
_TURNS_PER_MS = 0.08
"""For how many turns each is played on."""


class _Plan(NamedTuple):
    """The moves that are left of a turn, and the lead that it gives."""

    moves: tuple[AnyMove, ...]
    value: float


class PhotosynthesisJudge(Judge[State, AnyMove, AnyEvent, View]):
    mistake = 2.0
    blunder = 7.0
    opponent: PhotosynthesisOpponent

    def judge(
        self, observation: PhotosynthesisObservation, turn: Sequence[AnyMove], effort: Effort
    ) -> list[Judgement[AnyMove]]:
        builder, seat = self.opponent.builder, observation.seat
        steps = [builder.begin(state_of(observation.view), seat)]
        for move in turn:
            steps.append(steps[-1] if move == END_TURN else builder.then(steps[-1], move))
        played = steps[-1] if turn[-1].ends_turn else self._finished(steps[-1])
        found = best_turns(builder, steps[0].state, seat, effort.rng(), effort.budget(_POSITIONS_PER_MS))
        rivals = [candidate.turn for candidate in found[: effort.count(_RIVALS_PER_MS)]]
        depth = effort.count(_TURNS_PER_MS, least=2, most=12)
        plans = [self._plan(each, depth) for each in (played, *rivals)]

        judgements = []
        best = max(plans, key=lambda plan: plan.value)
        for made, move in enumerate(turn, 1):
            after = steps[made]
            plans = [rest for plan in plans if (rest := self._after(plan, move, after))]
            if not move.ends_turn and all(plan.value < best.value for plan in plans):
                # The best turn is out of reach, but another may make up for this move.
                mended = self._plan(self._finished(after), depth)
                plans.append(_Plan(mended.moves[made:], min(mended.value, best.value)))
            left = max(plans, key=lambda plan: plan.value)
            judgements.append(Judgement(best.moves[0] if best.moves else END_TURN, best.value - left.value))
            best = left
        return judgements

    def evaluate(self, state: State, observation: PhotosynthesisObservation, effort: Effort) -> list[float]:
        if not state.round:  # Whoever has placed a tree more would seem far ahead.
            return [0] * self.rules.seats
        return leads(self._finished(self.opponent.builder.begin(state, observation.seat)).points)

    def _finished(self, turn: Turn) -> Turn:
        while better := self.opponent.builder.improved(turn):
            turn = better
        return turn

    def _plan(self, turn: Turn, depth: int) -> _Plan:
        """The value is a mean over the turns that follow, since any one of them rests on many guesses."""
        latest, points = turn, [turn.points]
        for _ in range(depth):
            following = self.opponent.builder.following(latest)
            if following is None:
                return _Plan(turn.moves, lead_of(turn.seat, latest.points))
            latest = self._finished(following)
            points.append(latest.points)
        return _Plan(turn.moves, fmean(lead_of(turn.seat, each) for each in points))

    def _after(self, plan: _Plan, move: AnyMove, after: Turn) -> _Plan | None:
        """What is left of a plan once `move` is made, wherever it came in the plan. None if it is spoilt."""
        if move == END_TURN:
            return None if plan.moves else plan
        if move not in plan.moves:
            return None
        rest = list(plan.moves)
        rest.remove(move)
        for later in rest:
            if self.rules.refusal(after.state, after.seat, later):
                return None
            after = self.opponent.builder.then(after, later)
        return _Plan(tuple(rest), plan.value)
