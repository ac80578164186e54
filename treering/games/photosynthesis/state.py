"""The state of a game: the forest, and each seat's light, tokens and pieces."""

from msgspec import Struct

from treering.games.photosynthesis.board import DIRECTIONS, HEX, Cell, Hexes
from treering.games.photosynthesis.pieces import (
    AVAILABLE_AT_START,
    HEIGHTS,
    STORE_PRICES,
    token_piles,
)


class Player(Struct):
    light: int
    tokens: tuple[int, ...]
    pieces: Hexes
    available: list[int]
    in_store: list[int]

    def price(self, height: int) -> int | None:
        """What the cheapest piece of this height in the store costs, if there is one."""
        left = self.in_store[height]
        return STORE_PRICES[height][-left] if left else None

    def has_room_for(self, height: int) -> bool:
        return self.in_store[height] < len(STORE_PRICES[height])

    def copy(self) -> "Player":
        return Player(self.light, self.tokens, self.pieces, self.available[:], self.in_store[:])


class State(Struct):
    round: int
    turn: int | None
    by_height: list[Hexes]
    used_this_turn: Hexes
    players: list[Player]
    piles: dict[int, tuple[int, ...]]

    @property
    def occupied(self) -> Hexes:
        seeds, small, medium, large = self.by_height
        return seeds | small | medium | large

    def height_at(self, cell: Cell) -> int | None:
        for height in HEIGHTS:
            if self.by_height[height] & HEX[cell]:
                return height
        return None

    def copy(self) -> "State":
        players = [player.copy() for player in self.players]
        return State(self.round, self.turn, self.by_height[:], self.used_this_turn, players, dict(self.piles))


def initial_state(seats: int) -> State:
    full_store = [len(prices) for prices in STORE_PRICES]
    players = [Player(0, (), 0, list(AVAILABLE_AT_START), full_store[:]) for _ in range(seats)]
    return State(0, None, [0, 0, 0, 0], 0, players, token_piles(seats))


def shadow_direction(round_number: int) -> Cell:
    """Where shadows fall. During set-up, it is where they will fall in round 1."""
    return DIRECTIONS[max(round_number - 1, 0) % len(DIRECTIONS)]
