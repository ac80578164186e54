"""The search behind `hard` and the hints: whole ways to play out a seat's turn, judged by where they end.

The first line follows the heuristic throughout. Each further one leaves a known line at the move that the
heuristic minds least, and lines that ended well are left first.
"""

import heapq
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.daybreak.heuristic import Heuristic
from treering.ai.games.daybreak.prices import horizon_of, shortfall
from treering.games.chance import Chance
from treering.games.daybreak import climate
from treering.games.daybreak.moves import AnyMove, Done
from treering.games.daybreak.rules import Daybreak
from treering.games.daybreak.state import State

_BRANCHES = 6
_PRUNING_MARGIN = 3.0
"""A fork that promises this much less than the best line, in cuts, is not worth following."""
_STALE_LINES = 240
"""The search stops after this many lines in a row that are no better."""
_NEAR_DRAWDOWN = 2.0
"""How close to drawdown, in cuts a seat, the hands must be played out to tell."""
_SEARCH_GAIN_PER_CARD = 0.1
"""The cuts that searching gets out of a card, beyond those of the heuristic."""
_LOST = -1000.0
_UNSEARCHED = 0.01
"""It keeps a move that there was no time for behind the best one that was searched."""


class Search:
    def __init__(
        self, rules: Daybreak, heuristic: Heuristic, rng: Random, out_of_time: Callable[[], bool]
    ) -> None:
        self.heuristic, self.out_of_time = heuristic, out_of_time
        self.rules, self.analysis, self.seat, self.root = (
            rules,
            heuristic.analysis,
            heuristic.seat,
            heuristic.state,
        )
        self.seed = rng.getrandbits(64)
        """Every line draws the same cards, so that none wins by a luckier draw."""
        self.horizon = heuristic.horizon
        self.best: dict[AnyMove, float] = {}
        """By first move: the worth of the best line that opens with it."""
        self._worth: dict[Hashable, float] = {}
        self._forks: list[tuple[float, int, State, AnyMove, AnyMove]] = []
        self._order = count()

    def _rounds_to_go(self) -> float:
        """Near drawdown, play the whole team's hands out to see whether this round can be the last."""
        analysis, content, state = self.analysis, self.rules.content, self.root.copy()
        short = shortfall(analysis, state)
        if abs(short) > _NEAR_DRAWDOWN * content.seats or not horizon_of(analysis, state, max(short, 1)):
            return horizon_of(analysis, state, short)
        # Beyond drawdown the rest of the turn changes nothing here, so it is not played.
        chance, target = Chance(self.seed), climate.drawdown_threshold(content)
        for seat in self.rules.to_move(state):
            while not state.ending and climate.net_emissions(state) > target:
                if self.out_of_time():
                    return self.horizon
                if isinstance(move := Heuristic(analysis, state, seat, 0.0).best(), Done):
                    break
                self.rules.play(state, seat, move, chance)
        cards = sum(len(player.hand) for player in self.root.players if not player.done)
        return horizon_of(
            analysis, self.root, climate.net_emissions(state) - target - _SEARCH_GAIN_PER_CARD * cards
        )

    def search(self, budget: Budget) -> dict[AnyMove, float]:
        """By first move, the worth of the best line found. It is empty if there was no time to finish one."""
        best_so_far, found_at = _LOST, 0
        for tick in budget.ticks():
            if tick:
                _, _, state, move, first = heapq.heappop(self._forks)
                self.follow(self.after(state, move), first)
            else:
                self.horizon = self._rounds_to_go()
                self.follow(self.root, None)
            if self.out_of_time() or not self.best:
                break
            if (best := max(self.best.values())) > best_so_far:
                best_so_far, found_at = best, tick
            if (
                tick - found_at >= _STALE_LINES
                or not self._forks
                or -self._forks[0][0] < best_so_far - _PRUNING_MARGIN
            ):
                break
        return self.best

    def evaluate_all(self, moves: Sequence[AnyMove], budget: Budget) -> dict[AnyMove, float]:
        """Worths for as many of `moves` as time allows: searched, judged as a turn's last, or by gain."""
        gains, whole_time = self.heuristic.gains(), self.out_of_time
        self.out_of_time = budget.timer(1 / 2)
        self.search(budget._replace(seconds=budget.seconds / 2))
        self.out_of_time = budget.timer(1 / 3)
        left = (move for move in moves if move not in self.best)
        for move, _ in zip(left, budget._replace(seconds=budget.seconds / 3).ticks(), strict=False):
            self.follow(self.after(self.root, move), move)
        for move in moves:
            if whole_time():
                break
            if move not in self.best:
                self.best[move] = self._evaluate(self.after(self.root, move))
        offset = max(self.best.values(), default=0.0) - max(gains.values()) - _UNSEARCHED
        return {move: offset + gain for move, gain in gains.items()} | self.best

    def _evaluate(self, state: State) -> float:
        return _LOST if state.ending else Heuristic(self.analysis, state, self.seat, self.horizon).position()

    def after(self, state: State, move: AnyMove) -> State:
        state = state.copy()
        if isinstance(move, Done):
            state.players[self.seat].done = True
        else:
            self.rules.play(state, self.seat, move, Chance(self.seed))
        return state

    def follow(self, state: State, first: AnyMove | None) -> None:
        """Finish the turn by the heuristic, and queue the alternatives to each of its moves.

        A line that runs out of time is dropped.
        """
        line, forks = [], []
        while (worth := self._worth.get(key := self._key(state))) is None:
            line.append(key)
            if state.ending or state.players[self.seat].done:
                worth = self._evaluate(state)
                break
            if self.out_of_time():
                return
            gains = Heuristic(self.analysis, state, self.seat, self.horizon).gains()
            chosen, *others = heapq.nlargest(_BRANCHES, gains, key=gains.__getitem__)
            forks += [(state, move, first or move, gains[chosen] - gains[move]) for move in others]
            state, first = self.after(state, chosen), first or chosen
        self._worth |= dict.fromkeys(line, worth)
        if first is not None and worth > self.best.get(first, _LOST - 1):
            self.best[first] = worth
        for before, move, opening, regret in forks:
            priority = worth - 0.5 * min(regret, 1.5) - 0.3 * (before is not self.root)
            heapq.heappush(self._forks, (-priority, next(self._order), before, move, opening))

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
