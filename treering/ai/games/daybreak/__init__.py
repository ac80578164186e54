"""Daybreak's computer seats, which play as teammates: every level weighs what the whole team gains."""

from math import exp
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.daybreak.counsel import Counsel
from treering.ai.games.daybreak.lore import Lore
from treering.ai.games.daybreak.planning import Planner
from treering.ai.games.daybreak.prospects import odds_of_winning
from treering.ai.games.daybreak.weights import Weights
from treering.ai.observation import Observation
from treering.ai.opponent import Estimate, Opponent
from treering.games.daybreak.events import AnyEvent
from treering.games.daybreak.moves import AnyMove
from treering.games.daybreak.rules import Daybreak
from treering.games.daybreak.state import State
from treering.games.daybreak.view import View, state_of

DaybreakSight = Observation[View, AnyMove, AnyEvent]

_SLOPPINESS = 0.35
"""How far `easy` misjudges a move, in cuts."""
_ODDS_A_CUT = 0.6
"""What one cut for every seat does to the log-odds of winning."""


class Teammate(Opponent[State, AnyMove, AnyEvent, View]):
    rules: Daybreak

    def __init__(self, rules: Daybreak) -> None:
        super().__init__(rules)
        self.lore = Lore(rules.box, Weights())

    def counsel(self, state: State, seat: int) -> Counsel:
        return Counsel(self.lore, state, seat)

    def easy(self, observation: DaybreakSight, rng: Random) -> AnyMove:
        gains = self.counsel(state_of(observation.view), observation.seat).gains()
        return max(gains, key=lambda move: rng.gauss(gains[move], _SLOPPINESS))

    def medium(self, observation: DaybreakSight, rng: Random) -> AnyMove:
        return self.counsel(state_of(observation.view), observation.seat).best()

    def hard(self, observation: DaybreakSight, rng: Random, budget: Budget) -> AnyMove:
        if len(observation.legal_moves) == 1:
            return observation.legal_moves[0]
        counsel = self.counsel(state_of(observation.view), observation.seat)
        first_thought = counsel.best()
        if observation.view.phase != "local" or counsel.is_free(first_thought):
            return first_thought
        worths = Planner(self.rules, counsel, rng).search(budget)
        return max(worths, key=worths.__getitem__)

    def rank(self, observation: DaybreakSight, rng: Random, budget: Budget) -> list[Estimate[AnyMove]]:
        state = state_of(observation.view)
        counsel = self.counsel(state, observation.seat)
        if state.phase == "local":
            worths = Planner(self.rules, counsel, rng).survey(observation.legal_moves, budget)
        else:
            worths = counsel.gains()
        best, odds = max(worths.values()), odds_of_winning(self.lore, state)
        estimates = []
        for move in sorted(observation.legal_moves, key=worths.__getitem__, reverse=True):
            after = odds + _ODDS_A_CUT * (worths[move] - best) / self.rules.seats
            estimates.append(Estimate(move, 1 / (1 + exp(min(-after, 50)))))
        return estimates


OPPONENT = Teammate
