"""The forest and the seats' boards, and how each event changes them."""

from msgspec import Struct

from treering.games.photosynthesis.board import DIRECTIONS, HEX, Cell, Hexes
from treering.games.photosynthesis.events import (
    AnyEvent,
    PieceBought,
    RoundStarted,
    SeedPlanted,
    TreeCollected,
    TreeGrown,
    TreePlaced,
    TurnEnded,
    TurnStarted,
)
from treering.games.photosynthesis.pieces import (
    AVAILABLE_AT_START,
    HEIGHT,
    HEIGHTS,
    LARGE,
    SEED,
    SMALL,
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


def empty_forest(seats: int) -> State:
    full_store = [len(prices) for prices in STORE_PRICES]
    players = [Player(0, (), 0, list(AVAILABLE_AT_START), full_store[:]) for _ in range(seats)]
    return State(0, None, [0, 0, 0, 0], 0, players, token_piles(seats))


def shadow_direction(round_number: int) -> Cell:
    """Where shadows fall. During set-up, it is where they will fall in round 1."""
    return DIRECTIONS[max(round_number - 1, 0) % len(DIRECTIONS)]


def fold(state: State, event: AnyEvent) -> None:
    match event:
        case TurnStarted():
            state.turn = event.seat
        case TurnEnded():
            state.turn = None
            state.used_this_turn = 0
        case PieceBought():
            player = state.players[event.seat]
            player.light -= event.cost
            player.in_store[HEIGHT[event.piece]] -= 1
            player.available[HEIGHT[event.piece]] += 1
        case SeedPlanted():
            player = state.players[event.seat]
            player.light -= event.cost
            _put(state, player, event.target, SEED)
            state.used_this_turn |= HEX[event.source] | HEX[event.target]
        case TreeGrown():
            player = state.players[event.seat]
            player.light -= event.cost
            _lift(state, player, event.cell, HEIGHT[event.piece] - 1, event.returned)
            _put(state, player, event.cell, HEIGHT[event.piece])
            state.used_this_turn |= HEX[event.cell]
        case RoundStarted():
            state.round = event.round
            for player, gain in zip(state.players, event.light, strict=True):
                player.light += gain
        case TreeCollected():
            player = state.players[event.seat]
            player.light -= event.cost
            _lift(state, player, event.cell, LARGE, event.returned)
            state.used_this_turn |= HEX[event.cell]
            if event.pile is not None:
                state.piles[event.pile] = state.piles[event.pile][1:]
                player.tokens += (event.points,)
        case TreePlaced():
            _put(state, state.players[event.seat], event.cell, SMALL)


def _put(state: State, player: Player, cell: Cell, height: int) -> None:
    player.available[height] -= 1
    player.pieces |= HEX[cell]
    state.by_height[height] |= HEX[cell]


def _lift(state: State, player: Player, cell: Cell, height: int, returned: bool) -> None:
    player.in_store[height] += returned
    player.pieces &= ~HEX[cell]
    state.by_height[height] &= ~HEX[cell]
