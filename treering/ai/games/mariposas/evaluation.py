"""The evaluation of a position: the score that a seat expects to end with."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from treering.ai.games.mariposas.analysis import PackAnalysis
from treering.ai.games.mariposas.goals import Remaining, expected_goal_points
from treering.ai.games.mariposas.homecoming import expected_homecoming
from treering.games.mariposas import scoring
from treering.games.mariposas.decide.seasons import leaving_generation
from treering.games.mariposas.grid import Space
from treering.games.mariposas.pack.format import LAST_GENERATION, SEASONS, Season
from treering.games.mariposas.state import Player, State


class Evaluator:
    """Evaluates positions for one seat, knowing only the goals and tokens that were face up in `now`."""

    def __init__(self, analysis: PackAnalysis, now: State, seat: int) -> None:
        self.analysis, self.seat = analysis, seat
        self.goals = dict(now.goals)
        self.turned = len(now.waystations)
        content, weights = analysis.content, analysis.weights
        self.found_on = {token: content.board.city_space[city] for city, token in now.waystations.items()}
        self.sets = [
            ([card.id for card in cycle.cards], analysis.ability_worth(content.abilities[ability]))
            for cycle, ability in zip(content.pack.life_cycles, now.abilities, strict=True)
        ]
        self.flower_worth: dict[Season, float] = {
            "spring": weights.flower_in_spring,
            "summer": weights.flower_in_summer,
            "autumn": weights.flower_in_autumn,
        }
        self._missing: dict[tuple[str, ...], list[tuple[list[str], float]]] = {}

    def value(self, state: State) -> float:
        analysis, player, season = self.analysis, state.players[self.seat], state.season
        weights, usual = analysis.weights, analysis.usual
        turns, steps, landings = self.left_in_season(state)
        later = analysis.turns_after[season]
        if not (landings or later):
            goal = expected_goal_points(analysis, self.goals[season], player, Remaining(0, 0, 0, {}))
            return player.score + goal + scoring.tally(analysis.content, player).points

        held = tuple(player.flowers.values())
        stock = analysis.stock(held, self.set_size(state))
        last_stock = analysis.stock(held, analysis.content.pack.generations[-1].alike)
        all_landings = landings + later * usual.landings
        homeward = steps
        if later:
            autumn = analysis.turns["autumn"]
            homeward = autumn * usual.steps + weights.early_homeward * (
                steps + (later - autumn) * usual.steps
            )
        home, leaving = expected_homecoming(analysis, player, homeward, all_landings, last_stock)
        remaining = Remaining(
            steps, landings, stock + weights.flowers_per_landing * landings, {} if later else leaving
        )

        value = player.score + expected_goal_points(analysis, self.goals[season], player, remaining)
        value += weights.early_homecoming * home + self._next_season_value(player, season) if later else home
        value += (
            self.flower_worth[season]
            * (stock + weights.flowers_per_landing * landings)
            * min(all_landings / 4, 1)
        )
        value += self._life_cycle_value(player, steps + later * usual.steps)
        value += weights.discovery * (len(state.waystations) - self.turned)
        if not later:
            to_fly = [analysis.from_home[b.space] for b in player.butterflies if b.id in leaving]
            value -= weights.step_home * sum(to_fly)
        if turns + later:
            value += sum([analysis.card_advantage[card] for card in player.hand]) if turns + later > 1 else 0
            value += sum([analysis.bonus_worth[card] for card in player.bonus_cards])
        return value

    def left_in_season(self, state: State) -> tuple[int, float, float]:
        """The cards still to be played this season, and the steps and landings in them and in this turn."""
        analysis, turn, player = self.analysis, state.turn, state.players[self.seat]
        turns = analysis.turns[state.season] - state.round + (turn is not None and turn.card is None)
        steps, landings = turns * analysis.usual.steps, turns * analysis.usual.landings
        if turn:
            steps += sum(turn.flights)
            landings += len(turn.flights) + turn.forages
        if landings:
            steps += sum([analysis.boosts.get(card, 0) for card in player.bonus_cards])
        return turns, steps, landings

    def set_size(self, state: State) -> int:
        """How many flowers alike the seat's next breeding is likely to cost."""
        generation = leaving_generation(state.season)
        if state.season == "spring" and not state.players[self.seat].on_goals[1]:
            generation += 1
        return self.analysis.content.pack.generations[generation - 1].alike

    def next_goal_value(self, season: Season, generation: int) -> dict[Space, float]:
        following = SEASONS[SEASONS.index(season) + 1]
        return self.analysis.next_goal_value(following, self.goals.get(following), generation)

    def _next_season_value(self, player: Player, season: Season) -> float:
        """What the butterflies that live on are worth to the next season's goal, the free one included."""
        leaving, living, free = leaving_generation(season), 0.0, 0.0
        for butterfly in player.butterflies:
            goal_value = self.next_goal_value(season, max(butterfly.generation, leaving + 1))[butterfly.space]
            if butterfly.generation > leaving:
                living += (
                    goal_value
                    if butterfly.generation < LAST_GENERATION or season == "spring"
                    else goal_value / 2
                )
            elif goal_value > free and player.markers(leaving + 1):
                free = goal_value
        return living + free

    def _life_cycle_value(self, player: Player, steps: float) -> float:
        """Life cycle cards, abilities, and the chance of completing more sets."""
        analysis, cards = self.analysis, player.life_cycle_cards
        value: float = len(cards) * analysis.content.pack.life_cycle_points
        for name in player.abilities:
            if (ability := analysis.content.abilities[name]).points:
                value += (
                    analysis.ability_worth(ability)
                    + scoring.ability_points(analysis.content, ability, player)
                ) / 2
        if cards not in self._missing:
            self._missing[cards] = [
                ([c for c in cycle if c not in cards], worth) for cycle, worth in self.sets
            ]
        for missing, worth in self._missing[cards]:
            if len(missing) == 1 and missing[0] in self.found_on:
                distances = analysis.content.board.distances(self.found_on[missing[0]])
                nearest = min([distances[b.space] for b in player.butterflies], default=0) or 2
                value += worth * analysis.weights.nearly * analysis.closeness(nearest, min(steps, 20))
            elif missing:
                value += (
                    worth
                    * analysis.weights.set_progress ** len(missing)
                    * min(steps / (15 * len(missing)), 1)
                )
        return value


def rival_scores(analysis: PackAnalysis, state: State, seat: int) -> dict[int, float]:
    """The score that each other seat expects, while `seat` is to move."""
    order, between_seasons = state.from_opener(), bool(state.players[seat].hatch_sites)
    rivals = {}
    for other in order:
        if other != seat:
            yet_to_play = order.index(other) > order.index(seat) and not between_seasons
            theirs = replace(state, turn=None, round=state.round - yet_to_play)
            evaluator = Evaluator(analysis, theirs, other)
            if between_seasons:
                theirs = replace(theirs, season=SEASONS[SEASONS.index(state.season) + 1], round=0)
            rivals[other] = evaluator.value(theirs)
    return rivals


def chance_of_winning(analysis: PackAnalysis, state: State, seat: int) -> Callable[[float], float]:
    """A function from the score that `seat` expects to its chance of beating the others."""
    rivals = rival_scores(analysis, state, seat).values()
    turns_left = analysis.turns[state.season] - state.round + analysis.turns_after[state.season]
    spread = 1.2 * math.sqrt(1 + turns_left)
    return lambda score: 1 / (1 + sum(math.exp(min((rival - score) / spread, 50)) for rival in rivals))
