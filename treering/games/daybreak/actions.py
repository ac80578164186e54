"""Whether the action on top of a stack can be used, and with which choices."""

from collections.abc import Mapping, Sequence
from typing import Literal

from treering.games.daybreak.influences import bonus_tags
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.effects import AddCount, Effect, grants_uses
from treering.games.daybreak.state import Player, State
from treering.games.daybreak.terms import EMISSIONS, RESILIENCES, CardId, Kind

Obstacle = Literal["tags", "limit", "cost", "alone"]


def obstacle(
    content: Content, state: State, player: Player, card: CardId, tags: Mapping[str, int]
) -> Obstacle | None:
    """What stands in the way of using `card` on top of a stack with these tags."""
    action = content.local_projects[card].action
    for tag, needed in action.needs.items():
        if tags.get(tag, 0) < needed:
            return "tags"
    # An extra use cannot buy more extra uses, or a round might never end.
    if at_limit(content, state, card) and (not player.board["extra_uses"] or grants_uses(action)):
        return "limit"
    if action.cost > len(player.hand):
        return "cost"
    if content.seats == 1 and card in content.needs_seat:
        return "alone"
    return None


def at_limit(content: Content, state: State, card: CardId) -> bool:
    limit = content.local_projects[card].action.limit
    return limit is not None and state.uses.get(card, 0) >= limit


def usable_stacks(content: Content, state: State, seat: int) -> list[int]:
    player, bonus = state.players[seat], bonus_tags(content, state, seat)
    return [
        number
        for number, stack in enumerate(player.stacks)
        if not obstacle(content, state, player, stack[0], content.tags_of(stack, bonus))
    ]


def usable_effects(content: Content, state: State, seat: int) -> set[tuple[int, int]]:
    """By stack and position on its top card, each effect that the seat could now have happen."""
    stacks, bonus = state.players[seat].stacks, bonus_tags(content, state, seat)
    return {
        (number, position)
        for number in usable_stacks(content, state, seat)
        for position, effect in enumerate(content.local_projects[stacks[number][0]].action.effects)
        if strength(effect, content.tags_of(stacks[number], bonus))
    }


def seat_choices(content: Content, seat: int, card: CardId) -> Sequence[int | None]:
    return (
        [other for other in range(content.seats) if other != seat] if card in content.needs_seat else (None,)
    )


def kind_choices(content: Content, player: Player, card: CardId) -> Sequence[Kind | None]:
    effect = content.needs_kind.get(card)
    if effect is None:
        return (None,)
    kinds: Sequence[Kind] = EMISSIONS if effect.what == "any_emission" else RESILIENCES
    if isinstance(effect, AddCount):
        return kinds
    return [kind for kind in kinds if player.board[kind]] or (None,)


def strength(effect: Effect, tags: Mapping[str, int]) -> int:
    """An effect's amount, in a stack with these tags."""
    return effect.amount if effect.per is None else effect.amount * (tags.get(effect.per, 0) // effect.every)
