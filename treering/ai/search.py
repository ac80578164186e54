"""Monte Carlo tree search for any game.

Each iteration deals what the seat cannot see afresh, so one tree of moves stands for every deal. Seats that
act at once take their turns one after another, which loses nothing since a move is public once it is made.
After each move, the seats with optional moves get one chance each to use them or to pass.
"""

import math
from random import Random
from typing import Any, Generic

from treering.ai.budget import Budget
from treering.ai.observation import Observation
from treering.games.chance import Chance
from treering.games.protocol import MoveT, Rules, StateT


class Playout(Generic[StateT, MoveT]):
    """The part of the search that a game can improve on."""

    horizon = 300
    """The most moves that are played beyond the tree before `evaluate` is asked."""
    exploration = 0.7

    def __init__(self, rules: Rules[Any, StateT, MoveT, Any, Any]) -> None:
        self.rules = rules

    def candidates(self, state: StateT, seat: int) -> list[MoveT]:
        """The moves worth a branch in the tree."""
        return self.rules.legal_moves(state, seat)

    def move(self, state: StateT, seat: int, rng: Random) -> MoveT:
        """A quick choice beyond the tree, where optional moves go by."""
        return rng.choice(self.rules.legal_moves(state, seat))

    def evaluate(self, state: StateT) -> list[float]:
        """Each seat's chance of winning, roughly, from 0 to 1."""
        seats = range(self.rules.seats)
        if result := self.rules.result(state):
            # Rivals who tie split the prize, or a draw would look as good as a win.
            prize = 1.0 if self.rules.cooperative else 1 / max(len(result.winners), 1)
            return [prize if seat in result.winners else 0.0 for seat in seats]
        scores = self.rules.scores(state)
        lowest, spread = min(scores), max(scores) - min(scores)
        if self.rules.cooperative or not spread:
            return [0.5 for _ in seats]
        return [0.25 + 0.5 * (score - lowest) / spread for score in scores]

    def run(self, state: StateT, rng: Random, chance: Chance) -> list[float]:
        for _ in range(self.horizon):
            if not (to_move := self.rules.to_move(state)):
                break
            self.rules.play(state, to_move[0], self.move(state, to_move[0], rng), chance)
        return self.evaluate(state)


class _Node:
    """A choice that `seat` can make, and how it has turned out for that seat."""

    __slots__ = ("availability", "children", "seat", "total", "visits")

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.visits = 0
        self.total = 0.0
        self.availability = 1
        self.children: dict[int, dict[Any, _Node]] = {}
        """By seat and then by move: who chooses next may depend on the deal."""

    def upper_bound(self, exploration: float) -> float:
        # A move is legal in some deals only, so it is weighed against the times that it was on offer.
        return self.total / self.visits + exploration * math.sqrt(math.log(self.availability) / self.visits)


class _Tree(Generic[StateT, MoveT]):
    def __init__(
        self, playout: Playout[StateT, MoveT], observation: Observation[Any, MoveT, Any], rng: Random
    ) -> None:
        self.rules, self.playout, self.observation = playout.rules, playout, observation
        self.rng, self.chance = rng, Chance(rng)
        self.has_reactions = self.rules.has_reactions()
        self.root = _Node(observation.seat)

    def iterate(self) -> None:
        state = self.rules.sample(self.observation.view, self.observation.seat, self.rng)
        path = self._descend(state)
        values = self.playout.run(state, self.rng, self.chance)
        for node in path:
            node.visits += 1
            node.total += values[node.seat]

    def ranking(self) -> list[tuple[MoveT | None, float]]:
        seat = self.observation.seat
        choices: list[MoveT | None] = [*self.observation.legal_moves, *[None] * self.observation.optional]
        tried = self.root.children[seat]
        nodes = [(choice, tried.get(choice) or _Node(seat)) for choice in choices]
        nodes.sort(key=lambda found: (found[1].visits, found[1].total), reverse=True)

        # A mean of a few visits is mostly luck. So each starts from one average outcome, and none may
        # exceed that of a move which the search preferred.
        average = self.root.total / self.root.visits
        ranking, value = [], 1.0
        for choice, node in nodes:
            value = min(value, (node.total + average) / (node.visits + 1))
            ranking.append((choice, value))
        return ranking

    def _descend(self, state: StateT) -> list[_Node]:
        """Follow the most promising choices, playing them on `state`, until one is new."""
        path = [self.root]
        mover = self.observation.seat
        reacting = [mover] if self.observation.optional else []
        while to_move := self.rules.to_move(state):
            choices: list[MoveT | None]
            if reacting:
                seat = reacting.pop()
                choices = [*self.playout.candidates(state, seat), None]
            else:
                seat = mover = mover if mover in to_move else to_move[0]
                choices = [*self.playout.candidates(state, seat)]
            choice, node = self._select(path[-1], seat, choices)
            path.append(node)
            if choice is not None:
                self.rules.play(state, seat, choice, self.chance)
                reacting = list(self.rules.reacting(state)) if self.has_reactions else []
            if not node.visits:
                break
        return path

    def _select(self, parent: _Node, seat: int, choices: list[MoveT | None]) -> tuple[MoveT | None, _Node]:
        children = parent.children.setdefault(seat, {})
        tried, untried = [], []
        for choice in choices:
            if node := children.get(choice):
                node.availability += 1
                tried.append((choice, node))
            else:
                untried.append(choice)
        if untried:
            choice = self.rng.choice(untried)
            return choice, children.setdefault(choice, _Node(seat))
        exploration = self.playout.exploration
        return max(tried, key=lambda found: found[1].upper_bound(exploration))


def tree_search(
    playout: Playout[StateT, MoveT], observation: Observation[Any, MoveT, Any], rng: Random, budget: Budget
) -> list[tuple[MoveT | None, float]]:
    """Each legal move with an estimate from 0 to 1, best first. Out of turn, None stands for passing."""
    tree = _Tree(playout, observation, rng)
    for _ in budget.ticks():
        tree.iterate()
    return tree.ranking()
