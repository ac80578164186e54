"""Picking the few flights, of a turn's hundreds, that are worth a full evaluation."""

from collections.abc import Callable
from heapq import nlargest
from operator import itemgetter

from treering.ai.games.mariposas.evaluation import Evaluator
from treering.games.mariposas.grid import Space
from treering.games.mariposas.legality import choices
from treering.games.mariposas.moves import AnyMove, Boost, Fly
from treering.games.mariposas.pack.format import LAST_GENERATION
from treering.games.mariposas.state import Butterfly, State, Turn

_FIRST = itemgetter(0)


def promising_flights(
    evaluator: Evaluator, state: State, turn: Turn, count: int, exhausted: Callable[[], bool]
) -> list[tuple[AnyMove, ...]]:
    """About `count` flights, with the boosts that they need. Until `exhausted`, each butterfly has one."""
    analysis, player = evaluator.analysis, state.players[evaluator.seat]
    content, longest = analysis.content, turn.flights[-1]
    boosts = _boosts_by_reach(evaluator, state, turn)
    boost_cost = [0.0] * (longest + 1) + [
        sum(analysis.bonus_worth[b.card] for b in needed) for needed in boosts
    ]
    rewards = _rewards(evaluator, state)
    steps = round(evaluator.left_in_season(state)[1]) - longest
    met = frozenset(
        n for n in player.lines_scored if content.goals[evaluator.goals[state.season]].lines[n].at_least
    )

    best, others, seen = [], [], set()
    for butterfly in player.butterflies:
        visited = frozenset(visit.space for visit in turn.visits if visit.butterfly == butterfly.id)
        alike = (butterfly.generation, butterfly.space, butterfly.doubled, visited - {butterfly.space})
        if (
            not choices.can_fly(content, butterfly)
            or turn.chosen not in (None, butterfly.id)
            or alike in seen
        ):
            continue
        seen.add(alike)
        goal_value = analysis.goal_value(
            evaluator.goals[state.season], butterfly.generation, min(steps, steps // 4 * 4 + 3), met
        )
        ahead, slope = _future_value(evaluator, state, butterfly)
        breeds = _breeding_spaces(evaluator, state, butterfly)
        start, from_home, in_range = butterfly.space, analysis.from_home, analysis.range
        base = goal_value[start] + ahead.get(start, 0) - slope * from_home[start]
        found = []
        for space, distance in content.board.distances(start).items():
            if distance >= len(boost_cost):
                break
            if not distance or space not in in_range:
                continue
            estimate = (
                goal_value[space]
                + ahead.get(space, 0)
                - slope * from_home[space]
                - base
                - boost_cost[distance]
            )
            if space not in visited:
                estimate += rewards[space]
            if space in breeds:
                estimate += 1.5
            elif not from_home[space]:
                if butterfly.generation < LAST_GENERATION:
                    continue
                estimate += 3
            found.append((estimate, butterfly.id, space, distance))
        found = nlargest(count, found, key=_FIRST)
        best += found[:1]
        others += found[1:]
        if best and exhausted():
            break

    chosen = best + nlargest(max(count - len(best), 0), others, key=_FIRST)
    return [
        (*(boosts[distance - longest - 1] if distance > longest else ()), Fly(number, space))
        for _, number, space, distance in chosen
    ]


def _boosts_by_reach(evaluator: Evaluator, state: State, turn: Turn) -> list[tuple[Boost, ...]]:
    """The cheapest boosts that add 1, 2... spaces to the longest flight."""
    spaces, longest = evaluator.analysis.boosts, turn.flights[-1]
    ways: dict[int, tuple[Boost, ...]] = {0: ()}
    for card in state.players[evaluator.seat].bonus_cards:
        if card in spaces and card not in turn.new_bonus_cards:
            for added, boosts in list(ways.items()):
                ways.setdefault(added + spaces[card], (*boosts, Boost(card, longest + added)))
    return [ways[min(added for added in ways if added >= needed)] for needed in range(1, max(ways) + 1)]


def _rewards(evaluator: Evaluator, state: State) -> dict[Space, float]:
    """Roughly the points in what each space gives."""
    content, player = evaluator.analysis.content, state.players[evaluator.seat]
    size = evaluator.set_size(state)
    flowers = {flower: 0.6 + 0.25 * (held % size) for flower, held in player.flowers.items()}
    rewards = {space: flowers[flower] for space, flower in content.board.flower.items()}
    rewards[content.board.home] = 0
    for space, city in content.board.city.items():
        token = state.waystations.get(city)
        if token is None:
            rewards[space] = 2.2
        elif token in player.life_cycle_cards or token in player.bonus_cards:
            rewards[space] = 0
        elif token in content.stages:
            rewards[space] = 1 + 0.6 * sum(
                c.id in player.life_cycle_cards for c in content.cycle_of[token].cards
            )
        else:
            rewards[space] = 1.3
    return rewards


def _future_value(
    evaluator: Evaluator, state: State, butterfly: Butterfly
) -> tuple[dict[Space, float], float]:
    """Each space's worth to the next season's goal, and the points for each step nearer home."""
    last = butterfly.generation == LAST_GENERATION
    if state.season == "autumn":
        return {}, (0.6 + 0.3 * butterfly.doubled) if last else 0.25
    return evaluator.next_goal_value(state.season, butterfly.generation), 0.25 * last


def _breeding_spaces(evaluator: Evaluator, state: State, butterfly: Butterfly) -> frozenset[Space]:
    """Where the butterfly could breed on landing, perhaps with the flower that it finds there."""
    content, player = evaluator.analysis.content, state.players[evaluator.seat]
    plan = content.pack.generations[butterfly.generation - 1]
    if not choices.is_fertile(player, butterfly):
        return frozenset()
    if choices.can_breed(content, player, butterfly) or sum(player.flowers.values()) + 1 >= plan.any:
        return content.board.milkweed
    wanted = [flower for flower, held in player.flowers.items() if held + 1 >= plan.alike]
    return frozenset(
        [s for s in content.board.milkweed if content.board.flower.get(s) in wanted] if wanted else ()
    )
