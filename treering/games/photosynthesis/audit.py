"""The invariants of a state: nothing has been created, lost or made impossible."""

from treering.games.photosynthesis.pieces import (
    AVAILABLE_AT_START,
    HEIGHTS,
    MAX_LIGHT,
    PIECES,
    STORE_PRICES,
    token_piles,
)
from treering.games.photosynthesis.state import State


def audit(state: State) -> str | None:
    standing = state.occupied.bit_count()
    by_height = sum(pieces.bit_count() for pieces in state.by_height)
    by_owner = sum(player.pieces.bit_count() for player in state.players)
    if not standing == by_height == by_owner:
        return "a hex holds more than one piece"

    for seat, player in enumerate(state.players):
        if not 0 <= player.light <= MAX_LIGHT:
            return f"seat {seat} has {player.light} light"
        for height in HEIGHTS:
            available, in_store = player.available[height], player.in_store[height]
            on_board = (player.pieces & state.by_height[height]).bit_count()
            slots = len(STORE_PRICES[height])
            in_the_box = AVAILABLE_AT_START[height] + slots
            if available < 0 or not 0 <= in_store <= slots or available + in_store + on_board > in_the_box:
                return f"seat {seat} uses a {PIECES[height]} piece that it does not have"

    taken = [token for player in state.players for token in player.tokens]
    left = [token for pile in state.piles.values() for token in pile]
    boxed = [token for pile in token_piles(len(state.players)).values() for token in pile]
    if sorted(taken + left) != sorted(boxed):
        return "the score tokens are not those of the box"
    return None
