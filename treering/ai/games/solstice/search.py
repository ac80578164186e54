"""The search of `hard`, which overrules the heuristic as far as the evidence goes.

Luck swamps the difference between two moves, so in place of growing a tree it compares each move
with the heuristic's choice on the same guessed hands and the same draws, a few turns deep.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from statistics import fmean

from treering.ai.budget import Budget
from treering.ai.games.solstice.beliefs import Beliefs, HandSampler, lacking
from treering.ai.games.solstice.evaluation import Evaluator, deal_margin
from treering.ai.games.solstice.heuristic import Heuristic
from treering.ai.observation import Observation
from treering.ai.opponent import Estimate
from treering.games.chance import Chance
from treering.games.solstice.cards import PENALTY, Card
from treering.games.solstice.events import AnyEvent
from treering.games.solstice.moves import AnyMove, Catch, Draw, Play
from treering.games.solstice.rules import Solstice
from treering.games.solstice.view import View, sample

SolsticeObservation = Observation[View, AnyMove, AnyEvent]
Line = tuple[AnyMove, ...]
"""A move of the turn, after any call or catch."""
Merits = dict[Line, float]

_HORIZON = 14
"""How many moves are played on before the position is judged."""

# These are shares of `Evaluator.swing`.
_PER_MERIT = 0.0025
_CLEAR_LEAD = 0.012
"""Played out on the true hands, moves that led the heuristic's choice by less than this did no better."""
_PRIOR_ERROR = 0.03
"""How far a move's true lead over the heuristic's choice usually is from what their merits say."""
_PRIOR_NOISE = 0.4
"""It keeps a few equal outcomes from passing for certainty."""

_CONFIDENCE = 2.0
"""So many standard errors settle a comparison."""


class _CommonDraws(Chance):
    """Each seat draws from its own share of a shuffled pile, so that its luck is the same after any move."""

    def __init__(self, pile: Sequence[Card], seats: int, rng: Random) -> None:
        super().__init__(rng)
        self.shares: list[Iterator[Card]] = [iter(pile[seat::seats]) for seat in range(seats)]
        self.drawer = 0

    def index(self, pool: Sequence[object]) -> int:
        card = next(self.shares[self.drawer], None)
        return pool.index(card) if card in pool else super().index(pool)


class _Trial:
    """What is known of a line's lead over the heuristic's choice."""

    def __init__(self, line: Line, expected: float) -> None:
        self.line = line
        self.expected = self.lead = expected
        self.prior_error = self.error = _PRIOR_ERROR + abs(expected) / 2
        self._count, self._sum, self._squares = 0, 0.0, _PRIOR_NOISE**2

    def add(self, lead: float) -> None:
        """Move `lead` from what was expected towards what was measured, as far as the noise allows."""
        self._count += 1
        self._sum += lead
        self._squares += lead * lead
        mean = self._sum / self._count
        noise = (self._squares / self._count - mean * mean) / self._count
        trust = self.prior_error**2 / (self.prior_error**2 + noise)
        self.lead = trust * mean + (1 - trust) * self.expected
        self.error = math.sqrt(trust * noise)


class Search:
    """One decision, between lines that are given with their merits."""

    def __init__(
        self,
        rules: Solstice,
        heuristic: Heuristic,
        observation: SolsticeObservation,
        merits: Merits,
        rng: Random,
    ) -> None:
        self.rules, self.heuristic, self.seat, self.rng = rules, heuristic, observation.seat, rng
        self.baseline = max(merits, key=merits.__getitem__)
        self.trials = [
            _Trial(line, _PER_MERIT * (merit - merits[self.baseline]))
            for line, merit in merits.items()
            if line != self.baseline
        ]
        self.lacking = lacking(observation.events, rules.seats)
        self.sampler = HandSampler(observation.view, Beliefs(observation.events, rules.seats))
        self.state = sample(observation.view, rng)
        self.evaluator = Evaluator(observation.seat, rules.scores(self.state), rules.options.target)
        self.swing = self.evaluator.swing()
        # With every seat already at the target, the rules stop at the end of this deal.
        for player in self.state.players:
            player.score = rules.options.target

    def choose(self, budget: Budget) -> AnyMove:
        """The best move, for a seat that will call if it needs to. It stops as soon as that is clear."""
        self.state.players[self.seat].called = True
        running = self.trials
        for _ in budget.ticks():
            self._try(running)
            best = max(_CLEAR_LEAD, *(trial.lead for trial in running))
            running = [trial for trial in running if trial.lead + _CONFIDENCE * trial.error > best]
            if not running or (len(running) == 1 and running[0].lead > _CONFIDENCE * running[0].error):
                break
        leads = self._leads() | {self.baseline: _CLEAR_LEAD}
        return max(leads, key=leads.__getitem__)[0]

    def rank(self, budget: Budget) -> list[Estimate[AnyMove]]:
        """Each first move with the chance of winning the game after its best line, best first."""
        chance, leads = fmean(self._try(self.trials) for _ in budget.ticks()), self._leads()
        best, margin = max(leads.values()), deal_margin(self.rules.seats)
        estimates: dict[AnyMove, Estimate[AnyMove]] = {}
        for line in sorted(leads, key=leads.__getitem__, reverse=True):
            value = min(max(chance + self.swing * leads[line], 0.0), 1.0)
            estimates.setdefault(line[0], Estimate(line[0], value, margin * (best - leads[line])))
        return list(estimates.values())

    def _leads(self) -> dict[Line, float]:
        return {self.baseline: 0.0} | {trial.line: trial.lead for trial in self.trials}

    def _try(self, trials: list[_Trial]) -> float:
        """Guess the hands once, and compare the lines on them. Returns the chance after the baseline."""
        self.sampler.redeal(self.state, self.rng)
        chance = self._chance_after(self.baseline)
        for trial in trials:
            trial.add((self._chance_after(trial.line) - chance) / self.swing)
        return chance

    def _chance_after(self, line: Line) -> float:
        state, seat, lacked = self.state.copy(), self.seat, self.lacking[:]
        draws = _CommonDraws(self.state.draw_pile, self.rules.seats, self.rng)
        *reactions, move = line
        for reaction in reactions:
            self.rules.play(state, seat, reaction, draws)
        for played in count():
            if type(move) is Draw:
                draws.drawer, lacked[seat] = seat, None if state.pending_draw else state.season
            elif type(move) is Play and PENALTY[move.card]:
                draws.drawer = state.after(seat)
                lacked[draws.drawer] = None
            self.rules.play(state, seat, move, draws)
            # Only the move on trial can be a lapse: after it, every seat is trusted to call.
            if not played and state.catchable == seat:
                self.rules.play(state, state.after(seat), Catch(seat), draws)
            if state.turn is None or (played >= _HORIZON and not state.drawn):
                break
            seat = state.turn
            move = self.heuristic.best(state, seat, lacked)
        return self.evaluator.of(state)
