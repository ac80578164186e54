"""What a seat can expect from this season's goal."""

from collections import Counter
from math import prod
from typing import NamedTuple

from treering.ai.games.mariposas.analysis import PackAnalysis, Target
from treering.games.mariposas import scoring
from treering.games.mariposas.legality.choices import is_fertile
from treering.games.mariposas.pack.format import LAST_GENERATION
from treering.games.mariposas.state import Butterfly, Player


class Remaining(NamedTuple):
    """What a seat has left for this season."""

    steps: float
    landings: float
    flowers: float
    """Those in hand and those that it will gather."""
    leaving: dict[int, float]
    """By butterfly, the chance that it flies home before the goal is scored."""


def expected_goal_points(analysis: PackAnalysis, goal: str, player: Player, remaining: Remaining) -> float:
    total = 0.0
    for target in analysis.targets(goal):
        line = target.line
        if not remaining.landings:
            total += 0 if line.immediate else scoring.points(analysis.content, line, player)
        elif line.at_least is None:
            chances = _chances(analysis, target, player, remaining)
            scored = player.lines_scored.count(target.number)
            total += line.points * (sum(chances) - scored)
        elif target.number not in player.lines_scored:
            chances = sorted(_chances(analysis, target, player, remaining), reverse=True)
            total += line.points * prod(chances[: line.at_least]) * (len(chances) >= line.at_least)
    return total


def _chances(analysis: PackAnalysis, target: Target, player: Player, remaining: Remaining) -> list[float]:
    """For each thing that the line may come to count, the chance that it will."""
    line, distance = target.line, target.distance
    if line.count in ("flower_kinds", "life_cycle_cards", "hatchings"):
        chances = [1.0] * scoring.count(analysis.content, line, player)
        if line.count == "hatchings":
            return chances + _unborn(analysis, target, player, remaining)
        return chances + [remaining.landings / (remaining.landings + 3 * more) for more in (1, 2, 3)]

    counted = [b for b in player.butterflies if line.generation in (None, b.generation)]
    if line.count == "butterflies":
        away = [distance[b.space] for b in counted]
    else:
        away = _distances_to_score(analysis, target, counted)
    chances = []
    for butterfly, spaces in zip(counted, away, strict=True):
        chance = analysis.closeness(spaces, remaining.steps)
        if not line.immediate:
            chance *= 1 - remaining.leaving.get(butterfly.id, 0)
        chances += [chance] * (1 + (butterfly.doubled and line.count in ("butterflies", "flock")))
    if remaining.leaving and not line.immediate:
        return chances
    return chances + _unborn(analysis, target, player, remaining)


def _distances_to_score(analysis: PackAnalysis, target: Target, counted: list[Butterfly]) -> list[int]:
    """How far each butterfly is from adding to a flock, or to the spaces or regions occupied."""
    board, distance = analysis.content.board, target.distance
    if target.line.count == "flock" and counted:
        sizes = Counter(b.space for b in counted)
        centre = min(sizes, key=lambda space: distance[space] - 2 * sizes[space])
        return [distance[centre] + board.distances(centre)[b.space] for b in counted]
    away, occupied = [], set()
    for butterfly in counted:
        place = board.region.get(butterfly.space) if target.line.count == "regions" else butterfly.space
        away.append(distance[butterfly.space] or 2 * (place in occupied))
        if not distance[butterfly.space]:
            occupied.add(place)
    return away


def _unborn(analysis: PackAnalysis, target: Target, player: Player, remaining: Remaining) -> list[float]:
    """The chances of the butterflies that the seat can still pay for, hatched by the nearest parent."""
    wanted, distance = target.line.generation, target.distance
    parent = None
    for butterfly in player.butterflies:
        nearer = parent is None or distance[butterfly.space] < distance[parent.space]
        if (
            nearer
            and wanted in (None, min(butterfly.generation + 1, LAST_GENERATION))
            and is_fertile(player, butterfly)
        ):
            parent = butterfly
    if parent is None:
        return []
    chance = analysis.weights.unborn * analysis.closeness(distance[parent.space] + 1, remaining.steps)
    price = analysis.content.pack.generations[parent.generation - 1].alike + 1
    births = min((remaining.flowers + 0.5) / price, remaining.landings, 4)
    return [chance] * int(births) + [chance * (births % 1)]
