"""Solstice is judged as its hints are made: every move is played out on the same guessed hands and draws."""

from collections.abc import Sequence

from treering.ai.games.solstice.evaluation import Evaluator, deal_margin
from treering.ai.games.solstice.opponent import SolsticeOpponent
from treering.ai.games.solstice.search import SolsticeObservation
from treering.analysis.effort import Effort
from treering.analysis.judge import Judge, Judgement, leads
from treering.games.solstice.events import AnyEvent
from treering.games.solstice.moves import AnyMove
from treering.games.solstice.state import State
from treering.games.solstice.view import View

_PLAYOUTS_PER_MS = 4
_MISTAKE, _BLUNDER = 1 / 12, 1 / 6
"""As shares of what a usual deal does to the margin, which grows with the seats."""


class _ExpectedGain(Evaluator):
    """The points that a seat can expect from this deal, in place of its chance of winning."""

    def after_deal(self, winner: int, points: int) -> float:
        return points if winner == self.seat else 0


class SolsticeJudge(Judge[State, AnyMove, AnyEvent, View]):
    def __init__(self, opponent: SolsticeOpponent) -> None:
        super().__init__(opponent)
        margin = deal_margin(self.rules.seats)
        self.mistake, self.blunder = round(_MISTAKE * margin), round(_BLUNDER * margin)

    def judge_first(
        self, observation: SolsticeObservation, turn: Sequence[AnyMove], effort: Effort
    ) -> Judgement[AnyMove]:
        budget = effort.budget(_PLAYOUTS_PER_MS / len(observation.legal_moves))
        ranking = self.opponent.rank(observation, effort.rng(), budget)
        return Judgement(ranking[0].move, next(one.loss or 0 for one in ranking if one.move == turn[0]))

    def evaluate(self, state: State, observation: SolsticeObservation, effort: Effort) -> list[float]:
        scores, target = self.rules.scores(state), self.rules.options.target
        return leads([own + _ExpectedGain(seat, scores, target).of(state) for seat, own in enumerate(scores)])
