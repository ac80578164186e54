"""The checks on a pack that its types cannot make. Each fault points into the pack."""

from collections.abc import Container, Iterator

from treering.games.mariposas.board import Board
from treering.games.mariposas.grid import CITY, COLUMNS, HOME, WATER, is_hex, read_map
from treering.games.mariposas.legality.choices import MAX_FLIGHTS_LISTED
from treering.games.mariposas.pack.format import ANY_FLOWER, SEASONS, Area, GoalLine, Pack, Season
from treering.games.mariposas.state import WAITS_ON
from treering.games.packs import duplicates
from treering.games.refusals import Fault, pointer

MAX_SPACES = MAX_FLIGHTS_LISTED
"""So that the flights of one butterfly can always be listed."""


def find_faults(pack: Pack, seats: int) -> Iterator[Fault]:
    yield from _numbers(pack, seats)
    yield from _tokens(pack)
    yield from _abilities(pack)
    yield from _ids(pack)
    yield from _goal_lines(pack)
    # A map must be readable before its contents are judged, and those sound before there is a board.
    if map_faults := list(_hex_syntax(pack)) or list(_map_contents(pack)):
        yield from map_faults
    else:
        board = Board(pack)
        yield from _unreachable(board)
        yield from _empty_areas(pack, board)


def _numbers(pack: Pack, seats: int) -> Iterator[Fault]:
    cards = sum(card.copies for card in pack.action_cards)
    turns = max(pack.season(season).turns for season in SEASONS)
    if cards < (needed := seats * max(turns, pack.hand)):
        yield Fault(
            "/action_cards",
            f"{seats} seats need {needed} action cards, to fill their hands and play a season of {turns} "
            f"turns; there are {cards}",
        )
    for index, plan in enumerate(pack.generations):
        if plan.on_goal and index + 1 not in WAITS_ON:
            yield Fault(pointer("generations", index, "on_goal"), "only generations 2 and 3 wait on a goal")
        elif plan.on_goal > plan.markers:
            yield Fault(pointer("generations", index, "on_goal"), f"there are only {plan.markers} markers")
        if plan.alike > plan.any:
            yield Fault(pointer("generations", index, "alike"), f"it cannot be more than `any`, {plan.any}")


def _ids(pack: Pack) -> Iterator[Fault]:
    for name in ("flowers", "regions", "cities", "life_cycles", "abilities"):
        yield from duplicates((part.id for part in getattr(pack, name)), name)
    for name in ("flowers", "regions"):
        yield from duplicates((part.letter for part in getattr(pack, name)), name, field="letter")
    yield from duplicates((city.space for city in pack.cities), "cities", field="space")
    for index, flower in enumerate(pack.flowers):
        if flower.id == ANY_FLOWER:
            yield Fault(pointer("flowers", index, "id"), f"{ANY_FLOWER!r} stands for a free choice")

    # A token or a move names a card by id alone, and an event a goal, so these are unique across lists.
    cards = {f"/{name}": getattr(pack, name) for name in ("action_cards", "bonus_cards")}
    cards |= {pointer("life_cycles", i, "cards"): cycle.cards for i, cycle in enumerate(pack.life_cycles)}
    goals = {pointer(season, "goals"): pack.season(season).goals for season in SEASONS}
    for lists, used in ((cards, {ANY_FLOWER: "the free choice of a flower"}), (goals, {})):
        for path, parts in lists.items():
            for index, part in enumerate(parts):
                if used.setdefault(part.id, f"{path}/{index}") != f"{path}/{index}":
                    yield Fault(f"{path}/{index}/id", f"{part.id!r} is already the id of {used[part.id]}")


def _tokens(pack: Pack) -> Iterator[Fault]:
    known = {ANY_FLOWER, *(card.id for card in pack.bonus_cards)}
    known |= {card.id for cycle in pack.life_cycles for card in cycle.cards}
    for index, token in enumerate(pack.waystations):
        if token not in known:
            yield Fault(pointer("waystations", index), f"{token!r} is no life cycle or bonus card, nor 'any'")
    if len(pack.waystations) < len(pack.cities):
        yield Fault(
            "/waystations",
            f"{len(pack.cities)} cities need as many tokens; there are {len(pack.waystations)}",
        )
    for index, face in enumerate(pack.die):
        if face not in (ANY_FLOWER, *(flower.id for flower in pack.flowers)):
            yield Fault(pointer("die", index), f"{face!r} is no flower, nor 'any'")


def _abilities(pack: Pack) -> Iterator[Fault]:
    if len(pack.abilities) < len(pack.life_cycles):
        yield Fault("/abilities", f"each of the {len(pack.life_cycles)} life cycles needs an ability")
    for index, ability in enumerate(pack.abilities):
        if not (ability.flowers or ability.flights or ability.points):
            yield Fault(pointer("abilities", index), "an ability gives flowers, flights or points")
        elif ability.per and not ability.points:
            yield Fault(pointer("abilities", index, "per"), "`per` needs `points`")
        elif ability.most and not ability.per:
            yield Fault(pointer("abilities", index, "most"), "`most` needs `per`")


