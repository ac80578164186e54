"""Whether the action on top of a stack can be used, and with which choices."""

from collections.abc import Mapping, Sequence
from typing import Literal

from treering.games.daybreak.box import Box
from treering.games.daybreak.influences import bonus_tags
from treering.games.daybreak.names import EMISSIONS, RESILIENCES, CardId, Kind
from treering.games.daybreak.state import Player, State
from treering.games.daybreak.vocabulary import AddCount, Effect, grants_uses

Obstacle = Literal["tags", "limit", "cost", "alone"]


def obstacle(
    box: Box, state: State, player: Player, card: CardId, tags: Mapping[str, int]
) -> Obstacle | None:
    """What stands in the way of using `card` on top of a stack with these tags."""
    action = box.local_projects[card].action
    for tag, needed in action.needs.items():
        if tags.get(tag, 0) < needed:
            return "tags"
    # An extra use cannot buy more extra uses, or a round might never end.
    if at_limit(box, state, card) and (not player.board["extra_uses"] or grants_uses(action)):
        return "limit"
    if action.cost > len(player.hand):
        return "cost"
    if box.seats == 1 and card in box.helping:
        return "alone"
    return None


def at_limit(box: Box, state: State, card: CardId) -> bool:
    limit = box.local_projects[card].action.limit
    return limit is not None and state.uses.get(card, 0) >= limit


def usable_stacks(box: Box, state: State, seat: int) -> list[int]:
    player, bonus = state.players[seat], bonus_tags(box, state, seat)
    return [
        number
        for number, stack in enumerate(player.stacks)
        if not obstacle(box, state, player, stack[0], box.tags_of(stack, bonus))
    ]


def effects_at_hand(box: Box, state: State, seat: int) -> set[tuple[int, int]]:
    """By stack and position on its top card, each effect that the seat could now have happen."""
    stacks, bonus = state.players[seat].stacks, bonus_tags(box, state, seat)
    return {
        (number, position)
        for number in usable_stacks(box, state, seat)
        for position, effect in enumerate(box.local_projects[stacks[number][0]].action.effects)
        if strength(effect, box.tags_of(stacks[number], bonus))
    }


def seats_to_name(box: Box, seat: int, card: CardId) -> Sequence[int | None]:
    return [other for other in range(box.seats) if other != seat] if card in box.helping else (None,)


def kinds_to_name(box: Box, player: Player, card: CardId) -> Sequence[Kind | None]:
    effect = box.choosing.get(card)
    if effect is None:
        return (None,)
    kinds: Sequence[Kind] = EMISSIONS if effect.what == "any_emission" else RESILIENCES
    if isinstance(effect, AddCount):
        return kinds
    return [kind for kind in kinds if player.board[kind]] or (None,)


def strength(effect: Effect, tags: Mapping[str, int]) -> int:
    """An effect's amount, in a stack with these tags."""
    return effect.amount if effect.per is None else effect.amount * (tags.get(effect.per, 0) // effect.every)
