"""A quick first look at a turn's hundreds of flights, to find the few that deserve a judgement."""

from heapq import nlargest
from operator import itemgetter

from treering.ai.games.mariposas.outlook import Outlook
from treering.games.mariposas import choices
from treering.games.mariposas.grid import Space
from treering.games.mariposas.moves import AnyMove, Boost, Fly
from treering.games.mariposas.pack import LAST_GENERATION
from treering.games.mariposas.state import Butterfly, State, Turn

_FIRST = itemgetter(0)


def promising_flights(outlook: Outlook, state: State, turn: Turn, count: int) -> list[tuple[AnyMove, ...]]:
    """About `count` flights, each after the boosts that it needs. Every butterfly has at least one."""
    atlas, player = outlook.atlas, state.players[outlook.seat]
    box, longest = atlas.box, turn.flights[-1]
    boosts = _boosts_by_reach(outlook, state, turn)
    toll = [0.0] * (longest + 1) + [sum(atlas.bonus_worth[b.card] for b in needed) for needed in boosts]
    takings = _takings(outlook, state)
    steps = round(outlook.left_in_season(state)[1]) - longest
    met = frozenset(
        n for n in player.lines_scored if box.goals[outlook.goals[state.season]].lines[n].at_least
    )

    best, others, seen = [], [], set()
    for butterfly in player.butterflies:
        visited = frozenset(visit.space for visit in turn.visits if visit.butterfly == butterfly.id)
        alike = (butterfly.generation, butterfly.space, butterfly.doubled, visited - {butterfly.space})
        if not choices.can_fly(box, butterfly) or turn.chosen not in (None, butterfly.id) or alike in seen:
            continue
        seen.add(alike)
        pull = atlas.pull(
            outlook.goals[state.season], butterfly.generation, min(steps, steps // 4 * 4 + 3), met
        )
        ahead, slope = _prospects(outlook, state, butterfly)
        breeds = _breeding_spaces(outlook, state, butterfly)
        start, from_home, in_range = butterfly.space, atlas.from_home, atlas.range
        base = pull[start] + ahead.get(start, 0) - slope * from_home[start]
        found = []
        for space, distance in box.board.distances(start).items():
            if distance >= len(toll):
                break
            if not distance or space not in in_range:
                continue
            promise = pull[space] + ahead.get(space, 0) - slope * from_home[space] - base - toll[distance]
            if space not in visited:
                promise += takings[space]
            if space in breeds:
                promise += 1.5
            elif not from_home[space]:
                if butterfly.generation < LAST_GENERATION:
                    continue
                promise += 3
            found.append((promise, butterfly.id, space, distance))
        found = nlargest(count, found, key=_FIRST)
        best += found[:1]
        others += found[1:]

    chosen = best + nlargest(max(count - len(best), 0), others, key=_FIRST)
    return [
        (*(boosts[distance - longest - 1] if distance > longest else ()), Fly(number, space))
        for _, number, space, distance in chosen
    ]


def _boosts_by_reach(outlook: Outlook, state: State, turn: Turn) -> list[tuple[Boost, ...]]:
    """The cheapest boosts that add 1, 2... spaces to the longest flight."""
    spaces, longest = outlook.atlas.boosts, turn.flights[-1]
    ways: dict[int, tuple[Boost, ...]] = {0: ()}
    for card in state.players[outlook.seat].bonus_cards:
        if card in spaces and card not in turn.new_bonus_cards:
            for added, boosts in list(ways.items()):
                ways.setdefault(added + spaces[card], (*boosts, Boost(card, longest + added)))
    return [ways[min(added for added in ways if added >= needed)] for needed in range(1, max(ways) + 1)]


def _takings(outlook: Outlook, state: State) -> dict[Space, float]:
    """Roughly the points in what each space gives."""
    box, player = outlook.atlas.box, state.players[outlook.seat]
    size = outlook.set_size(state)
    flowers = {flower: 0.6 + 0.25 * (held % size) for flower, held in player.flowers.items()}
    takings = {space: flowers[flower] for space, flower in box.board.flower.items()}
    takings[box.board.home] = 0
    for space, city in box.board.city.items():
        token = state.waystations.get(city)
        if token is None:
            takings[space] = 2.2
        elif token in player.life_cycle_cards or token in player.bonus_cards:
            takings[space] = 0
        elif token in box.stages:
            takings[space] = 1 + 0.6 * sum(c.id in player.life_cycle_cards for c in box.cycle_of[token].cards)
        else:
            takings[space] = 1.3
    return takings


def _prospects(outlook: Outlook, state: State, butterfly: Butterfly) -> tuple[dict[Space, float], float]:
    """The pull of the next season's goal, and the points for each step nearer home."""
    last = butterfly.generation == LAST_GENERATION
    if state.season == "autumn":
        return {}, (0.6 + 0.3 * butterfly.doubled) if last else 0.25
    return outlook.pull_ahead(state.season, butterfly.generation), 0.25 * last


def _breeding_spaces(outlook: Outlook, state: State, butterfly: Butterfly) -> frozenset[Space]:
    """Where the butterfly could breed on landing, perhaps with the flower that it finds there."""
    box, player = outlook.atlas.box, state.players[outlook.seat]
    plan = box.pack.generations[butterfly.generation - 1]
    if not choices.is_fertile(player, butterfly):
        return frozenset()
    if choices.can_breed(box, player, butterfly) or sum(player.flowers.values()) + 1 >= plan.any:
        return box.board.milkweed
    wanted = [flower for flower, held in player.flowers.items() if held + 1 >= plan.alike]
    return frozenset([s for s in box.board.milkweed if box.board.flower.get(s) in wanted] if wanted else ())
