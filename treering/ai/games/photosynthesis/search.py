"""The search of `hard`: list good whole turns, then compare them by alpha-beta over the turns that follow.

The first passes follow only the best-looking reply to each turn, ever deeper. Later ones also try the replies
that look nearly as good. Depth alone makes play worse: one long line rests on too many guesses.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from operator import attrgetter
from random import Random
from typing import NamedTuple

from treering.ai.budget import Budget, OutOfTime, spend
from treering.ai.games.photosynthesis.evaluation import lead_of
from treering.ai.games.photosynthesis.turns import END_TURN, Turn, TurnBuilder, noise
from treering.games.photosynthesis.state import State

_BEAM = 4
_REPLIES = 4
_DETOUR = 0.3
"""What it costs of a line's slack to leave the best-looking reply, beyond the points between the two."""
_TRUST = 0.8
"""The weight of what follows a turn, against its own evaluation."""

_LEAD = attrgetter("lead")


class _Pass(NamedTuple):
    depth: int
    """How many turns follow the candidate, at two seats."""
    margin: float
    """How many points a candidate may look worse than the best, and still be searched."""
    slack: float
    """The share of what it leaves of that margin by which its replies may look worse, all told."""


_PASSES = [
    *(_Pass(2 + number, 1 + 0.4 * number, 0) for number in range(3)),
    *(_Pass(3 + number // 3, 1 + 0.4 * number, 0.5) for number in range(3, 16)),
]


class _Node:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.replies: list[_Node] | None = None
        """The turns that could come next, with the best of the last pass first."""


class Candidate(_Node):
    """A whole turn of the seat that searches."""

    def __init__(self, turn: Turn, noise: float) -> None:
        super().__init__(turn)
        self.noise = noise
        self.moves = list(turn.moves or (END_TURN,))
        """Its moves, and then those of the other turns that end in the same position."""
        self.prior = self.lead = turn.lead + noise
        self.loss = 0.0
        """How far it was behind the best candidate when it was last compared."""


class _Search:
    def __init__(self, builder: TurnBuilder, seat: int, ticks: Iterator[int], exact: bool) -> None:
        self.builder, self.seat, self.ticks, self.exact = builder, seat, ticks, exact

    def list_turns(self, start: Turn, rng: Random) -> list[Candidate]:
        by_end = {_end_position(start): Candidate(start, 0)} if start.state.round else {}
        last = start.state.round == self.builder.rules.rounds  # Noise would drown a tie-break.
        with suppress(OutOfTime):
            for turn in chain(self._beam(start), self._every_opening(start) if self.exact else ()):
                if (end := _end_position(turn)) in by_end:
                    by_end[end].moves += turn.moves
                else:
                    by_end[end] = Candidate(turn, 0 if last else noise(start.state, rng))
        return list(by_end.values())

    def _beam(self, start: Turn) -> Iterator[Turn]:
        """Only the best few turns of each length are made longer."""
        beam, positions = [start], set[object]()
        while beam:
            longer = []
            for turn in beam:
                spend(self.ticks)
                for step in self.builder.steps(turn, every_source=turn is start):
                    yield step
                    position = _end_position(step), step.state.used_this_turn
                    if position not in positions and _can_go_on(step):
                        positions.add(position)
                        longer.append(step)
            beam = sorted(longer, key=_LEAD, reverse=True)[:_BEAM]

    def _every_opening(self, start: Turn) -> Iterator[Turn]:
        """Each first step as `medium` would follow it up, or a poor one would be judged as a whole turn."""
        for turn in self.builder.steps(start, every_source=True):
            while _can_go_on(turn):
                spend(self.ticks)
                if not (better := self.builder.improved(turn)):
                    break
                turn = better
            yield turn

    def compare(self, candidates: list[Candidate], this: _Pass) -> None:
        """Search one pass and sort the candidates. One that is cut short still counts as far as it got."""
        top, best = max(each.prior for each in candidates), -math.inf
        depth, searched = this.depth + self.builder.rules.seats - 2, list[Candidate]()
        try:
            for each in candidates:
                spare = this.margin - (top - each.prior)
                if spare >= 0:
                    floor = -math.inf if self.exact else best - each.noise
                    each.lead = each.noise + self._lead(each, depth, spare * this.slack, floor, math.inf)
                    best = max(best, each.lead)
                    searched.append(each)
        finally:
            for each in searched:
                each.loss = best - each.lead
            candidates.sort(key=attrgetter("loss"))

    def _lead(self, node: _Node, depth: int, slack: float, alpha: float, beta: float) -> float:
        """The seat's lead after this turn, if every rival plays against it."""
        now = lead_of(self.seat, node.turn.points)
        if not depth or not (replies := self._replies(node)):
            return now
        kept = (1 - _TRUST) * now
        alpha, beta = (alpha - kept) / _TRUST, (beta - kept) / _TRUST
        own, top = replies[0].turn.seat == self.seat, max(reply.turn.lead for reply in replies)
        leads: dict[_Node, float] = {}
        for reply in replies:
            cost = top - reply.turn.lead + _DETOUR if reply.turn.lead < top else 0
            if cost <= slack or not leads:
                lead = leads[reply] = self._lead(reply, depth - 1, max(slack - cost, 0), alpha, beta)
                alpha, beta = (max(alpha, lead), beta) if own else (alpha, min(beta, lead))
                if alpha >= beta:
                    break
        best = (max if own else min)(leads, key=leads.__getitem__)
        replies.sort(key=lambda reply: reply is not best)
        return kept + _TRUST * leads[best]

    def _replies(self, node: _Node) -> list[_Node]:
        """The best turns that `medium` comes across as it plays the next one."""
        if node.replies is None:
            turn = self.builder.following(node.turn)
            seen = [turn] if turn and turn.state.round else []
            while turn:
                spend(self.ticks)
                steps = list(self.builder.steps(turn))
                seen += steps
                best = max(steps, key=_LEAD, default=turn)
                turn = best if best.lead > turn.lead else None
            by_end: dict[object, _Node] = {}
            for each in sorted(seen, key=_LEAD, reverse=True):
                by_end.setdefault(_end_position(each), _Node(each))
                if len(by_end) == _REPLIES:
                    break
            node.replies = list(by_end.values())
        return node.replies


def _can_go_on(turn: Turn) -> bool:
    return turn.state.players[turn.seat].light > 0 and not turn.is_over


def _end_position(turn: Turn) -> tuple[int, ...]:
    player = turn.state.players[turn.seat]
    return (*turn.state.by_height, player.light, *player.available, *player.in_store)


def best_turns(
    builder: TurnBuilder, state: State, seat: int, rng: Random, budget: Budget, *, exact: bool = False
) -> list[Candidate]:
    """Whole turns, best first. Every legal move is in one.

    With `exact`, every `loss` is worked out. Without, the time goes on finding the best turn alone.
    """
    search = _Search(builder, seat, budget.ticks(), exact)
    candidates = sorted(search.list_turns(builder.begin(state, seat), rng), key=_LEAD, reverse=True)
    for each in candidates:
        each.loss = candidates[0].prior - each.prior
    with suppress(OutOfTime):
        for this in _PASSES if len(candidates) > 1 else ():
            search.compare(candidates, this)
    return candidates
