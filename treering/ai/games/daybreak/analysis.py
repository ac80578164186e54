"""What the opponents compute once for a pack: its actions in a uniform shape, and its crises' harm."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from treering.ai.games.daybreak.weights import Weights
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.effects import (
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
from treering.games.daybreak.pack.format import LocalProject
from treering.games.daybreak.terms import EMISSIONS, RESILIENCES, BoardCount, Resilience

RESILIENCE_LEVELS = 8
_USES_WITHOUT_LIMIT = 2
_MANY_TAGS = 10
_EXHAUSTIBLE = {*EMISSIONS, "any_emission", "dirty_energy", "communities_in_crisis"}


class Trade(NamedTuple):
    """An effect in one shape: the count that goes `down` and the one that goes `up`, if any."""

    down: str | None
    up: str | None
    amount: int
    per: str | None
    every: int
    who: str


class ActionSummary(NamedTuple):
    """The action of a local project, as the heuristic reads it."""

    trades: tuple[Trade, ...]
    needs: tuple[tuple[str, int], ...]
    cost: int
    limit: int
    takes_extra_uses: bool
    resource: str | None
    """What limits the use of its first effect, such as the dirty energy that is left to close."""
    key_tags: frozenset[str]
    """The tags that make it stronger, or usable."""
    effort: int
    """Roughly the moves that a use takes: itself, and one for each card paid, given or taken back."""


def trade_of(effect: AnyEffect) -> Trade:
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
    return Trade(down, up, effect.amount, effect.per, effect.every, effect.who)


def _summarise(project: LocalProject) -> ActionSummary:
    action = project.action
    trades = tuple(map(trade_of, action.effects))
    first, resource = trades[0], None
    if first.down in _EXHAUSTIBLE:
        resource = first.down
    elif first.up in (*RESILIENCES, "any_resilience"):
        resource = "any_resilience"
    elif first.up == "clean_energy":
        resource = first.up
    return ActionSummary(
        trades,
        tuple(action.needs.items()),
        action.cost,
        action.limit or _USES_WITHOUT_LIMIT,
        not grants_uses(action),
        resource,
        frozenset([*action.needs, *(trade.per for trade in trades if trade.per)]),
        1
        + action.cost
        + sum(
            effect.amount * (_MANY_TAGS if effect.per else 1)
            for effect in action.effects
            if isinstance(effect, GiveCards | RecoverCards)
        ),
    )


class PackAnalysis:
    def __init__(self, content: Content, weights: Weights) -> None:
        self.content, self.weights = content, weights
        self.actions = {card: _summarise(project) for card, project in content.local_projects.items()}
        self.tags = {card: project.tags for card, project in content.local_projects.items()}
        self.harms = {card: tuple(map(trade_of, crisis.effects)) for card, crisis in content.crises.items()}
        self.exposure = {
            kind: [self._exposure(kind, level) for level in range(RESILIENCE_LEVELS)] for kind in RESILIENCES
        }
        """By kind and level: the chance that one more resilience softens an unseen crisis."""
        self._damages = [
            (crisis.severity, crisis.softened_by, trade.amount / (content.seats if crisis.strikes else 1))
            for card, crisis in content.crises.items()
            for trade in self.harms[card]
            if trade.up == "communities_in_crisis"
        ]
        self._mean_damage = lru_cache(maxsize=512)(self._average_damage)

    def mean_damage(self, board: Mapping[BoardCount, int]) -> float:
        """The communities that an unseen crisis adds to this board, on average."""
        return self._mean_damage(board["social"], board["ecological"], board["infrastructure"])

    def _average_damage(self, *levels: int) -> float:
        level = dict(zip(RESILIENCES, levels, strict=True))
        return sum(
            damage * max(0, severity - sum(level[kind] for kind in kinds))
            for severity, kinds, damage in self._damages
        ) / max(len(self.content.crises), 1)

    def _exposure(self, kind: Resilience, level: int) -> float:
        softened = [
            1 / self.content.seats if crisis.strikes else 1
            for crisis in self.content.crises.values()
            if kind in crisis.softened_by and crisis.severity > level + len(crisis.softened_by) - 1
        ]
        return sum(softened) / max(len(self.content.crises), 1)
