"""The contents of the box, and what things cost. Tables of pieces are indexed by height."""

from collections.abc import Mapping, Sequence
from typing import Literal

Piece = Literal["seed", "small", "medium", "large"]

SEED, SMALL, MEDIUM, LARGE = HEIGHTS = range(4)
PIECES: tuple[Piece, ...] = ("seed", "small", "medium", "large")
HEIGHT: dict[Piece, int] = {piece: height for height, piece in enumerate(PIECES)}

AVAILABLE_AT_START = (2, 4, 1, 0)
STORE_PRICES = ((1, 1, 2, 2), (2, 2, 3, 3), (3, 3, 4), (4, 5))
"""The store's prices, cheapest first. Buying empties the cheap end and returning fills the dear end."""

TOKENS: dict[int, tuple[int, ...]] = {
    1: (14, 14, 13, 13, 13, 12, 12, 12, 12),
    2: (17, 16, 16, 14, 14, 13, 13),
    3: (19, 18, 18, 17, 17),
    4: (22, 21, 20),
}
"""The score tokens by leaves, top first."""

PLANT_COST = 1
COLLECT_COST = 4
MAX_LIGHT = 20
LIGHT_PER_POINT = 3
SET_UP_TREES = 2

RICHEST_FIRST: tuple[Literal[1, 2, 3, 4], ...] = (4, 3, 2, 1)


def token_piles(seats: int) -> dict[int, tuple[int, ...]]:
    return TOKENS | {4: ()} if seats == 2 else dict(TOKENS)


def pile_for(piles: Mapping[int, Sequence[int]], leaves: int) -> Literal[1, 2, 3, 4] | None:
    """The pile for so many leaves or, if it is empty, the next with fewer leaves that has a token."""
    for pile in RICHEST_FIRST:
        if pile <= leaves and piles[pile]:
            return pile
    return None
