"""The AI levels of Mariposas, and its hints."""

from collections.abc import Callable
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.mariposas.analysis import PackAnalysis
from treering.ai.games.mariposas.beam import Beam
from treering.ai.games.mariposas.evaluation import Evaluator, chance_of_winning
from treering.ai.games.mariposas.lines import Simulator
from treering.ai.games.mariposas.search import search
from treering.ai.observation import Observation
from treering.ai.opponent import Estimate, Opponent
from treering.games.mariposas.events import AnyEvent
from treering.games.mariposas.moves import AnyMove, Boost, ChooseButterfly, Fly, Play, Swap
from treering.games.mariposas.rules import Mariposas
from treering.games.mariposas.state import State
from treering.games.mariposas.view import View

MariposasObservation = Observation[View, AnyMove, AnyEvent]

BREADTH = 14
EASY_NOISE = 1.3
"""The spread, in points, of the errors in the judgement of `easy`."""
VARIETY = 0.3
"""Points for holding two different cards rather than a pair."""
MAX_EVALUATIONS = 600
"""The most positions that `medium` weighs for a move. The built-in pack needs fewer."""
LEAST_SECONDS = 0.02
"""However small its budget, a search has the time to look at each card and butterfly of the built-in pack."""


class MariposasOpponent(Opponent[State, AnyMove, AnyEvent, View]):
    unit = "points"
    judge_type = "treering.analysis.judges.mariposas:MariposasJudge"

    def __init__(self, rules: Mariposas, analysis: PackAnalysis | None = None) -> None:
        super().__init__(rules)
        self.analysis = analysis or PackAnalysis(rules.content)

    def easy(self, observation: MariposasObservation, rng: Random) -> AnyMove:
        if plays := [move for move in observation.legal_moves if isinstance(move, Play)]:
            return rng.choice(plays)
        simulator, state = self._simulator_for(observation, rng)
        lines = simulator.branches(state, 2 * BREADTH)
        return _listed(observation, max(lines, key=lambda line: line.value + rng.gauss(0, EASY_NOISE)).first)

    def medium(self, observation: MariposasObservation, rng: Random) -> AnyMove:
        if obvious := self._obvious(observation):
            return obvious
        simulator, state = self._simulator_for(observation, rng)
        simulator.exhausted = lambda: simulator.evaluations >= MAX_EVALUATIONS
        return _listed(observation, _greedy_move(simulator, state, observation))

    def hard(self, observation: MariposasObservation, rng: Random, budget: Budget) -> AnyMove:
        if obvious := self._obvious(observation):
            return obvious
        out_of_time = _timer(budget)
        simulator, state = self._simulator_for(observation, rng)
        simulator.exhausted = out_of_time
        values = search(simulator, state, budget, rng)
        return _listed(observation, next(iter(values), None) or _greedy_move(simulator, state, observation))

    def rank(self, observation: MariposasObservation, rng: Random, budget: Budget) -> list[Estimate[AnyMove]]:
        until, half_time, out_of_time = budget.clock() + budget.seconds, _timer(budget, 0.5), _timer(budget)
        simulator, state = self._simulator_for(observation, rng)
        chance = chance_of_winning(self.analysis, state, observation.seat)
        moves = [move for move in observation.legal_moves if not isinstance(move, Swap)]
        simulator.exhausted = half_time
        quick = {move: _quick_value(simulator, state, move) for move in simulator.while_able(moves)}
        quick = dict.fromkeys(moves, min(quick.values())) | quick
        simulator.exhausted = out_of_time
        values: dict[AnyMove, float] = {}
        left = budget._replace(seconds=until - budget.clock())
        for move, value in search(simulator, state, left, rng).items():
            values.setdefault(_listed(observation, move), value)

        # The moves that the search dropped come after those that it kept, as far behind as they look.
        best_quick = max(quick.values())
        best, worst_kept = (
            max(values.values(), default=best_quick),
            min(values.values(), default=best_quick),
        )
        for move in sorted(quick, key=quick.__getitem__, reverse=True):
            values.setdefault(move, min(best - best_quick + quick[move], worst_kept))
        values |= {
            move: best + self.swap_gain(move) for move in observation.legal_moves if isinstance(move, Swap)
        }
        top = max(values.values())
        return [
            Estimate(move, chance(values[move]), top - values[move])
            for move in sorted(values, key=values.__getitem__, reverse=True)
        ]

    def _simulator_for(self, observation: MariposasObservation, rng: Random) -> tuple[Simulator, State]:
        state = self.rules.sample(observation.view, observation.seat, rng)
        return Simulator(Evaluator(self.analysis, state, observation.seat), state), state

    def _obvious(self, observation: MariposasObservation) -> AnyMove | None:
        """A forced move, or a swap that gains."""
        if len(observation.legal_moves) == 1:
            return observation.legal_moves[0]
        swaps = [
            move for move in observation.legal_moves if isinstance(move, Swap) and self.swap_gain(move) > 0
        ]
        return max(swaps, key=self.swap_gain, default=None)

    def swap_gain(self, swap: Swap) -> float:
        return VARIETY - swap.count * self.analysis.card_advantage[swap.card]


def _timer(budget: Budget, share: float = 1.0) -> Callable[[], bool]:
    return budget._replace(seconds=max(budget.seconds, LEAST_SECONDS)).timer(share)


def _greedy_move(simulator: Simulator, state: State, observation: MariposasObservation) -> AnyMove:
    if plays := [move for move in observation.legal_moves if isinstance(move, Play)]:
        return max(simulator.while_able(plays), key=lambda play: _quick_value(simulator, state, play))
    return max(simulator.branches(state, BREADTH), key=lambda line: line.value).first


def _quick_value(simulator: Simulator, state: State, move: AnyMove) -> float:
    """A flight is judged where it lands, a boost by the flight that follows, and a card by its whole turn."""
    lines = list(simulator.follow(state, [move]))
    if isinstance(move, Play):
        lines = Beam(simulator, width=1, breadth=BREADTH // 2).finish_turn(lines)
    elif isinstance(move, Boost | ChooseButterfly):
        lines = simulator.branches(lines[0].state, BREADTH)
    return max(line.value for line in lines)


def _listed(observation: MariposasObservation, move: AnyMove) -> AnyMove:
    """`move` if it is legal now, or else the choice of butterfly that has to come before it."""
    if isinstance(move, Fly) and isinstance(observation.legal_moves[0], ChooseButterfly):
        return ChooseButterfly(move.butterfly)
    return move
