"""The search of `hard`: list good whole turns, and race them into the future.

Each candidate is played on by every seat taking its best-looking steps. Turn by turn the laggards drop
out, until one is left. Then the race is run again with a wider field, which also makes it longer, for as
long as the budget lasts. What a candidate has already played is kept from one race to the next.
"""

import math
from collections.abc import Iterator
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.photosynthesis.outlook import lead_of
from treering.ai.games.photosynthesis.turns import Planner, Turn, whim
from treering.games.photosynthesis.state import State

_BEAM = 4
_GRACE = 2
"""The turns that every candidate plays before any drops out."""
_SURVIVING = 0.8
_WIDENING = 1.5
_WIDEST = 5
"""A race is at most as long as one for so many times the candidates that there are."""
_MEMORY = 0.6
"""The share that earlier outlooks keep in a candidate's standing. The latest is better informed, but it
rests on more guesses about what everyone plays."""

Work = Iterator[None]
"""It pauses after the steps from each position have been judged, which is one iteration of the budget."""


class Candidate:
    """A whole turn, and the game as it might go on from there."""

    def __init__(self, turn: Turn, whim: float) -> None:
        self.turn, self.whim = turn, whim
        self.latest = turn
        self.outlooks = [turn.points]
        """Each seat's points after this turn, and after each that has been played since."""
        self.finished = False

    def standing(self, depth: int) -> float:
        return lead_of(self.turn.seat, self.outlooks[min(depth, len(self.outlooks) - 1)]) + self.whim

    def play_on(self, planner: Planner) -> Work:
        """Add one more turn to the game."""
        turn = planner.following(self.latest)
        if turn is None:
            self.finished = True
            self.outlooks.append(self.latest.points)
            return
        while better := planner.improved(turn):
            turn = better
            yield
        self.latest = turn
        pairs = zip(self.outlooks[-1], turn.points, strict=True)
        self.outlooks.append([_MEMORY * earlier + (1 - _MEMORY) * now for earlier, now in pairs])
        yield


class _Search:
    def __init__(self, planner: Planner, state: State, seat: int, rng: Random) -> None:
        self.planner, self.rng = planner, rng
        self.start = planner.begin(state, seat)
        self.by_looks: list[Candidate] = []
        self.by_race: list[Candidate] = []
        self.repeats: list[Candidate] = []
        """Turns that end as an earlier one does. They do not race, but their moves need an estimate."""

    def work(self) -> Work:
        yield from self._list_turns()
        width = 2.0
        while width <= _WIDEST * len(self.by_looks):
            yield from self._race(int(width))
            width *= _WIDENING

    def _list_turns(self) -> Work:
        """A beam search: only the best few turns of each length are made longer."""
        endings: set[object] = set()
        positions: set[object] = set()
        if self.start.state.round:
            self.by_looks.append(Candidate(self.start, 0))
        beam = [self.start]
        while beam:
            longer = []
            for turn in beam:
                for step in self.planner.steps(turn, every_source=turn is self.start):
                    ending = _ending(step)
                    candidate = Candidate(step, whim(self.start.state, self.rng))
                    (self.repeats if ending in endings else self.by_looks).append(candidate)
                    endings.add(ending)
                    position = ending, step.state.used_this_turn
                    if position not in positions and step.state.players[step.seat].light and not step.is_over:
                        positions.add(position)
                        longer.append(step)
                self.by_looks.sort(key=lambda candidate: candidate.turn.lead + candidate.whim, reverse=True)
                yield
            beam = sorted(longer, key=lambda turn: turn.lead, reverse=True)[:_BEAM]

    def _race(self, width: int) -> Work:
        field = self.by_looks[:width]
        dropped: list[Candidate] = []
        depth = 0
        while len(field) > 1:
            depth += 1
            for candidate in field:
                if len(candidate.outlooks) <= depth and not candidate.finished:
                    yield from candidate.play_on(self.planner)
            field.sort(key=lambda candidate: candidate.standing(depth), reverse=True)
            if depth > _GRACE:
                width = math.floor(width * _SURVIVING)
                field, dropped = field[:width], field[width:] + dropped
        self.by_race = field + dropped


def _ending(turn: Turn) -> tuple[int, ...]:
    player = turn.state.players[turn.seat]
    return (*turn.state.by_height, player.light, *player.available, *player.in_store)


def race(planner: Planner, state: State, seat: int, rng: Random, budget: Budget) -> list[Candidate]:
    """Whole turns, best first. Every legal move begins one, and a turn may be listed twice."""
    search = _Search(planner, state, seat, rng)
    for _ in zip(budget.ticks(), search.work(), strict=False):
        pass
    return search.by_race + search.by_looks + search.repeats
