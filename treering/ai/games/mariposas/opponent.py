"""`medium` judges each promising flight, `easy` does so carelessly, and `hard` plans two turns."""

from random import Random

from treering.ai.budget import Budget
from treering.ai.games.mariposas.atlas import Atlas
from treering.ai.games.mariposas.lines import Explorer
from treering.ai.games.mariposas.outlook import Outlook, chance_of_winning
from treering.ai.games.mariposas.planner import Beam, plan
from treering.ai.observation import Observation
from treering.ai.opponent import Estimate, Opponent
from treering.games.mariposas.events import AnyEvent
from treering.games.mariposas.moves import AnyMove, Boost, ChooseButterfly, Fly, Play, Swap
from treering.games.mariposas.rules import Mariposas
from treering.games.mariposas.state import State
from treering.games.mariposas.view import View

MariposasSight = Observation[View, AnyMove, AnyEvent]

BREADTH = 14
CARELESSNESS = 1.3
"""The spread, in points, of the errors in the judgement of `easy`."""
VARIETY = 0.3
"""Points for holding two different cards rather than a pair."""


class MariposasOpponent(Opponent[State, AnyMove, AnyEvent, View]):
    def __init__(self, rules: Mariposas, atlas: Atlas | None = None) -> None:
        super().__init__(rules)
        self.atlas = atlas or Atlas(rules.box)

    def easy(self, observation: MariposasSight, rng: Random) -> AnyMove:
        if plays := [move for move in observation.legal_moves if isinstance(move, Play)]:
            return rng.choice(plays)
        explorer, state = self._survey(observation, rng)
        lines = explorer.branches(state, 2 * BREADTH)
        return _listed(
            observation, max(lines, key=lambda line: line.value + rng.gauss(0, CARELESSNESS)).first
        )

    def medium(self, observation: MariposasSight, rng: Random) -> AnyMove:
        if obvious := self._obvious(observation):
            return obvious
        explorer, state = self._survey(observation, rng)
        return _listed(observation, _best_at_a_glance(explorer, state, observation))

    def hard(self, observation: MariposasSight, rng: Random, budget: Budget) -> AnyMove:
        if obvious := self._obvious(observation):
            return obvious
        explorer, state = self._survey(observation, rng)
        values = plan(explorer, state, budget)
        return _listed(
            observation, next(iter(values), None) or _best_at_a_glance(explorer, state, observation)
        )

    def rank(self, observation: MariposasSight, rng: Random, budget: Budget) -> list[Estimate[AnyMove]]:
        until = budget.clock() + budget.seconds
        explorer, state = self._survey(observation, rng)
        glance = {
            move: _glance_at(explorer, state, move)
            for move in observation.legal_moves
            if not isinstance(move, Swap)
        }
        values: dict[AnyMove, float] = {}
        for move, value in plan(explorer, state, budget._replace(seconds=until - budget.clock())).items():
            values.setdefault(_listed(observation, move), value)

        # The moves that the search dropped come after those that it kept, as far behind as they look.
        best_glance = max(glance.values())
        best, worst_kept = (
            max(values.values(), default=best_glance),
            min(values.values(), default=best_glance),
        )
        for move in sorted(glance, key=glance.__getitem__, reverse=True):
            values.setdefault(move, min(best - best_glance + glance[move], worst_kept))
        values |= {
            move: best + self._swap_gain(move) for move in observation.legal_moves if isinstance(move, Swap)
        }

        chance = chance_of_winning(self.atlas, state, observation.seat)
        return [
            Estimate(move, chance(values[move]))
            for move in sorted(values, key=values.__getitem__, reverse=True)
        ]

    def _survey(self, observation: MariposasSight, rng: Random) -> tuple[Explorer, State]:
        state = self.rules.sample(observation.view, observation.seat, rng)
        return Explorer(Outlook(self.atlas, state, observation.seat), state), state

    def _obvious(self, observation: MariposasSight) -> AnyMove | None:
        """A forced move, or a swap that gains."""
        if len(observation.legal_moves) == 1:
            return observation.legal_moves[0]
        swaps = [
            move for move in observation.legal_moves if isinstance(move, Swap) and self._swap_gain(move) > 0
        ]
        return max(swaps, key=self._swap_gain, default=None)

    def _swap_gain(self, swap: Swap) -> float:
        return VARIETY - swap.count * self.atlas.edge[swap.card]


def _best_at_a_glance(explorer: Explorer, state: State, observation: MariposasSight) -> AnyMove:
    if plays := [move for move in observation.legal_moves if isinstance(move, Play)]:
        return max(plays, key=lambda play: _glance_at(explorer, state, play))
    return max(explorer.branches(state, BREADTH), key=lambda line: line.value).first


def _glance_at(explorer: Explorer, state: State, move: AnyMove) -> float:
    """A flight is judged where it lands, a boost by the flight that follows, and a card by its whole turn."""
    lines = list(explorer.follow(state, [move]))
    if isinstance(move, Play):
        lines = Beam(explorer, width=1, breadth=BREADTH // 2).finish_turn(lines)
    elif isinstance(move, Boost | ChooseButterfly):
        lines = explorer.branches(lines[0].state, BREADTH)
    return max(line.value for line in lines)


def _listed(observation: MariposasSight, move: AnyMove) -> AnyMove:
    """The move, or the choice of butterfly that has to come before it."""
    if isinstance(move, Fly) and isinstance(observation.legal_moves[0], ChooseButterfly):
        return ChooseButterfly(move.butterfly)
    return move
