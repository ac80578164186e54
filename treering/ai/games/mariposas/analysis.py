"""What the opponents work out once about a pack: distances to areas, and what cards are worth."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from treering.ai.games.mariposas.weights import WEIGHTS, Weights
from treering.games.mariposas.grid import Space
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.pack.format import (
    SEASONS,
    Ability,
    BoostCard,
    FlightsCard,
    ForageCard,
    GoalLine,
    Season,
)

OUT_OF_REACH = 999
_GOALS_AVERAGED = 10
"""How many of a season's goals stand for a hidden one. Each costs a few passes over the map."""


class Movement(NamedTuple):
    """What cards give: spaces to fly, and chances to take a flower."""

    steps: float
    landings: float


class Target(NamedTuple):
    """A line of a goal, with each space's distance from where it can be met."""

    number: int
    line: GoalLine
    distance: dict[Space, int]


class PackAnalysis:
    def __init__(self, content: Content, weights: Weights = WEIGHTS, max_range: int = OUT_OF_REACH) -> None:
        """`max_range` is how far from home the seat is willing to fly."""
        self.content, self.weights = content, weights
        board, pack = content.board, content.pack
        self.from_home = board.distances(board.home)
        self.range = frozenset(space for space, distance in self.from_home.items() if distance <= max_range)
        self.last_milkweed = min((self.from_home[space] for space in board.milkweed), default=OUT_OF_REACH)
        self.turns = {season: pack.season(season).turns for season in SEASONS}
        self.turns_after = {
            s: sum(self.turns[later] for later in SEASONS[i + 1 :]) for i, s in enumerate(SEASONS)
        }

        own = {c.id: _movement(c) for c in pack.action_cards if isinstance(c, FlightsCard | ForageCard)}
        dealt = [own[card] for card in content.deck if card in own] or [Movement(1, 1)]
        self.usual = Movement(fmean(card.steps for card in dealt), fmean(card.landings for card in dealt))
        self.movement = {card: own.get(card, self.usual) for card in content.actions}
        self.card_advantage = {
            card: self._worth(movement) - self._worth(self.usual) for card, movement in self.movement.items()
        }
        """How many points better than the usual each action card is."""
        self.boosts = {card.id: card.spaces for card in pack.bonus_cards if isinstance(card, BoostCard)}
        self.bonus_worth = {
            card.id: weights.bonus_step * card.spaces
            if isinstance(card, BoostCard)
            else max(self._worth(_movement(card)) - self._worth(self.usual), 0)
            for card in pack.bonus_cards
        }

        self.targets = lru_cache(maxsize=None)(self._targets)
        self.goal_value = lru_cache(maxsize=512)(self._goal_value)
        self.next_goal_value = lru_cache(maxsize=None)(self._next_goal_value)
        self.stock = lru_cache(maxsize=1 << 13)(self._stock)

    def _worth(self, movement: Movement) -> float:
        return self.weights.step * movement.steps + self.weights.landing * movement.landings

    def ability_worth(self, ability: Ability) -> float:
        usual = {None: 1, "butterfly_home": 3.5, "butterfly_away": 1.5, "flower": 2.5, "life_cycle_card": 6}
        flights = self._worth(Movement(sum(ability.flights), len(ability.flights)))
        points = ability.points * usual[ability.per]
        return ability.flowers + flights + min(points, ability.most or points)

    def closeness(self, distance: int, steps: float) -> float:
        """Roughly the chance that a butterfly will cover `distance`, when its seat has so many steps left."""
        if distance == 0:
            return 1.0
        if distance > steps:
            return 0.0
        return max(self.weights.nearly * (1 - distance / (self.weights.goal_reach * steps + 3)), 0.02)

    def _targets(self, goal: str) -> tuple[Target, ...]:
        board, targets = self.content.board, []
        for number, line in enumerate(self.content.goals[goal].lines):
            spaces = self.content.area(line.where) & self.range
            reached = board.distances_from(spaces & board.milkweed if line.count == "hatchings" else spaces)
            targets.append(Target(number, line, reached or dict.fromkeys(board.points, OUT_OF_REACH)))
        return tuple(targets)

    def _goal_value(self, goal: str, generation: int, steps: int, met: frozenset[int]) -> dict[Space, float]:
        """Roughly what a goal pays for one butterfly on each space, leaving out the lines that are `met`."""
        goal_value = dict.fromkeys(self.content.board.points, 0.0)
        for number, line, distance in self.targets(goal):
            if number in met or line.count in ("flower_kinds", "life_cycle_cards"):
                continue
            share = 0.5 if line.generation not in (None, generation) or line.count == "hatchings" else 1.0
            share *= line.points / (line.at_least or 1)
            by_distance = {d: share * self.closeness(d, steps) for d in set(distance.values())}
            for space in goal_value:
                goal_value[space] += by_distance[distance[space]]
        return goal_value

    def _next_goal_value(self, season: Season, goal: str | None, generation: int) -> dict[Space, float]:
        """The same for a season to come. A hidden goal counts as the average of that season's goals."""
        steps = round(self.weights.reach_ahead * self.turns[season] * self.usual.steps)
        goals = (
            [goal]
            if goal
            else [hidden.id for hidden in self.content.pack.season(season).goals[:_GOALS_AVERAGED]]
        )
        goal_values = [self._goal_value(each, generation, steps, frozenset()) for each in goals]
        weight = self.weights.summer_ahead if season == "summer" else self.weights.autumn_ahead
        return {
            space: weight * sum(goal_value[space] for goal_value in goal_values) / len(goal_values)
            + self.weights.spare_butterfly
            for space in self.content.board.points
        }

    def _stock(self, held: tuple[int, ...], alike: int) -> float:
        """What flowers count for towards breeding: more as they near a set of `alike`."""
        odd, total = self.weights.odd_flower, 0.0
        for count in held:
            sets, left = divmod(count, alike)
            total += sets * alike + left * (odd + (1 - odd) * (left - 1) / max(alike - 1, 1))
        return total


def _movement(card: FlightsCard | ForageCard) -> Movement:
    return (
        Movement(sum(card.flights), len(card.flights))
        if isinstance(card, FlightsCard)
        else Movement(card.flight, 2)
    )
