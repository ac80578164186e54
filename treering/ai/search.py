"""Monte Carlo tree search for any game. Each iteration deals the unseen cards afresh."""

import math
from random import Random
from typing import Any, Generic

from treering.ai.budget import Budget
from treering.ai.sight import Sight
from treering.games.chance import Chance
from treering.games.protocol import MoveT, Rules, StateT


class Playout(Generic[StateT, MoveT]):
    """The part of the search that a game can improve on."""

    horizon = 300
    """The most moves that are played beyond the tree before `judge` is asked."""
    exploration = 0.7

    def __init__(self, rules: Rules[Any, StateT, MoveT, Any, Any]) -> None:
        self.rules = rules

    def candidates(self, state: StateT, seat: int) -> list[MoveT]:
        """The moves worth a branch in the tree."""
        return self.rules.legal_moves(state, seat)

    def move(self, state: StateT, seat: int, rng: Random) -> MoveT:
        """A quick choice beyond the tree."""
        return rng.choice(self.rules.legal_moves(state, seat))

    def judge(self, state: StateT) -> list[float]:
        """Each seat's prospects, from 0 to 1."""
        seats = range(self.rules.seats)
        if result := self.rules.result(state):
            return [float(seat in result.winners) for seat in seats]
        scores = self.rules.scores(state)
        spread = max(scores) - min(scores)
        return [0.25 + 0.5 * (scores[seat] - min(scores)) / spread if spread else 0.5 for seat in seats]

    def run(self, state: StateT, rng: Random, chance: Chance) -> list[float]:
        for _ in range(self.horizon):
            if not (to_move := self.rules.to_move(state)):
                break
            self.rules.play(state, to_move[0], self.move(state, to_move[0], rng), chance)
        return self.judge(state)


class _Node:
    __slots__ = ("children", "offered", "seat", "total", "visits")

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.visits = 0
        self.total = 0.0
        self.offered = 0
        self.children: dict[tuple[int, Any], _Node] = {}

    def promise(self, exploration: float) -> float:
        # A move is legal in some deals only, so it is weighed against the times that it was on offer.
        return self.total / self.visits + exploration * math.sqrt(math.log(self.offered) / self.visits)


def tree_search(
    rules: Rules[Any, StateT, MoveT, Any, Any],
    playout: Playout[StateT, MoveT],
    sight: Sight[Any, MoveT, Any],
    rng: Random,
    budget: Budget,
) -> list[tuple[MoveT, float]]:
    """The legal moves with their mean outcomes, the most visited first."""
    root, chance = _Node(sight.seat), Chance(rng)
    for _ in budget.ticks():
        state = rules.sample(sight.view, sight.seat, rng)
        path = _descend(root, rules, playout, state, rng, chance)
        prospects = playout.run(state, rng, chance)
        for node in path:
            node.visits += 1
            node.total += prospects[node.seat]

    nodes = {move: root.children.get((sight.seat, move), _Node(sight.seat)) for move in sight.legal_moves}
    order = sorted(nodes, key=lambda move: (nodes[move].visits, nodes[move].total), reverse=True)
    return [(move, nodes[move].total / max(nodes[move].visits, 1)) for move in order]


def _descend(
    node: _Node,
    rules: Rules[Any, StateT, MoveT, Any, Any],
    playout: Playout[StateT, MoveT],
    state: StateT,
    rng: Random,
    chance: Chance,
) -> list[_Node]:
    """Follow the most promising moves, playing them on `state`, until one is new."""
    path: list[_Node] = []
    seat = node.seat
    while True:
        moves = playout.candidates(state, seat)
        children = node.children
        if untried := [move for move in moves if (seat, move) not in children]:
            move = rng.choice(untried)
            children[seat, move] = _Node(seat)
            children[seat, move].offered = 1
        else:
            for move in moves:
                children[seat, move].offered += 1
            move = max(moves, key=lambda move: children[seat, move].promise(playout.exploration))
        node = children[seat, move]
        path.append(node)
        rules.play(state, seat, move, chance)
        to_move = rules.to_move(state)
        if untried or not to_move:
            return path
        seat = seat if seat in to_move else to_move[0]
