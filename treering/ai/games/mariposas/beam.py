"""Beam search over the rest of this turn and the whole of the next, whose card the seat already holds."""

from collections.abc import Hashable, Iterable, Iterator
from operator import attrgetter

from treering.ai.budget import spend
from treering.ai.games.mariposas.lines import Line, Simulator
from treering.games.mariposas.state import State

VALUE = attrgetter("value")


class Beam:
    """A beam search that keeps `width` lines and tries `breadth` flights from each, at a tick a line."""

    def __init__(
        self, simulator: Simulator, width: int, breadth: int, ticks: Iterator[int] | None = None
    ) -> None:
        self.simulator, self.width, self.breadth, self.ticks = simulator, width, breadth, ticks

    def finish_turn(self, lines: list[Line]) -> list[Line]:
        finished = []
        while lines:
            finished += [line for line in lines if line.state.turn is None]
            going_on = self._best(line for line in lines if line.state.turn)
            lines = [branch for line in going_on for branch in self._branches(line)]
        return finished

    def two_turns(self, lines: list[Line]) -> list[Line]:
        """Finish this turn, and the next if every line has a card for it. Lengths must match to compare."""
        finished = self.finish_turn(lines)
        if not all(line.state.players[self.simulator.seat].hand for line in finished):
            return finished
        started = [line for line in map(self.simulator.next_turn, self._best(finished)) if line]
        return self.finish_turn(started) or finished

    def _branches(self, line: Line) -> list[Line]:
        if self.ticks:
            spend(self.ticks)
        branches = self.simulator.branches(line.state, self.breadth, line.first)
        return [branch._replace(midway=line.midway) for branch in branches] if line.midway else branches

    def _best(self, lines: Iterable[Line]) -> list[Line]:
        """The best lines that end in different positions: flights in another order often end in the same."""
        best: dict[Hashable, Line] = {}
        for line in sorted(lines, key=VALUE, reverse=True):
            if len(best) == self.width:
                break
            best.setdefault(_position(line.state, self.simulator.seat), line)
        return list(best.values())


def _position(state: State, seat: int) -> Hashable:
    player = state.players[seat]
    butterflies = tuple(sorted((b.generation, b.space, b.doubled) for b in player.butterflies))
    cards = player.hand, frozenset(player.life_cycle_cards + player.bonus_cards)
    return butterflies, tuple(player.flowers.values()), player.score, cards, state.turn and state.turn.flights
