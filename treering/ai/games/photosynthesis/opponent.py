"""The levels for Photosynthesis."""

import math
from collections.abc import Iterable
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.photosynthesis.outlook import STAGES, Outlook, fitted_weights
from treering.ai.games.photosynthesis.race import race
from treering.ai.games.photosynthesis.turns import END_TURN, Planner, Turn, whim
from treering.ai.observation import Observation
from treering.ai.opponent import Estimate, Opponent
from treering.games.photosynthesis.events import AnyEvent
from treering.games.photosynthesis.moves import AnyMove
from treering.games.photosynthesis.rules import Photosynthesis
from treering.games.photosynthesis.state import State
from treering.games.photosynthesis.view import View, state_of

ForestSight = Observation[View, AnyMove, AnyEvent]

_EASY_NOTICES = 0.35
"""The share of its possible steps that `easy` thinks of."""

_AS_GOOD_AS_WON = 0.9999
"""While its chance is above this, `hard` leaves the processor to other games."""

_EARLY_DOUBT = 6.5
_LAST_DOUBT = 1.5
"""The lead in points that makes a win e times as likely as a loss, at the start and in the last round."""


class PhotosynthesisOpponent(Opponent[State, AnyMove, AnyEvent, View]):
    def __init__(self, rules: Photosynthesis) -> None:
        super().__init__(rules)
        self.planner = Planner(Outlook(rules, fitted_weights()[rules.seats]))

    def easy(self, observation: ForestSight, rng: Random) -> AnyMove:
        """It means well, but overlooks most of what it could do."""
        if observation.view.round == 0:
            return rng.choice(observation.legal_moves)
        turn = self._begin(observation)
        return _best(turn, (step for step in self.planner.steps(turn) if rng.random() < _EASY_NOTICES), rng)

    def medium(self, observation: ForestSight, rng: Random) -> AnyMove:
        """The step after which the forest looks best."""
        turn = self._begin(observation)
        return _best(turn, self.planner.steps(turn), rng)

    def hard(self, observation: ForestSight, rng: Random, budget: Budget) -> AnyMove | None:
        if _chance_of_winning(self._begin(observation).points, observation) > _AS_GOOD_AS_WON:
            return self.medium(observation, rng)
        return super().hard(observation, rng, budget)

    def rank(self, observation: ForestSight, rng: Random, budget: Budget) -> list[Estimate[AnyMove]]:
        unranked = set(observation.legal_moves)
        estimates: list[Estimate[AnyMove]] = []
        value = 1.0
        for candidate in race(self.planner, state_of(observation.view), observation.seat, rng, budget):
            # The order within a turn seldom matters, so each move that is open now shares its estimate.
            for move in candidate.turn.moves or (END_TURN,):
                if move in unranked:
                    unranked.remove(move)
                    value = min(value, _chance_of_winning(candidate.outlooks[-1], observation))
                    estimates.append(Estimate(move, value))
        return estimates

    def _begin(self, observation: ForestSight) -> Turn:
        return self.planner.begin(state_of(observation.view), observation.seat)


def _best(turn: Turn, steps: Iterable[Turn], rng: Random) -> AnyMove:
    gaining = [step for step in steps if step.lead > turn.lead or step.is_over]
    return max(gaining, key=lambda step: step.lead + whim(turn.state, rng), default=turn).first_move


def _chance_of_winning(points: list[float], observation: ForestSight) -> float:
    doubt = _LAST_DOUBT + _EARLY_DOUBT * math.sqrt(
        (observation.view.rounds - observation.view.round) / STAGES
    )
    odds = [math.exp((own - max(points)) / doubt) for own in points]
    return odds[observation.seat] / sum(odds)
