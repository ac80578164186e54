"""Which moves are allowed: why one is refused, and the list of those that are not."""

from functools import partial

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
from treering.games.photosynthesis.words import piece_name
from treering.games.refusals import Reason

_NAMES = ("seed", "small tree", "medium tree", "large tree")


def refusal(state: State, seat: int, move: AnyMove, options: Options) -> str | None:
    if state.round == 0 and not isinstance(move, Place):
        return Reason(
            "the forest is being set up: place a small tree on the outer ring",
            fr="la forêt se met en place : placez un petit arbre en lisière",
        )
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
        return Reason(
            "trees are only placed during set-up; plant a seed instead",
            fr="on ne place des arbres qu’à la mise en place ; semez plutôt une graine",
        )
    if reason := _not_empty(state, cell):
        return reason
    if not HEX[cell] & OUTER_RING:
        return Reason("set-up trees go on the outer ring", fr="les premiers arbres se placent en lisière")
    if HEX[cell] & CORNERS and not options.corner_start:
        return Reason(
            "in this game no set-up tree may stand on a corner",
            fr="dans cette partie, les premiers arbres ne vont pas dans les coins",
        )
    return None


def _buy_refusal(player: Player, height: int) -> str | None:
    price = player.price(height)
    if price is None:
        return Reason(
            f"your store has no {_NAMES[height]} left",
            fr="pour acheter {piece}, il faut qu’il en reste dans votre réserve",
            piece=partial(piece_name, PIECES[height]),
        )
    return _too_expensive(player, f"buying a {_NAMES[height]}", price)


def _plant_refusal(state: State, seat: int, source: Cell, target: Cell, options: Options) -> str | None:
    if reason := _not_yours_to_use(state, seat, source) or _not_empty(state, target):
        return reason
    height = state.height_at(source)
    if not height:
        return Reason(
            "a seed cannot plant; only a tree can", fr="une graine ne sème pas ; seul un arbre le peut"
        )
    if distance(source, target) > height:
        return Reason(
            f"a {_NAMES[height]} plants up to {height} away; that hex is {distance(source, target)} away",
            fr="la portée d’{piece} est de {reach} ; cette case est à {away}",
            piece=partial(piece_name, PIECES[height]),
            reach=height,
            away=distance(source, target),
        )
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
        return Reason(
            "a large tree cannot grow; collect it instead",
            fr="un grand arbre ne pousse plus ; récoltez-le plutôt",
        )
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
        return Reason("only a large tree can be collected", fr="seul un grand arbre se récolte")
    return _too_expensive(state.players[seat], "collecting a tree", COLLECT_COST)


def _off_board(cell: Cell) -> str | None:
    if cell in HEX:
        return None
    return Reason(
        f"the cell {list(cell)} is off the board",
        en="that hex is off the board",
        fr="cette case est hors du plateau",
    )


def _not_empty(state: State, cell: Cell) -> str | None:
    if state.occupied & HEX.get(cell, 0):
        return Reason(f"{list(cell)} already holds a piece", fr=f"il y a déjà une pièce en {list(cell)}")
    return _off_board(cell)


def _not_yours_to_use(state: State, seat: int, cell: Cell) -> str | None:
    if reason := _off_board(cell):
        return reason
    if not state.players[seat].pieces & HEX[cell]:
        return Reason(f"you have no piece on {list(cell)}", fr=f"vous n’avez pas de pièce en {list(cell)}")
    return _used(state, cell)


def _used(state: State, cell: Cell) -> str | None:
    if state.used_this_turn & HEX[cell]:
        return Reason(
            f"{list(cell)} has already been used this turn",
            fr=f"la case {list(cell)} a déjà servi ce tour-ci",
        )
    return None


def _shaded(state: State, seat: int, cell: Cell, options: Options) -> str | None:
    if blocked_by_shade(state, seat, shadow_direction(state.round), options) & HEX[cell]:
        return Reason(
            f"the piece on {list(cell)} is in shadow, so it can neither grow nor plant",
            fr=f"la pièce en {list(cell)} est à l’ombre : elle ne peut ni pousser ni semer",
        )
    return None


def _not_available(player: Player, height: int) -> str | None:
    if player.available[height]:
        return None
    return Reason(
        f"you have no {_NAMES[height]} available; buy one first",
        fr="achetez d’abord {piece} : vous n’en avez pas de disponible",
        piece=partial(piece_name, PIECES[height]),
    )


def _too_expensive(player: Player, action: str, cost: int) -> str | None:
    if cost <= player.light:
        return None
    return Reason(
        f"{action} costs {cost} light; you have {player.light}",
        fr=f"cela coûte {cost} en lumière, et vous en avez {player.light}",
    )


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
