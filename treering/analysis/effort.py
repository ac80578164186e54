"""How much work a move gets. It is counted in iterations, so a busy machine gives the same analysis."""

import sys
import time
from collections.abc import Callable, Iterator
from itertools import takewhile
from random import Random
from typing import NamedTuple

from treering.ai.budget import Budget

THINK_MS = 100

_CEILING = 10
"""So many times its nominal time end a search, whatever its count. Only a very heavy pack gets that far."""
_LEAST_CEILING_SECONDS = 0.5


class _CappedBudget(Budget):
    """A number of iterations, which `seconds` of CPU time can cut short."""

    def ticks(self) -> Iterator[int]:
        over = self.timer()
        return takewhile(lambda tick: not (tick and over()), super().ticks())

    def timer(self, share: float = 1.0) -> Callable[[], bool]:
        until = self.clock() + max(share * self.seconds, _LEAST_CEILING_SECONDS)
        return lambda: self.clock() >= until


class Effort(NamedTuple):
    think_ms: float
    """About what the work on one move takes on a usual core."""
    seed: int

    def count(self, per_ms: float, least: int = 1, most: int = sys.maxsize) -> int:
        return min(max(round(self.think_ms * per_ms), least), most)

    def budget(self, iterations_per_ms: float) -> Budget:
        ceiling = _CEILING * self.think_ms / 1000
        return _CappedBudget(ceiling, self.count(iterations_per_ms), time.thread_time)

    def rng(self) -> Random:
        """The same numbers at each call, so that the moves which are compared meet the same luck."""
        return Random(self.seed)
