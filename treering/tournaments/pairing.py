"""Who plays whom, and in which seat, in a round robin or a gauntlet."""

import math
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


def rotated(entrants: Sequence[T], turns: int) -> tuple[T, ...]:
    """Return who is in each seat after all have moved up `turns` seats.

    >>> rotated("abc", 1)
    ('c', 'a', 'b')
    """
    return tuple(entrants[(seat - turns) % len(entrants)] for seat in range(len(entrants)))


class Schedule(Struct, frozen=True, kw_only=True):
    """The games of a round robin or a gauntlet, each worked out from its number.

    A running tournament knows only the numbers of the games that it has made, so the order may never change.

    >>> schedule = Schedule(entrants=3, seats=2, rounds=1)
    >>> [schedule.seating(number) for number in range(schedule.total)]
    [(0, 1), (0, 2), (1, 2), (1, 0), (2, 0), (2, 1)]
    """

    entrants: int
    seats: int
    rounds: int
    gauntlet: bool = False
    """Only the sets that hold the first entrant play."""
    cooperative: bool = False
    """Each entrant fills all the seats of its own games."""

    @property
    def total(self) -> int:
        return self.rounds * (self.entrants if self.cooperative else self._sets * self.seats)

    def seating(self, number: int) -> tuple[int, ...]:
        """Return the entrant in each seat of a game."""
        if self.cooperative:
            return (number % self.entrants,) * self.seats
        turns, position = divmod(number, self._sets)
        # In the sets' own order one entrant would play all of its games first, while the others stood idle.
        rank, fixed = position * _stride(self._sets) % self._sets, int(self.gauntlet)
        chosen = _combination(range(fixed, self.entrants), self.seats - fixed, rank)
        return rotated([*range(fixed), *chosen], turns)

    @property
    def _sets(self) -> int:
        return math.comb(self.entrants - self.gauntlet, self.seats - self.gauntlet)


def _stride(count: int) -> int:
    """Return a step that visits each of `count` positions once, far from the last few."""
    return next(step for step in range(count * 382 // 1000, count + 1) if math.gcd(step, count) == 1)


def _combination(pool: range, size: int, rank: int) -> list[int]:
    """Return what `itertools.combinations` would give at position `rank`."""
    chosen: list[int] = []
    for position, entrant in enumerate(pool):
        if len(chosen) == size:
            break
        with_this_one = math.comb(len(pool) - position - 1, size - len(chosen) - 1)
        if rank < with_this_one:
            chosen.append(entrant)
        else:
            rank -= with_this_one
    return chosen
