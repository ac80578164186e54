"""What goals count, and what a seat scores at the end."""

from collections import Counter
from collections.abc import Iterator

from treering.games.mariposas.events import GoalScored, Tally
from treering.games.mariposas.grid import Space
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.pack.format import LAST_GENERATION, Ability, GoalLine
from treering.games.mariposas.state import Hatching, Player, State


def count(content: Content, line: GoalLine, player: Player) -> int:
    """How many a seat has now of what a line counts."""
    match line.count:
        case "butterflies":
            return len(_counted_spaces(content, line, player))
        case "spaces":
            return len(set(_counted_spaces(content, line, player)))
        case "regions":
            return len(
                {content.board.region.get(space) for space in _counted_spaces(content, line, player)} - {None}
            )
        case "flock":
            return max(Counter(_counted_spaces(content, line, player)).values(), default=0)
        case "hatchings":
            return sum(_counts_hatching(content, line, hatching) for hatching in player.hatchings)
        case "flower_kinds":
            return sum(held > 0 for held in player.flowers.values())
        case "life_cycle_cards":
            return len(player.life_cycle_cards)


def points(content: Content, line: GoalLine, player: Player) -> int:
    counted = count(content, line, player)
    return line.points * (counted if line.at_least is None else counted >= line.at_least)


def _counted_spaces(content: Content, line: GoalLine, player: Player) -> list[Space]:
    """The space of each butterfly that a line counts, twice for a doubled one."""
    area = content.area(line.where)
    return [
        butterfly.space
        for butterfly in player.butterflies
        if butterfly.space in area and line.generation in (None, butterfly.generation)
        for _ in range(1 + butterfly.doubled)
    ]


def _counts_hatching(content: Content, line: GoalLine, hatching: Hatching) -> bool:
    return hatching.space in content.area(line.where) and line.generation in (None, hatching.generation)


def score_immediate(
    content: Content, state: State, seat: int, hatching: Hatching | None = None
) -> Iterator[GoalScored]:
    """The "!" lines of this season's goal that the seat has just met."""
    goal, player = content.goals[state.goals[state.season]], state.players[seat]
    for number, line in enumerate(goal.lines):
        if not line.immediate:
            continue
        if line.at_least is None:
            met = hatching is not None and _counts_hatching(content, line, hatching)
        else:
            met = number not in player.lines_scored and count(content, line, player) >= line.at_least
        if met:
            yield GoalScored(seat, goal.id, number, line.points)


def score_season(content: Content, state: State, seat: int) -> Iterator[GoalScored]:
    goal = content.goals[state.goals[state.season]]
    for number, line in enumerate(goal.lines):
        if not line.immediate and (scored := points(content, line, state.players[seat])):
            yield GoalScored(seat, goal.id, number, scored)


def tally(content: Content, player: Player) -> Tally:
    home = last_generation(content, player, at_home=True)
    return Tally(
        butterflies_home=home,
        homecoming=homecoming(content, home),
        life_cycle_cards=len(player.life_cycle_cards) * content.pack.life_cycle_points,
        abilities=sum(
            ability_points(content, content.abilities[ability], player) for ability in player.abilities
        ),
    )


def homecoming(content: Content, butterflies: int) -> int:
    table = content.pack.homecoming
    return table[min(butterflies, len(table)) - 1] if butterflies else 0


def last_generation(content: Content, player: Player, *, at_home: bool) -> int:
    return sum(
        1 + butterfly.doubled
        for butterfly in player.butterflies
        if butterfly.generation == LAST_GENERATION and (butterfly.space == content.board.home) == at_home
    )


def ability_points(content: Content, ability: Ability, player: Player) -> int:
    match ability.per:
        case None:
            return ability.points
        case "butterfly_home" | "butterfly_away":
            counted = last_generation(content, player, at_home=ability.per == "butterfly_home")
        case "flower":
            counted = sum(player.flowers.values())
        case "life_cycle_card":
            counted = len(player.life_cycle_cards)
    return min(ability.points * counted, ability.most) if ability.most else ability.points * counted
