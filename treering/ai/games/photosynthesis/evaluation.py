"""The evaluation of a position, in points: each seat's tokens, and the worth of its pieces and light."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul

import msgspec

from treering.ai.games.photosynthesis.features import NAMES, features
from treering.ai.games.photosynthesis.summary import SeatSummary, summarise
from treering.games.photosynthesis.rules import Photosynthesis
from treering.games.photosynthesis.state import State

STAGES = 18
_MIDDLE_STAGE = 11
_TIE_BREAKING_PIECE = 0.01

Weights = Mapping[str, Sequence[float]]
"""For each feature, its weight with 1 to 18 turns left."""


@cache
def fitted_weights() -> dict[int, Weights]:
    """By the number of seats. `benchmarks/fit_photosynthesis.py` fits them to games of self-play."""
    text = files(__package__).joinpath("weights.json").read_bytes()
    return msgspec.json.decode(text, type=dict[int, Weights])


class Evaluator:
    def __init__(self, rules: Photosynthesis, weights: Weights) -> None:
        self.rules = rules
        self.by_stage = list(zip(*(weights[name] for name in NAMES), strict=True))

    def stage(self, turns_left: int) -> int:
        """Which weights apply. A long game opens and ends as a short one does, with a longer middle."""
        if turns_left > _MIDDLE_STAGE:
            return max(turns_left - (self.rules.rounds - STAGES), _MIDDLE_STAGE) - 1
        return turns_left - 1

    def points(self, state: State, mover: int | None) -> list[float]:
        """Each seat's evaluation if `mover` ended its turn here. Only their differences mean anything."""
        return [
            sum(state.players[seat].tokens) + _worth(self, summary)
            if summary.turns_left
            else self._final(state, seat)
            for seat, summary in enumerate(summarise(self.rules, state, mover))
        ]

    def _final(self, state: State, seat: int) -> float:
        score = self.rules.scores(state)[seat]
        if self.rules.options.tie_break == "pieces":
            return score + _TIE_BREAKING_PIECE * state.players[seat].pieces.bit_count()
        return score


def lead_of(seat: int, points: Sequence[float]) -> float:
    """By how much `seat` is ahead of the average rival."""
    return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)


# One cache for the process bounds its memory, however many sets of rules are in play.
@lru_cache(maxsize=1 << 12)
def _worth(evaluator: Evaluator, summary: SeatSummary) -> float:
    weights = evaluator.by_stage[evaluator.stage(summary.turns_left)]
    worth: float = sum(map(mul, weights, features(summary, evaluator.rules.options.light_scores)))
    return worth
