"""The invariants of a state: nothing has been created, lost or made impossible."""

from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.pack.format import LAST_GENERATION
from treering.games.mariposas.state import Player, State, in_supply


def audit(content: Content, state: State) -> str | None:
    held = [card for player in state.players for card in player.hand + player.played]
    if tuple(sorted([*held, *state.deck, *state.discards])) != content.deck:
        return "the action cards are not those of the pack"
    if sorted([*state.face_down, *state.waystations.values()]) != sorted(content.pack.waystations):
        return "the waystation tokens are not those of the pack"
    for card in (*content.stages, *content.bonuses):
        if in_supply(content, state, card) < 0:
            return f"there are too many copies of {card}"
    for seat, player in enumerate(state.players):
        if fault := _audit_player(content, player):
            return f"seat {seat} {fault}"
    return None


def _audit_player(content: Content, player: Player) -> str | None:
    if len(player.hand) > content.pack.hand:
        return f"holds {len(player.hand)} action cards"
    if min(player.flowers.values()) < 0:
        return "paid flowers that it did not have"
    cards = player.life_cycle_cards + player.bonus_cards
    if len(set(cards)) < len(cards):
        return "holds two of the same life cycle or bonus card"
    if len({butterfly.id for butterfly in player.butterflies}) < len(player.butterflies):
        return "has two butterflies with one id"
    for butterfly in player.butterflies:
        if butterfly.space not in content.board.points:
            return f"has a butterfly off the map, on {butterfly.space}"
        if butterfly.doubled and butterfly.generation < LAST_GENERATION:
            return f"has doubled a generation {butterfly.generation}"
    for index, plan in enumerate(content.pack.generations):
        on_map = sum(butterfly.generation == index + 1 for butterfly in player.butterflies)
        supply, on_goal = player.supply[index], player.on_goals[index]
        if min(supply, on_goal) < 0 or on_map + supply + on_goal > plan.markers:
            return f"uses a marker of generation {index + 1} that it does not have"
    return None
