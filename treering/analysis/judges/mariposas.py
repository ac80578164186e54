"""Mariposas is judged by the score that a seat can expect after the best two turns that open with a move."""

from collections.abc import Sequence

from treering.ai.games.mariposas.beam import Beam
from treering.ai.games.mariposas.evaluation import Evaluator, rival_scores
from treering.ai.games.mariposas.lines import Simulator
from treering.ai.games.mariposas.opponent import MariposasObservation, MariposasOpponent
from treering.analysis.effort import Effort
from treering.analysis.judge import Judge, Judgement, leads
from treering.games.mariposas.events import AnyEvent
from treering.games.mariposas.moves import AnyMove, Swap
from treering.games.mariposas.state import State
from treering.games.mariposas.view import View

_LINES_PER_MS = 0.6
_WIDTH_PER_MS = 0.04
_BREADTH = 10


class MariposasJudge(Judge[State, AnyMove, AnyEvent, View]):
    mistake = 2.0
    blunder = 5.0
    opponent: MariposasOpponent

    def judge_first(
        self, observation: MariposasObservation, turn: Sequence[AnyMove], effort: Effort
    ) -> Judgement[AnyMove]:
        no_swaps = [move for move in observation.legal_moves if not isinstance(move, Swap)]
        best = self.opponent.hard(
            observation._replace(legal_moves=no_swaps), effort.rng(), effort.budget(_LINES_PER_MS)
        )
        if isinstance(turn[0], Swap):
            return Judgement(best, -self.opponent.swap_gain(turn[0]))
        if best == turn[0]:
            return Judgement(best, 0)
        # The seat's own next moves may show a way on that the search would miss.
        played = max(self._value(observation, moves, effort) for moves in {(turn[0],), tuple(turn)})
        return Judgement(best, self._value(observation, [best], effort) - played)

    def evaluate(self, state: State, observation: MariposasObservation, effort: Effort) -> list[float]:
        analysis, seat = self.opponent.analysis, observation.seat
        evaluator, own = Evaluator(analysis, state, seat), state
        if state.turn is None:  # Between seasons, the others are judged as the next one starts.
            own = next(Simulator(evaluator, state).follow(state, observation.legal_moves[:1])).state
        scores = rival_scores(analysis, state, seat) | {seat: evaluator.value(own)}
        return leads([scores[each] for each in sorted(scores)])

    def _value(self, observation: MariposasObservation, moves: Sequence[AnyMove], effort: Effort) -> float:
        state = self.rules.sample(observation.view, observation.seat, effort.rng())
        simulator = Simulator(Evaluator(self.opponent.analysis, state, observation.seat), state)
        simulator.exhausted = effort.budget(_LINES_PER_MS).timer()
        beam = Beam(simulator, effort.count(_WIDTH_PER_MS), _BREADTH)
        return max(line.value for line in beam.two_turns(list(simulator.follow(state, moves))))
