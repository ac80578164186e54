"""The search of `hard`: list good whole turns, then compare them by playing on from each.

Each candidate is played on by every seat taking its best-looking steps. Turn by turn the laggards drop
out, until one is left. Then the race is run again with a wider field, which also makes it longer, for as
long as the budget lasts. What a candidate has already played is kept from one race to the next.
"""

import math
from collections.abc import Iterator
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.photosynthesis.evaluation import lead_of
from treering.ai.games.photosynthesis.turns import Turn, TurnBuilder, noise
from treering.games.photosynthesis.state import State

_BEAM = 4
_GRACE = 2
"""The turns that every candidate plays before any drops out."""
_SURVIVING = 0.8
_WIDENING = 1.5
_WIDEST = 5
"""A race is at most as long as one for so many times the candidates that there are."""
_SMOOTHING = 0.6
"""The share that earlier evaluations keep in a candidate's score. The latest is better informed, but it
rests on more guesses about what everyone plays."""

Work = Iterator[None]
"""A search as a generator. It yields after each position, which is one iteration of the budget."""


class Candidate:
    """A whole turn, and the game as it might go on from there."""

    def __init__(self, turn: Turn, noise: float) -> None:
        self.turn, self.noise = turn, noise
        self.latest = turn
        self.evaluations = [turn.points]
        """Each seat's points after this turn, and after each that has been played since."""
        self.finished = False

    def lead_at(self, depth: int) -> float:
        return lead_of(self.turn.seat, self.evaluations[min(depth, len(self.evaluations) - 1)]) + self.noise

    def play_on(self, builder: TurnBuilder) -> Work:
        """Add one more turn to the game."""
        turn = builder.following(self.latest)
        if turn is None:
            self.finished = True
            self.evaluations.append(self.latest.points)
            return
        while better := builder.improved(turn):
            turn = better
            yield
        self.latest = turn
        pairs = zip(self.evaluations[-1], turn.points, strict=True)
        self.evaluations.append([_SMOOTHING * earlier + (1 - _SMOOTHING) * now for earlier, now in pairs])
        yield


class _Search:
    def __init__(self, builder: TurnBuilder, state: State, seat: int, rng: Random) -> None:
        self.builder, self.rng = builder, rng
        self.start = builder.begin(state, seat)
        self.by_evaluation: list[Candidate] = []
        self.by_race: list[Candidate] = []
        self.duplicates: list[Candidate] = []
        """Turns that end as an earlier one does. They do not race, but their moves need an estimate."""

    def work(self) -> Work:
        yield from self._list_turns()
        width = 2.0
        while width <= _WIDEST * len(self.by_evaluation):
            yield from self._race(int(width))
            width *= _WIDENING

    def _list_turns(self) -> Work:
        """A beam search: only the best few turns of each length are made longer."""
        ends: set[object] = set()
        positions: set[object] = set()
        if self.start.state.round:
            self.by_evaluation.append(Candidate(self.start, 0))
        beam = [self.start]
        while beam:
            longer = []
            for turn in beam:
                for step in self.builder.steps(turn, every_source=turn is self.start):
                    end = _end_position(step)
                    candidate = Candidate(step, noise(self.start.state, self.rng))
                    (self.duplicates if end in ends else self.by_evaluation).append(candidate)
                    ends.add(end)
                    position = end, step.state.used_this_turn
                    if position not in positions and step.state.players[step.seat].light and not step.is_over:
                        positions.add(position)
                        longer.append(step)
                self.by_evaluation.sort(
                    key=lambda candidate: candidate.turn.lead + candidate.noise, reverse=True
                )
                yield
            beam = sorted(longer, key=lambda turn: turn.lead, reverse=True)[:_BEAM]

    def _race(self, width: int) -> Work:
        field = self.by_evaluation[:width]
        dropped: list[Candidate] = []
        depth = 0
        while len(field) > 1:
            depth += 1
            for candidate in field:
                if len(candidate.evaluations) <= depth and not candidate.finished:
                    yield from candidate.play_on(self.builder)
            field.sort(key=lambda candidate: candidate.lead_at(depth), reverse=True)
            if depth > _GRACE:
                width = math.floor(width * _SURVIVING)
                field, dropped = field[:width], field[width:] + dropped
        self.by_race = field + dropped


def _end_position(turn: Turn) -> tuple[int, ...]:
    player = turn.state.players[turn.seat]
    return (*turn.state.by_height, player.light, *player.available, *player.in_store)


def race(builder: TurnBuilder, state: State, seat: int, rng: Random, budget: Budget) -> list[Candidate]:
    """Whole turns, best first. Every legal move begins one, and a turn may be listed twice."""
    search = _Search(builder, state, seat, rng)
    for _ in zip(budget.ticks(), search.work(), strict=False):
        pass
    return search.by_race + search.by_evaluation + search.duplicates
