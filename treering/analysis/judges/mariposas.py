"""Mariposas is judged by the score that a seat can expect after the best two turns that open with a move.

A small gap may hide a cost that comes later, so both moves are then played on to the end of the season.
"""

from collections.abc import Sequence
from operator import sub
from statistics import fmean

from treering.ai.games.mariposas.beam import VALUE, Beam
from treering.ai.games.mariposas.evaluation import Evaluator, rival_scores
from treering.ai.games.mariposas.lines import Line, Simulator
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

_DOUBTFUL = 0.5
"""The least loss that is checked by playing on."""
_PLAYOUTS_PER_MS = 0.06
_PRIOR_PLAYOUTS = 2
"""The loss over two turns counts for as much as so many playouts."""
_MOST_TURNS = 5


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
        loss = self._value(observation, [best], effort) - played
        if _DOUBTFUL <= loss < self.mistake:
            better, worse = (self._season_values(observation, move, effort) for move in (best, turn[0]))
            loss = fmean([*[loss] * _PRIOR_PLAYOUTS, *map(sub, better, worse)])
        return Judgement(best, loss)

    def evaluate(self, state: State, observation: MariposasObservation, effort: Effort) -> list[float]:
        analysis, seat = self.opponent.analysis, observation.seat
        evaluator, own = Evaluator(analysis, state, seat), state
        if state.turn is None:  # Between seasons, the others are judged as the next one starts.
            own = next(Simulator(evaluator, state).follow(state, observation.legal_moves[:1])).state
        scores = rival_scores(analysis, state, seat) | {seat: evaluator.value(own)}
        return leads([scores[each] for each in sorted(scores)])

    def _value(self, observation: MariposasObservation, moves: Sequence[AnyMove], effort: Effort) -> float:
        simulator, lines = self._after(observation, moves, effort)
        beam = Beam(simulator, effort.count(_WIDTH_PER_MS), _BREADTH)
        return max(line.value for line in beam.two_turns(lines))

    def _season_values(self, observation: MariposasObservation, move: AnyMove, effort: Effort) -> list[float]:
        """How each playout ends. Every move meets the same cards."""
        simulator, lines = self._after(observation, [move], effort)
        rng, beam, values = effort.rng(), Beam(simulator, 2, _BREADTH // 2), []
        turn = max(Beam(simulator, effort.count(_WIDTH_PER_MS), _BREADTH).finish_turn(lines), key=VALUE)
        deck = turn.state.deck if len(turn.state.deck) >= _MOST_TURNS else simulator.content.deck
        for _ in range(effort.count(_PLAYOUTS_PER_MS, least=0)):
            line = turn
            for card in rng.sample(deck, min(len(deck), _MOST_TURNS)):
                if not (started := simulator.next_turn(line, card)):
                    break
                line = max(beam.finish_turn([started]), key=VALUE)
            values.append(line.value)
        return values

    def _after(
        self, observation: MariposasObservation, moves: Sequence[AnyMove], effort: Effort
    ) -> tuple[Simulator, list[Line]]:
        state = self.rules.sample(observation.view, observation.seat, effort.rng())
        simulator = Simulator(Evaluator(self.opponent.analysis, state, observation.seat), state)
        simulator.exhausted = effort.budget(_LINES_PER_MS).timer()
        return simulator, list(simulator.follow(state, moves))
