"""Which moves are allowed: why one is refused, and the list of those that are not."""

from treering.games.photosynthesis.board import (
    CELLS,
    CORNERS,
    HEX,
    OUTER_RING,
    REACH,
    Cell,
    cells,
    distance,
)
from treering.games.photosynthesis.light import blocked_by_shade
from treering.games.photosynthesis.moves import AnyMove, Buy, Collect, EndTurn, Grow, Place, Plant
from treering.games.photosynthesis.options import Options
from treering.games.photosynthesis.pieces import (
    COLLECT_COST,
    HEIGHT,
    HEIGHTS,
    LARGE,
    MEDIUM,
    PIECES,
    PLANT_COST,
    SEED,
    SMALL,
)
from treering.games.photosynthesis.state import Player, State, shadow_direction

_NAMES = ("seed", "small tree", "medium tree", "large tree")


def refusal(state: State, seat: int, move: AnyMove, options: Options) -> str | None:
    if state.round == 0 and not isinstance(move, Place):
        return "the forest is being set up: place a small tree on the outer ring"
    match move:
        case Place():
            return _place_refusal(state, move.cell, options)
        case Buy():
            return _buy_refusal(state.players[seat], HEIGHT[move.piece])
        case Plant():
            return _plant_refusal(state, seat, move.source, move.target, options)
        case Grow():
            return _grow_refusal(state, seat, move.cell, options)
        case Collect():
            return _collect_refusal(state, seat, move.cell)
        case EndTurn():
            return None


def _place_refusal(state: State, cell: Cell, options: Options) -> str | None:
    if state.round > 0:
        return "trees are only placed during set-up; plant a seed instead"
    if reason := _not_empty(state, cell):
        return reason
    if not HEX[cell] & OUTER_RING:
        return "set-up trees go on the outer ring"
    if HEX[cell] & CORNERS and not options.corner_start:
        return "in this game no set-up tree may stand on a corner"
    return None


def _buy_refusal(player: Player, height: int) -> str | None:
    price = player.price(height)
    if price is None:
        return f"your store has no {_NAMES[height]} left"
    return _too_expensive(player, f"buying a {_NAMES[height]}", price)


def _plant_refusal(state: State, seat: int, source: Cell, target: Cell, options: Options) -> str | None:
    if reason := _not_yours_to_use(state, seat, source) or _not_empty(state, target):
        return reason
    height = state.height_at(source)
    if not height:
        return "a seed cannot plant; only a tree can"
    if distance(source, target) > height:
        return f"a {_NAMES[height]} plants up to {height} away; that hex is {distance(source, target)} away"
    player = state.players[seat]
    return (
        _used(state, target)
        or _shaded(state, seat, source, options)
        or _not_available(player, SEED)
        or _too_expensive(player, "planting a seed", PLANT_COST)
    )


def _grow_refusal(state: State, seat: int, cell: Cell, options: Options) -> str | None:
    if reason := _not_yours_to_use(state, seat, cell):
        return reason
    height = state.height_at(cell) or SEED
    if height == LARGE:
        return "a large tree cannot grow; collect it instead"
    player = state.players[seat]
    return (
        _shaded(state, seat, cell, options)
        or _not_available(player, height + 1)
        or _too_expensive(player, "growing this tree", height + 1)
    )


def _collect_refusal(state: State, seat: int, cell: Cell) -> str | None:
    if reason := _not_yours_to_use(state, seat, cell):
        return reason
    if state.height_at(cell) != LARGE:
        return "only a large tree can be collected"
    return _too_expensive(state.players[seat], "collecting a tree", COLLECT_COST)


def _off_board(cell: Cell) -> str | None:
    return None if cell in HEX else f"the cell {list(cell)} is off the board"


def _not_empty(state: State, cell: Cell) -> str | None:
    return _off_board(cell) or (f"{list(cell)} already holds a piece" if state.occupied & HEX[cell] else None)


def _not_yours_to_use(state: State, seat: int, cell: Cell) -> str | None:
    if reason := _off_board(cell):
        return reason
    if not state.players[seat].pieces & HEX[cell]:
        return f"you have no piece on {list(cell)}"
    return _used(state, cell)


def _used(state: State, cell: Cell) -> str | None:
    return f"{list(cell)} has already been used this turn" if state.used_this_turn & HEX[cell] else None


def _shaded(state: State, seat: int, cell: Cell, options: Options) -> str | None:
    if blocked_by_shade(state, seat, shadow_direction(state.round), options) & HEX[cell]:
        return f"the piece on {list(cell)} is in shadow, so it can neither grow nor plant"
    return None


def _not_available(player: Player, height: int) -> str | None:
    return None if player.available[height] else f"you have no {_NAMES[height]} available; buy one first"


def _too_expensive(player: Player, action: str, cost: int) -> str | None:
    return f"{action} costs {cost} light; you have {player.light}" if cost > player.light else None


# Listing moves is the inner loop of every search, so it works on whole sets of hexes and hands out
# moves that were built once. The conformance suite holds it to `refusal`.
_PLACE = {cell: Place(cell) for cell in CELLS}
_BUY = [Buy(piece) for piece in PIECES]
_PLANT = {tree: {cell: Plant(tree, cell) for cell in cells(REACH[LARGE][tree])} for tree in CELLS}
_GROW = {cell: Grow(cell) for cell in CELLS}
_COLLECT = {cell: Collect(cell) for cell in CELLS}
_END_TURN = EndTurn()


def legal_moves(state: State, seat: int, options: Options) -> list[AnyMove]:
    if state.turn != seat:
        return []
    if state.round == 0:
        allowed = OUTER_RING if options.corner_start else OUTER_RING & ~CORNERS
        return [_PLACE[cell] for cell in cells(allowed & ~state.occupied)]

    player = state.players[seat]
    light = player.light
    if not light:
        return [_END_TURN]
    unused = player.pieces & ~state.used_this_turn
    active = unused & ~blocked_by_shade(state, seat, shadow_direction(state.round), options)
    moves: list[AnyMove] = []

    for height in HEIGHTS:
        price = player.price(height)
        if price is not None and price <= light:
            moves.append(_BUY[height])
    if player.available[SEED] and light >= PLANT_COST:
        free = ~(state.occupied | state.used_this_turn)
        for height in (SMALL, MEDIUM, LARGE):
            for tree in cells(active & state.by_height[height]):
                moves += map(_PLANT[tree].__getitem__, cells(REACH[height][tree] & free))
    for height in (SMALL, MEDIUM, LARGE):
        if player.available[height] and light >= height:
            moves += map(_GROW.__getitem__, cells(active & state.by_height[height - 1]))
    if light >= COLLECT_COST:
        moves += map(_COLLECT.__getitem__, cells(unused & state.by_height[LARGE]))
    moves.append(_END_TURN)
    return moves
