"""Randomness. Nothing is shuffled: a face-down pile is a pool, and a card is picked as it is drawn."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """The only source of luck in a game. Whatever it gives must be recorded: see `Event.chance`."""

    def __init__(self, seed: Random | bytes | int) -> None:
        self._source = seed

    def index(self, pool: Sequence[object]) -> int:
        # Most moves use no chance, so the generator is seeded on first use.
        if not isinstance(self._source, Random):
            self._source = Random(self._source)
        # `random()` is the one method that Python promises to keep the same across versions.
        return int(self._source.random() * len(pool))

    def pick(self, pool: Sequence[T]) -> T:
        """One of `pool`: a card from a pile, or the face of a die."""
        return pool[self.index(pool)]

    def draw(self, pool: Sequence[T], count: int) -> tuple[T, ...]:
        """`count` of `pool` without replacement, or as many as there are. `pool` is left as it was."""
        left = list(pool)
        return tuple([left.pop(self.index(left)) for _ in range(min(count, len(left)))])
