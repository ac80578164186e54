"""How long a search may go on."""

import itertools
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Budget(NamedTuple):
    seconds: float = 1.0
    iterations: int | None = None
    """If given, it counts in place of time, which makes a search repeatable."""
    clock: Callable[[], float] = time.monotonic

    def ticks(self) -> Iterator[int]:
        """Count the iterations of a search for as long as one more is likely to fit. There is always one."""
        if self.iterations is not None:
            yield from range(max(self.iterations, 1))
            return
        started = self.clock()
        for tick in itertools.count():
            yield tick
            spent = self.clock() - started
            if spent >= self.seconds or spent + spent / (tick + 1) > self.seconds:
                return

    def timer(self, share: float = 1.0) -> Callable[[], bool]:
        """A function that says whether `share` of the time has passed since now. With `iterations`, never.

        A search checks it inside an iteration, whose length can depend on a content pack.
        """
        if self.iterations is not None:
            return lambda: False
        until = self.clock() + share * self.seconds
        return lambda: self.clock() >= until


class OutOfTime(Exception):
    """It ends a search from deep inside."""


def spend(ticks: Iterator[int]) -> None:
    """Take one of a budget's `ticks`, or raise `OutOfTime`."""
    if next(ticks, None) is None:
        raise OutOfTime
