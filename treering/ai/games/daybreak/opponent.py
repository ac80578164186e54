"""The AI levels of Daybreak, and its hints."""

from math import exp, tanh
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.daybreak.analysis import PackAnalysis
from treering.ai.games.daybreak.heuristic import Heuristic
from treering.ai.games.daybreak.search import Search
from treering.ai.games.daybreak.weights import Weights
from treering.ai.games.daybreak.win_chance import log_odds_of_winning
from treering.ai.observation import Observation
from treering.ai.opponent import Estimate, Opponent
from treering.games.daybreak.events import AnyEvent
from treering.games.daybreak.moves import AnyMove
from treering.games.daybreak.rules import Daybreak
from treering.games.daybreak.state import State
from treering.games.daybreak.view.records import View, state_of

DaybreakObservation = Observation[View, AnyMove, AnyEvent]

_EASY_NOISE = 0.35
"""How far `easy` misjudges a move, in cuts."""
_LOG_ODDS_PER_CUT = 0.6
"""What one cut for every seat does to the log-odds of winning."""


class DaybreakOpponent(Opponent[State, AnyMove, AnyEvent, View]):
    judge_type = "treering.analysis.judges.daybreak:DaybreakJudge"
    rules: Daybreak

    def __init__(self, rules: Daybreak) -> None:
        super().__init__(rules)
        self.analysis = PackAnalysis(rules.content, Weights())

    def heuristic(self, state: State, seat: int) -> Heuristic:
        return Heuristic(self.analysis, state, seat)

    def easy(self, observation: DaybreakObservation, rng: Random) -> AnyMove:
        gains = self.heuristic(state_of(observation.view), observation.seat).gains()
        return max(gains, key=lambda move: rng.gauss(gains[move], _EASY_NOISE))

    def medium(self, observation: DaybreakObservation, rng: Random) -> AnyMove:
        return self.heuristic(state_of(observation.view), observation.seat).best()

    def hard(self, observation: DaybreakObservation, rng: Random, budget: Budget) -> AnyMove:
        if len(observation.legal_moves) == 1:
            return observation.legal_moves[0]
        out_of_time = budget.timer()
        heuristic = self.heuristic(state_of(observation.view), observation.seat)
        greedy = heuristic.best()
        if observation.view.phase != "local" or heuristic.is_free(greedy):
            return greedy
        worths = Search(self.rules, heuristic, rng, out_of_time).search(budget)
        return max(worths, key=worths.__getitem__, default=greedy)

    def rank(self, observation: DaybreakObservation, rng: Random, budget: Budget) -> list[Estimate[AnyMove]]:
        out_of_time, state = budget.timer(0.9), state_of(observation.view)
        heuristic = self.heuristic(state, observation.seat)
        if state.phase == "local":
            worths = Search(self.rules, heuristic, rng, out_of_time).evaluate_all(
                observation.legal_moves, budget
            )
        else:
            worths = heuristic.gains()
        best, odds = max(worths.values()), log_odds_of_winning(self.analysis, state)
        estimates = []
        valued, others = list[AnyMove](), list[AnyMove]()
        for move in observation.legal_moves:
            (valued if move in worths else others).append(move)
        for move in sorted(valued, key=worths.__getitem__, reverse=True):
            after = odds + _LOG_ODDS_PER_CUT * (worths[move] - best) / self.rules.seats
            estimates.append(
                Estimate(move, 1 / (1 + exp(min(-after, 50))), self.loss_of(best - worths[move]))
            )
        return estimates + [estimates[-1]._replace(move=move) for move in others]

    def loss_of(self, cuts: float) -> float:
        """The points of chance that so many cuts are worth in an even game. In a lopsided one, none are."""
        return 50 * tanh(_LOG_ODDS_PER_CUT * cuts / self.rules.seats / 2)
