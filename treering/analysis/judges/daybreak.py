"""Daybreak is judged by the best way to play out the seat's hand that opens with a move."""

from collections.abc import Sequence
from math import tanh

from treering.ai.games.daybreak.opponent import DaybreakObservation, DaybreakOpponent
from treering.ai.games.daybreak.search import Search
from treering.ai.games.daybreak.win_chance import log_odds_of_winning
from treering.analysis.effort import Effort
from treering.analysis.judge import Judge, Judgement
from treering.games.daybreak.events import AnyEvent
from treering.games.daybreak.moves import AnyMove
from treering.games.daybreak.state import State
from treering.games.daybreak.view.records import View, state_of

_LINES_PER_MS = 0.2


class DaybreakJudge(Judge[State, AnyMove, AnyEvent, View]):
    mistake = 8.0
    blunder = 20.0
    opponent: DaybreakOpponent

    def judge_first(
        self, observation: DaybreakObservation, turn: Sequence[AnyMove], effort: Effort
    ) -> Judgement[AnyMove]:
        heuristic = self.opponent.heuristic(state_of(observation.view), observation.seat)
        worths = heuristic.gains()
        if observation.view.phase == "local":
            budget = effort.budget(_LINES_PER_MS)
            search = Search(self.opponent.rules, heuristic, effort.rng(), budget.timer())
            search.search(budget)
            # The seat's own next moves may show a way on that the search would miss.
            state, search.out_of_time = search.root, budget.timer()
            for move in turn:
                state = search.after(state, move)
                search.follow(state, turn[0])
            search.search(budget)
            worths = search.best
        if turn[0] not in worths:
            return Judgement(turn[0], 0)
        best = max(worths, key=worths.__getitem__)
        return Judgement(best, self.opponent.loss_of(worths[best] - worths[turn[0]]))

    def evaluate(self, state: State, observation: DaybreakObservation, effort: Effort) -> list[float]:
        return [50 + 50 * tanh(log_odds_of_winning(self.opponent.analysis, state) / 2)] * self.rules.seats
