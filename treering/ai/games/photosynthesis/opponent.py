"""The AI levels of Photosynthesis, and its hints."""

import math
from collections.abc import Iterable
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.photosynthesis.evaluation import STAGES, Evaluator, fitted_weights
from treering.ai.games.photosynthesis.search import best_turns
from treering.ai.games.photosynthesis.turns import Turn, TurnBuilder, noise
from treering.ai.observation import Observation
from treering.ai.opponent import Estimate, Opponent
from treering.games.photosynthesis.events import AnyEvent
from treering.games.photosynthesis.moves import AnyMove
from treering.games.photosynthesis.rules import Photosynthesis
from treering.games.photosynthesis.state import State
from treering.games.photosynthesis.view import View, state_of

PhotosynthesisObservation = Observation[View, AnyMove, AnyEvent]

_EASY_NOTICES = 0.35
"""The share of its possible steps that `easy` thinks of."""

_AS_GOOD_AS_WON = 0.9999
"""While its chance is above this, `hard` leaves the processor to other games."""

_EARLY_SPREAD = 6.5
_LAST_SPREAD = 1.5
"""The lead in points that makes a win e times as likely as a loss, at the start and in the last round."""


class PhotosynthesisOpponent(Opponent[State, AnyMove, AnyEvent, View]):
    unit = "points"
    judge_type = "treering.analysis.judges.photosynthesis:PhotosynthesisJudge"

    def __init__(self, rules: Photosynthesis) -> None:
        super().__init__(rules)
        self.builder = TurnBuilder(Evaluator(rules, fitted_weights()[rules.seats]))

    def easy(self, observation: PhotosynthesisObservation, rng: Random) -> AnyMove:
        """The best of a random third of the steps that are open to it."""
        if observation.view.round == 0:
            return rng.choice(observation.legal_moves)
        turn = self._begin(observation)
        return _best(turn, (step for step in self.builder.steps(turn) if rng.random() < _EASY_NOTICES), rng)

    def medium(self, observation: PhotosynthesisObservation, rng: Random) -> AnyMove:
        """The step after which the forest looks best."""
        turn = self._begin(observation)
        return _best(turn, self.builder.steps(turn), rng)

    def hard(self, observation: PhotosynthesisObservation, rng: Random, budget: Budget) -> AnyMove | None:
        if _chance_of_winning(self._begin(observation).points, observation) > _AS_GOOD_AS_WON:
            return self.medium(observation, rng)
        if len(observation.legal_moves) == 1:
            return observation.legal_moves[0]
        return best_turns(self.builder, state_of(observation.view), observation.seat, rng, budget)[0].moves[0]

    def rank(
        self, observation: PhotosynthesisObservation, rng: Random, budget: Budget
    ) -> list[Estimate[AnyMove]]:
        seat = observation.seat
        candidates = best_turns(self.builder, state_of(observation.view), seat, rng, budget, exact=True)
        best, unranked = candidates[0], set(observation.legal_moves)
        after_best = best.turn.points[:]
        after_best[seat] += best.lead - best.prior
        if observation.view.round == 0:  # Having placed a tree before the others is no lead.
            after_best = [0.0] * len(after_best)
        estimates: list[Estimate[AnyMove]] = []
        for candidate in candidates:
            points = after_best[:]
            points[seat] -= candidate.loss
            # The order within a turn seldom matters, so each move that is open now shares its estimate.
            for move in candidate.moves:
                if move in unranked:
                    unranked.remove(move)
                    estimates.append(Estimate(move, _chance_of_winning(points, observation), candidate.loss))
        return estimates

    def _begin(self, observation: PhotosynthesisObservation) -> Turn:
        return self.builder.begin(state_of(observation.view), observation.seat)


def _best(turn: Turn, steps: Iterable[Turn], rng: Random) -> AnyMove:
    gaining = [step for step in steps if step.lead > turn.lead or step.is_over]
    return max(gaining, key=lambda step: step.lead + noise(turn.state, rng), default=turn).first_move


def _chance_of_winning(points: list[float], observation: PhotosynthesisObservation) -> float:
    spread = _LAST_SPREAD + _EARLY_SPREAD * math.sqrt(
        (observation.view.rounds - observation.view.round) / STAGES
    )
    odds = [math.exp((own - max(points)) / spread) for own in points]
    return odds[observation.seat] / sum(odds)