def _hex_syntax(pack: Pack) -> Iterator[Fault]:
    for index, row in enumerate(pack.map):
        words = row.split()
        if len(words) > len(COLUMNS):
            yield Fault(
                pointer("map", index), f"a row has at most {len(COLUMNS)} hexes; this has {len(words)}"
            )
        for column, word in zip(COLUMNS, words, strict=False):
            if not is_hex(word):
                detail = f"{column}{index + 1} is {word!r}; write a hex like '..', '@@', 'Pa', 'P#' or 'Pa^_'"
                yield Fault(pointer("map", index), detail)


def _map_contents(pack: Pack) -> Iterator[Fault]:
    land = [drawn for drawn in read_map(pack.map) if drawn.ground != WATER]
    if not 2 <= len(land) <= MAX_SPACES:
        yield Fault("/map", f"a map has 2 to {MAX_SPACES} spaces; this has {len(land)}")
    if (homes := sum(drawn.ground == HOME for drawn in land)) != 1:
        yield Fault("/map", f"a map has one home, written {HOME}; this has {homes}")

    regions, flowers = {region.letter for region in pack.regions}, {flower.letter for flower in pack.flowers}
    listed = {city.space for city in pack.cities}
    for drawn in (drawn for drawn in land if drawn.ground != HOME):
        where, space = pointer("map", drawn.point.y), drawn.point.space
        region, flower = drawn.ground[0], drawn.ground[1]
        if region not in regions:
            yield Fault(where, f"{space} lies in the unknown region {region!r}")
        if flower == CITY and space not in listed:
            yield Fault(where, f"{space} is drawn as a city, but none of `cities` is there")
        if flower != CITY and flower not in flowers:
            yield Fault(where, f"{space} has the unknown flower {flower!r}")

    marked = {drawn.point.space for drawn in land if drawn.ground[1] == CITY}
    for index, city in enumerate(pack.cities):
        if city.space not in marked:
            yield Fault(pointer("cities", index, "space"), f"the map has no {CITY} on {city.space}")


def _unreachable(board: Board) -> Iterator[Fault]:
    reached = board.distances(board.home)
    for space, point in board.points.items():
        if space not in reached:
            yield Fault(pointer("map", point.y), f"{space} cannot be reached from home")


def _lines(pack: Pack) -> Iterator[tuple[str, Season, GoalLine]]:
    for season in SEASONS:
        for index, goal in enumerate(pack.season(season).goals):
            for number, line in enumerate(goal.lines):
                yield pointer(season, "goals", index, "lines", number), season, line


def _goal_lines(pack: Pack) -> Iterator[Fault]:
    cities, regions = {city.id for city in pack.cities}, {region.id for region in pack.regions}
    for path, season, line in _lines(pack):
        yield from _unknown_names(cities, regions, line.where, path)
        if line.where.within and not line.where.near:
            yield Fault(f"{path}/where/within", "`within` needs a city to be `near`")
        if line.immediate and line.at_least is None and line.count != "hatchings":
            yield Fault(f"{path}/immediate", "an immediate line needs `at_least`, unless it counts hatchings")
        if line.count in ("flower_kinds", "life_cycle_cards") and (line.where != Area() or line.generation):
            yield Fault(f"{path}/count", f"{line.count} are counted without `where` or `generation`")
        elif line.generation and line.generation < (first := _first_generation(season, line)):
            yield Fault(f"{path}/generation", f"in {season} this counts nothing before generation {first}")


def _unknown_names(cities: Container[str], regions: Container[str], area: Area, path: str) -> Iterator[Fault]:
    for side in ("north_of", "south_of", "east_of", "west_of", "near"):
        if (city := getattr(area, side)) and city not in cities:
            yield Fault(f"{path}/where/{side}", f"there is no city {city!r}")
    for index, region in enumerate(area.regions):
        if region not in regions:
            yield Fault(f"{path}/where/regions/{index}", f"there is no region {region!r}")


def _first_generation(season: Season, line: GoalLine) -> int:
    """One generation leaves after each season, and a hatching is of the one after its parent's."""
    return SEASONS.index(season) + 1 + (line.count == "hatchings")


def _empty_areas(pack: Pack, board: Board) -> Iterator[Fault]:
    regions = {region.id for region in pack.regions}
    for path, _, line in _lines(pack):
        if any(_unknown_names(board.city_space, regions, line.where, path)):
            continue
        if not (spaces := board.area(line.where)):
            yield Fault(f"{path}/where", "no space meets all of these conditions")
        elif line.count == "hatchings" and board.milkweed.isdisjoint(spaces):
            yield Fault(f"{path}/where", "nothing can hatch there: none of these spaces is beside milkweed")
