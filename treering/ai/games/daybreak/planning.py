"""The search behind `hard` and the hints: whole ways to play out a seat's turn, judged by where they end.

The first line follows the heuristic throughout. Each further one leaves a known line at the move that the
heuristic minds least, and lines that ended well are left first.
"""

import heapq
from collections.abc import Hashable, Sequence
from itertools import count
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.daybreak.counsel import Counsel
from treering.games.chance import Chance
from treering.games.daybreak.moves import AnyMove, Done
from treering.games.daybreak.rules import Daybreak
from treering.games.daybreak.state import State

_BRANCHES = 6
_DOUBT = 1.0
_LOST = -1000.0


class Planner:
    def __init__(self, rules: Daybreak, counsel: Counsel, rng: Random) -> None:
        self.rules, self.lore, self.seat, self.root = rules, counsel.lore, counsel.seat, counsel.state
        self.horizon = counsel.horizon
        self.luck = rng.getrandbits(64)
        """Every line draws the same cards, so that none wins by a luckier draw."""
        self.best: dict[AnyMove, float] = {}
        """By first move: the worth of the best line that opens with it."""
        self._worth: dict[Hashable, float] = {}
        self._forks: list[tuple[float, int, State, AnyMove, AnyMove]] = []
        self._order = count()

    def search(self, budget: Budget) -> dict[AnyMove, float]:
        for tick in budget.ticks():
            if not tick:
                self.follow(self.root, None)
                continue
            if not self._forks or -self._forks[0][0] < max(self.best.values()) - _DOUBT:
                break
            _, _, state, move, first = heapq.heappop(self._forks)
            self.follow(self.after(state, move), first)
        return self.best

    def survey(self, moves: Sequence[AnyMove], budget: Budget) -> dict[AnyMove, float]:
        """A worth for each of `moves`. One that the budget does not reach is judged as a turn's last."""
        self.search(budget._replace(seconds=budget.seconds / 2))
        left = [move for move in moves if move not in self.best]
        for move, _ in zip(left, budget._replace(seconds=budget.seconds / 3).ticks(), strict=False):
            self.follow(self.after(self.root, move), move)
        for move in left:
            if move not in self.best:
                self.best[move] = self._judge(self.after(self.root, move))
        return self.best

    def _judge(self, state: State) -> float:
        return _LOST if state.ending else Counsel(self.lore, state, self.seat, self.horizon).position()

    def after(self, state: State, move: AnyMove) -> State:
        state = state.copy()
        if isinstance(move, Done):
            state.players[self.seat].done = True
        else:
            self.rules.play(state, self.seat, move, Chance(self.luck))
        return state

    def follow(self, state: State, first: AnyMove | None) -> None:
        """Finish the turn by the heuristic, and note the roads not taken."""
        line, forks = [], []
        while (worth := self._worth.get(key := self._key(state))) is None:
            line.append(key)
            if state.ending or state.players[self.seat].done:
                worth = self._judge(state)
                break
            gains = Counsel(self.lore, state, self.seat, self.horizon).gains()
            chosen, *others = heapq.nlargest(_BRANCHES, gains, key=gains.__getitem__)
            forks += [(state, move, first or move, gains[chosen] - gains[move]) for move in others]
            state, first = self.after(state, chosen), first or chosen
        self._worth |= dict.fromkeys(line, worth)
        if first is not None and worth > self.best.get(first, _LOST - 1):
            self.best[first] = worth
        for before, move, opening, regret in forks:
            hope = worth - 0.5 * min(regret, 1.5) - 0.3 * (before is not self.root)
            heapq.heappush(self._forks, (-hope, next(self._order), before, move, opening))

    def _key(self, state: State) -> Hashable:
        player = state.players[self.seat]
        return (
            tuple([(stack[0], frozenset(stack)) for stack in player.stacks]),
            frozenset(player.hand),
            player.done,
            player.question,
            frozenset(state.uses.items()),
            tuple([tuple(each.board.values()) for each in state.players]),
            tuple(map(len, [*state.crises.values(), *state.global_projects.values()])),
            tuple(state.planet.values()),
        )
