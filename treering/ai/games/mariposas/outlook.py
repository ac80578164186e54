"""A seat's judgement of a position: the score that it expects to end with."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from treering.ai.games.mariposas.atlas import Atlas
from treering.ai.games.mariposas.goals import Reach, expected_goal_points
from treering.ai.games.mariposas.homecoming import expected_homecoming
from treering.games.mariposas import scoring
from treering.games.mariposas.grid import Space
from treering.games.mariposas.pack import LAST_GENERATION, SEASONS, Season
from treering.games.mariposas.seasons import leaving_generation
from treering.games.mariposas.state import Player, State


class Outlook:
    """It is fixed at the moment of a decision, so that it learns nothing from the luck of a line of play."""

    def __init__(self, atlas: Atlas, now: State, seat: int) -> None:
        self.atlas, self.seat = atlas, seat
        self.goals = dict(now.goals)
        self.turned = len(now.waystations)
        box, weights = atlas.box, atlas.weights
        self.found_on = {token: box.board.city_space[city] for city, token in now.waystations.items()}
        self.sets = [
            ([card.id for card in cycle.cards], atlas.ability_worth(box.abilities[ability]))
            for cycle, ability in zip(box.pack.life_cycles, now.abilities, strict=True)
        ]
        self.flower_worth: dict[Season, float] = {
            "spring": weights.flower_in_spring,
            "summer": weights.flower_in_summer,
            "autumn": weights.flower_in_autumn,
        }
        self._missing: dict[tuple[str, ...], list[tuple[list[str], float]]] = {}

    def value(self, state: State) -> float:
        atlas, player, season = self.atlas, state.players[self.seat], state.season
        weights, usual = atlas.weights, atlas.usual
        turns, steps, landings = self.left_in_season(state)
        later = atlas.turns_after[season]
        if not (landings or later):
            goal = expected_goal_points(atlas, self.goals[season], player, Reach(0, 0, 0, {}))
            return player.score + goal + scoring.tally(atlas.box, player).points

        held = tuple(player.flowers.values())
        stock = atlas.stock(held, self.set_size(state))
        last_stock = atlas.stock(held, atlas.box.pack.generations[-1].alike)
        all_landings = landings + later * usual.landings
        homeward = steps
        if later:
            autumn = atlas.turns["autumn"]
            homeward = autumn * usual.steps + weights.early_homeward * (
                steps + (later - autumn) * usual.steps
            )
        home, leaving = expected_homecoming(atlas, player, homeward, all_landings, last_stock)
        reach = Reach(steps, landings, stock + weights.harvest * landings, {} if later else leaving)

        value = player.score + expected_goal_points(atlas, self.goals[season], player, reach)
        value += weights.early_homecoming * home + self._ahead(player, season) if later else home
        value += self.flower_worth[season] * (stock + weights.harvest * landings) * min(all_landings / 4, 1)
        value += self._collection(player, steps + later * usual.steps)
        value += weights.discovery * (len(state.waystations) - self.turned)
        if not later:
            to_fly = [atlas.from_home[b.space] for b in player.butterflies if b.id in leaving]
            value -= weights.home_pull * sum(to_fly)
        if turns + later:
            value += sum([atlas.edge[card] for card in player.hand]) if turns + later > 1 else 0
            value += sum([atlas.bonus_worth[card] for card in player.bonus_cards])
        return value

    def left_in_season(self, state: State) -> tuple[int, float, float]:
        """The cards still to be played this season, and the steps and landings in them and in this turn."""
        atlas, turn, player = self.atlas, state.turn, state.players[self.seat]
        turns = atlas.turns[state.season] - state.round + (turn is not None and turn.card is None)
        steps, landings = turns * atlas.usual.steps, turns * atlas.usual.landings
        if turn:
            steps += sum(turn.flights)
            landings += len(turn.flights) + turn.forages
        if landings:
            steps += sum([atlas.boosts.get(card, 0) for card in player.bonus_cards])
        return turns, steps, landings

    def set_size(self, state: State) -> int:
        """How many flowers alike the seat's next breeding is likely to cost."""
        generation = leaving_generation(state.season)
        if state.season == "spring" and not state.players[self.seat].on_goals[1]:
            generation += 1
        return self.atlas.box.pack.generations[generation - 1].alike

    def pull_ahead(self, season: Season, generation: int) -> dict[Space, float]:
        following = SEASONS[SEASONS.index(season) + 1]
        return self.atlas.pull_ahead(following, self.goals.get(following), generation)

    def _ahead(self, player: Player, season: Season) -> float:
        """What the butterflies that live on are worth to the next season's goal, the free one included."""
        leaving, living, free = leaving_generation(season), 0.0, 0.0
        for butterfly in player.butterflies:
            pull = self.pull_ahead(season, max(butterfly.generation, leaving + 1))[butterfly.space]
            if butterfly.generation > leaving:
                living += pull if butterfly.generation < LAST_GENERATION or season == "spring" else pull / 2
            elif pull > free and player.markers(leaving + 1):
                free = pull
        return living + free

    def _collection(self, player: Player, steps: float) -> float:
        """Life cycle cards, abilities, and the chance of completing more sets."""
        atlas, cards = self.atlas, player.life_cycle_cards
        value: float = len(cards) * atlas.box.pack.life_cycle_points
        for name in player.abilities:
            if (ability := atlas.box.abilities[name]).points:
                value += (
                    atlas.ability_worth(ability) + scoring.ability_points(atlas.box, ability, player)
                ) / 2
        if cards not in self._missing:
            self._missing[cards] = [
                ([c for c in cycle if c not in cards], worth) for cycle, worth in self.sets
            ]
        for missing, worth in self._missing[cards]:
            if len(missing) == 1 and missing[0] in self.found_on:
                distances = atlas.box.board.distances(self.found_on[missing[0]])
                nearest = min([distances[b.space] for b in player.butterflies], default=0) or 2
                value += worth * atlas.weights.nearly * atlas.closeness(nearest, min(steps, 20))
            elif missing:
                value += (
                    worth * atlas.weights.set_progress ** len(missing) * min(steps / (15 * len(missing)), 1)
                )
        return value


def chance_of_winning(atlas: Atlas, state: State, seat: int) -> Callable[[float], float]:
    """From the score that `seat` expects, its chance against what the others can expect."""
    order, between_seasons = state.from_opener(), bool(state.players[seat].hatch_sites)
    rivals = []
    for other in order:
        if other != seat:
            yet_to_play = order.index(other) > order.index(seat) and not between_seasons
            theirs = replace(state, turn=None, round=state.round - yet_to_play)
            outlook = Outlook(atlas, theirs, other)
            if between_seasons:
                theirs = replace(theirs, season=SEASONS[SEASONS.index(state.season) + 1], round=0)
            rivals.append(outlook.value(theirs))
    turns_left = atlas.turns[state.season] - state.round + atlas.turns_after[state.season]
    doubt = 1.2 * math.sqrt(1 + turns_left)
    return lambda score: 1 / (1 + sum(math.exp(min((rival - score) / doubt, 50)) for rival in rivals))
