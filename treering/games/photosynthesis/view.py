"""The forest as clients see it. Nothing is hidden, so a view also gives back the whole state."""

from typing import Annotated

from msgspec import Meta

from treering.games.photosynthesis.board import HEX, LEAVES, Cell, cells, hexes
from treering.games.photosynthesis.light import shadows
from treering.games.photosynthesis.pieces import HEIGHT, HEIGHTS, PIECES, STORE_PRICES, Piece
from treering.games.photosynthesis.state import Player, State, shadow_direction
from treering.games.records import SeatNumber, Value


class Standing(Value, frozen=True):
    """A piece on the board."""

    cell: Cell
    owner: SeatNumber
    piece: Piece
    leaves: int
    shaded: Annotated[bool, Meta(description="In the shadow of a tree at least as high")]


class PlayerView(Value, frozen=True):
    """A seat's light, tokens and pieces off the board."""

    light: int
    score: Annotated[int, Meta(description="The sum of its tokens so far")]
    tokens: tuple[int, ...]
    available: dict[Piece, int]
    store: Annotated[dict[Piece, tuple[int, ...]], Meta(description="The prices of filled slots")]


class Pile(Value, frozen=True):
    """The score tokens left for hexes with so many leaves, top first."""

    leaves: int
    tokens: tuple[int, ...]


class View(Value, frozen=True):
    """A game of Photosynthesis."""

    round: Annotated[int, Meta(description="0 during set-up")]
    rounds: int
    turn: SeatNumber | None
    shadow_direction: Cell
    next_shadow_direction: Cell
    board: tuple[Standing, ...]
    used_this_turn: tuple[Cell, ...]
    players: tuple[PlayerView, ...]
    piles: tuple[Pile, ...]


def view_of(state: State, rounds: int) -> View:
    shaded = shadows(state.by_height, shadow_direction(state.round))
    board = tuple(
        Standing(cell, owner, PIECES[height], LEAVES[cell], bool(shaded[height] & HEX[cell]))
        for owner, player in enumerate(state.players)
        for height in HEIGHTS
        for cell in cells(player.pieces & state.by_height[height])
    )
    return View(
        round=state.round,
        rounds=rounds,
        turn=state.turn,
        shadow_direction=shadow_direction(state.round),
        next_shadow_direction=shadow_direction(state.round + 1),
        board=board,
        used_this_turn=cells(state.used_this_turn),
        players=tuple(_player_view(player) for player in state.players),
        piles=tuple(Pile(leaves, tokens) for leaves, tokens in state.piles.items()),
    )


def _player_view(player: Player) -> PlayerView:
    store = {
        piece: prices[len(prices) - left :]
        for piece, prices, left in zip(PIECES, STORE_PRICES, player.in_store, strict=True)
    }
    available = dict(zip(PIECES, player.available, strict=True))
    return PlayerView(player.light, sum(player.tokens), player.tokens, available, store)


def state_of(view: View) -> State:
    by_height = [0, 0, 0, 0]
    players = [
        Player(
            light=seen.light,
            tokens=seen.tokens,
            pieces=0,
            available=[seen.available[piece] for piece in PIECES],
            in_store=[len(seen.store[piece]) for piece in PIECES],
        )
        for seen in view.players
    ]
    for standing in view.board:
        by_height[HEIGHT[standing.piece]] |= HEX[standing.cell]
        players[standing.owner].pieces |= HEX[standing.cell]
    piles = {pile.leaves: pile.tokens for pile in view.piles}
    return State(view.round, view.turn, by_height, hexes(view.used_this_turn), players, piles)
