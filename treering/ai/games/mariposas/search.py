"""The search of `hard`: ever wider over two turns, then a turn further on each card that may be drawn."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random
from statistics import fmean

from treering.ai.budget import Budget, OutOfTime
from treering.ai.games.mariposas.beam import VALUE, Beam
from treering.ai.games.mariposas.lines import Line, Simulator
from treering.games.mariposas.moves import AnyMove
from treering.games.mariposas.state import State

OPENINGS = 28
WIDTHS = (3, 6, 12, 24, 48, 96, 192)
GROWTH = 1.8
"""At least how many times longer a search takes than the one before it."""

_WIDE_ENOUGH = 12
"""Beyond this width, a further turn is worth more than a wider beam."""
_FINALISTS = 5
_MARGIN = 2.5
"""How many points a finalist may be behind the best line."""
_PRIOR_DRAWS = 1.5
"""The value of two turns counts for as much as so many draws."""


def search(simulator: Simulator, state: State, budget: Budget, rng: Random) -> dict[AnyMove, float]:
    """The moves that the widest search kept, best first.

    If time is up before the narrowest search ends, they are judged by their first flight alone.
    If the iterations are, there are none.
    """
    ticks, until = budget.ticks(), budget.clock() + budget.seconds
    next(ticks)  # Its clock starts at the first tick.
    openings = simulator.branches(state, OPENINGS)
    values: dict[AnyMove, float] = {}
    for width in WIDTHS:
        beam, began = Beam(simulator, width, 6 + width // 4, ticks), budget.clock()
        try:
            lines = beam.two_turns(openings)
        except OutOfTime:
            return values or (_by_first_move(openings) if budget.iterations is None else {})
        values = _by_first_move(lines)
        if width >= _WIDE_ENOUGH and state.deck and (finalists := _finalists(lines)):
            weighed = _by_first_move(_over_draws(simulator, finalists, rng, ticks))
            last = min(weighed.values())
            return weighed | {move: min(value, last) for move, value in values.items() if move not in weighed}
        # A search that is cut short tells nothing, so one that cannot finish is not begun.
        now = budget.clock()
        if budget.iterations is None and now + GROWTH * (now - began) > until:
            break
    return values


def _by_first_move(lines: Iterable[Line]) -> dict[AnyMove, float]:
    """The value of the best line that opens with each move, best first."""
    values: dict[AnyMove, float] = {}
    for line in sorted(lines, key=VALUE, reverse=True):
        values.setdefault(line.first, line.value)
    return values


def _finalists(lines: list[Line]) -> list[Line]:
    """The best ways to end this turn, valued with the next. Empty if they all open with the same move."""
    lines, ends = sorted(lines, key=VALUE, reverse=True), dict[int, Line]()
    for line in lines:
        if line.midway and line.value >= lines[0].value - _MARGIN and len(ends) < _FINALISTS:
            ends.setdefault(id(line.midway), Line(line.value, line.first, line.midway))
    return list(ends.values()) if len({line.first for line in ends.values()}) > 1 else []


def _over_draws(simulator: Simulator, finalists: list[Line], rng: Random, ticks: Iterator[int]) -> list[Line]:
    """Correct each value by the two turns that can follow, on as many of the unseen cards as time allows."""
    beam, deck = Beam(simulator, 2, 6, ticks), finalists[0].state.deck
    by_card: dict[str, list[float]] = {}
    drawn = []
    with suppress(OutOfTime):
        for card in rng.sample(deck, len(deck)):
            if card not in by_card:
                by_card[card] = [_gain(beam, line, card) for line in finalists]
            drawn.append(by_card[card])
    if not drawn:
        return finalists
    gains = [fmean(own) for own in zip(*drawn, strict=True)]
    usual, trust = fmean(gains), len(by_card) / (len(by_card) + _PRIOR_DRAWS)
    return [
        line._replace(value=line.value + trust * (gain - usual))
        for line, gain in zip(finalists, gains, strict=True)
    ]


def _gain(beam: Beam, line: Line, card: str) -> float:
    started = beam.simulator.next_turn(line, card)
    assert started
    return max(each.value for each in beam.two_turns([started])) - line.value
