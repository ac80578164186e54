"""A sequential test of which of two seats is the stronger, which may be read after every result.

It tests by betting. Against a hypothesis about the mean score it stakes fixed shares of a capital of 1 on
each result, at odds that are fair if the hypothesis holds. By Ville's inequality the capital then reaches
`1 / p` with a chance of at most `p`, however long the test runs and however the scores are distributed.
"""

import math
from statistics import fmean
from typing import Literal

Verdict = Literal["first", "second", "within_margin"]

ERROR_RATE = 0.05
"""The most that the chance of a wrong verdict can be, whatever the true strengths."""

_STAKES = (0.9, 0.6, 0.35, 0.2, 0.12, 0.07, 0.03)
"""Large ones soon find a wide gap, and small ones a narrow gap."""


class _Bet:
    """Bets that the mean score is above `bound`."""

    def __init__(self, bound: float) -> None:
        self._bound = bound
        self._log_capitals = [0.0] * len(_STAKES)
        self.shown = False

    def add(self, score: float) -> None:
        if not self.shown:
            for number, stake in enumerate(_STAKES):
                self._log_capitals[number] += math.log1p(stake * (score / self._bound - 1))
            # Two of the four bets can be wrong at once, so each has half of the error rate.
            self.shown = fmean(map(math.exp, self._log_capitals)) >= 2 / ERROR_RATE


class SequentialTest:
    """Takes the first seat's share of the points, from 0 to 1, in one even-handed set of games at a time.

    >>> test = SequentialTest(margin=0.05)
    >>> [test.add(1.0) for _ in range(9)][-2:]
    [None, 'first']
    """

    def __init__(self, margin: float) -> None:
        self._first = _Bet(0.5), _Bet(0.5 - margin)
        self._second = _Bet(0.5), _Bet(0.5 - margin)

    def add(self, score: float) -> Verdict | None:
        for bets, share in ((self._first, score), (self._second, 1 - score)):
            for bet in bets:
                bet.add(share)
        (first_ahead, first_close), (second_ahead, second_close) = self._first, self._second
        if first_ahead.shown or second_ahead.shown:
            return "first" if first_ahead.shown else "second"
        return "within_margin" if first_close.shown and second_close.shown else None
