"""A ladder's ratings, and its choice of who plays next."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from msgspec import Struct
from openskill.models import PlackettLuce

T = TypeVar("T")

# `tau` is how far a strength may drift in a game. OpenSkill's own suits people, and would keep bots that
# never change trading places.
_MODEL = PlackettLuce(tau=0.02)


class Skill(Struct, frozen=True):
    """An OpenSkill rating: the likeliest strength, and how uncertain that is."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> float:
        """The strength that it very likely has at least, so that a lucky newcomer does not lead."""
        return self.mu - 3 * self.sigma


_THE_GAME = Skill(sigma=1.0)


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    teams = _MODEL.rate([[_MODEL.rating(one.mu, one.sigma)] for one in skills], ranks=list(ranks))
    return [Skill(new.mu, new.sigma) for (new,) in teams]


def after_cooperative_game(skill: Skill, won: bool) -> Skill:
    """Rate an entrant against the game itself, whose strength is fixed."""
    return after_game([skill, _THE_GAME], [1, 2] if won else [2, 1])[0]


def next_seating(skills: Mapping[T, Skill], seats: int, rng: Random) -> list[T]:
    """Choose an entrant, favouring the uncertain, and opponents for it, favouring the closely rated."""
    others = list(skills)
    (first,) = rng.choices(others, [skills[one].sigma ** 2 for one in others])
    chosen = [first]
    while len(chosen) < seats:
        others.remove(chosen[-1])
        chosen += rng.choices(others, [_closeness(skills[first], skills[one]) for one in others])
    rng.shuffle(chosen)
    return chosen


def _closeness(one: Skill, other: Skill) -> float:
    """Return how much a game between two would tell: the variance of its outcome."""
    spread = math.sqrt(2 * _MODEL.beta**2 + one.sigma**2 + other.sigma**2)
    upset = 1 / (1 + math.exp(min(abs(one.mu - other.mu) / spread, 50)))
    return upset * (1 - upset)
