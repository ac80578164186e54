"""The invariants of a state: nothing has been created, lost or made impossible."""

from treering.games.solstice.cards import DECK, PENALTY, SEASON, in_order
from treering.games.solstice.state import State


def audit(state: State) -> str | None:
    held = [card for player in state.players for card in player.hand]
    cards = [*held, *state.draw_pile, *state.discards, *([state.top] if state.top else [])]
    if tuple(in_order(cards)) != DECK:
        return f"the {len(cards)} cards on the table are not the {len(DECK)} of the deck"
    if state.top and SEASON[state.top] not in (None, state.season):
        return f"the season is {state.season} although {state.top} is on top"
    if state.pending_draw and not (state.top and PENALTY[state.top]):
        return "a total is pending with no shower or storm on top"
    if state.drawn and (state.turn is None or state.drawn not in state.players[state.turn].hand):
        return "the card just drawn is not in the hand of the seat on turn"

    for seat, player in enumerate(state.players):
        if player.called and len(player.hand) > 2:
            return f"the call of seat {seat} has outlasted a draw"
        if state.catchable == seat and (player.called or len(player.hand) != 1):
            return f"seat {seat} can be caught although it is safe"
        if state.turn is not None and not player.hand:
            return f"the deal goes on although seat {seat} has no card"
    return None
