"""What can be learnt from a pack before play, in the form that is quickest to use."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from treering.ai.games.daybreak.weights import Weights
from treering.games.daybreak.box import Box
from treering.games.daybreak.names import EMISSIONS, RESILIENCES, BoardCount, Resilience
from treering.games.daybreak.pack import LocalProject
from treering.games.daybreak.vocabulary import (
    AddCount,
    AnyEffect,
    DiscardCards,
    DrawCards,
    GiveCards,
    RecoverCards,
    RemoveCount,
    ReplaceCount,
    RevealCrises,
    grants_uses,
)

RESILIENCE_LEVELS = 8
_USES_WITHOUT_LIMIT = 2
_RUNNING_OUT = {*EMISSIONS, "any_emission", "dirty_energy", "communities_in_crisis"}


class Step(NamedTuple):
    """Any effect as a trade: one thing goes down and another up. Either may be missing."""

    down: str | None
    up: str | None
    amount: int
    per: str | None
    every: int
    who: str


class Engine(NamedTuple):
    """The action of a local project."""

    steps: tuple[Step, ...]
    needs: tuple[tuple[str, int], ...]
    cost: int
    limit: int
    takes_extra_uses: bool
    fuel: str | None
    """What its first effect has only so much to do with: dirty energy to close, or resilience to build."""
    fed_by: frozenset[str]
    """The tags that make it stronger, or usable."""


def step_of(effect: AnyEffect) -> Step:
    down: str | None = None
    up: str | None = None
    match effect:
        case AddCount():
            up = effect.what
        case RemoveCount():
            down = effect.what
        case ReplaceCount():
            down, up = effect.what, effect.substitute
        case DrawCards():
            up = "cards"
        case RecoverCards():
            down, up = "covered_cards", "cards"
        case GiveCards():
            down, up = "cards", "gifts"
        case DiscardCards():
            down = "cards"
        case RevealCrises():
            up = "warnings"
    return Step(down, up, effect.amount, effect.per, effect.every, effect.who)


def _engine_of(project: LocalProject) -> Engine:
    action = project.action
    steps = tuple(map(step_of, action.effects))
    first, fuel = steps[0], None
    if first.down in _RUNNING_OUT:
        fuel = first.down
    elif first.up in (*RESILIENCES, "any_resilience"):
        fuel = "any_resilience"
    elif first.up == "clean_energy":
        fuel = first.up
    return Engine(
        steps,
        tuple(action.needs.items()),
        action.cost,
        action.limit or _USES_WITHOUT_LIMIT,
        not grants_uses(action),
        fuel,
        frozenset([*action.needs, *(step.per for step in steps if step.per)]),
    )


class Lore:
    def __init__(self, box: Box, weights: Weights) -> None:
        self.box, self.weights = box, weights
        self.engines = {card: _engine_of(project) for card, project in box.local_projects.items()}
        self.tags = {card: project.tags for card, project in box.local_projects.items()}
        self.harms = {card: tuple(map(step_of, crisis.effects)) for card, crisis in box.crises.items()}
        self.exposure = {
            kind: [self._exposure(kind, level) for level in range(RESILIENCE_LEVELS)] for kind in RESILIENCES
        }
        """By kind and level: the chance that one more resilience softens an unseen crisis."""
        self._tolls = [
            (crisis.severity, crisis.softened_by, step.amount / (box.seats if crisis.strikes else 1))
            for card, crisis in box.crises.items()
            for step in self.harms[card]
            if step.up == "communities_in_crisis"
        ]
        self._battering = lru_cache(maxsize=512)(self._mean_toll)

    def battering(self, board: Mapping[BoardCount, int]) -> float:
        """The communities that an unseen crisis adds to this board, on average."""
        return self._battering(board["social"], board["ecological"], board["infrastructure"])

    def _mean_toll(self, *levels: int) -> float:
        level = dict(zip(RESILIENCES, levels, strict=True))
        return sum(
            toll * max(0, severity - sum(level[kind] for kind in kinds))
            for severity, kinds, toll in self._tolls
        ) / max(len(self.box.crises), 1)

    def _exposure(self, kind: Resilience, level: int) -> float:
        softened = [
            1 / self.box.seats if crisis.strikes else 1
            for crisis in self.box.crises.values()
            if kind in crisis.softened_by and crisis.severity > level + len(crisis.softened_by) - 1
        ]
        return sum(softened) / max(len(self.box.crises), 1)
