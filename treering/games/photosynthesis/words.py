"""Photosynthesis in English and French."""

from treering.games.photosynthesis.board import CELLS, DIRECTIONS, RADIUS, Cell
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
from treering.games.photosynthesis.moves import AnyMove, Buy, Collect, EndTurn, Grow, Place, Plant
from treering.games.photosynthesis.pieces import COLLECT_COST, HEIGHT, PIECES, PLANT_COST, Piece
from treering.games.photosynthesis.state import shadow_direction
from treering.games.photosynthesis.view import PlayerView, View
from treering.games.voice import Voice

_PIECES: dict[Piece, tuple[str, str]] = {
    "seed": ("a seed", "une graine"),
    "small": ("a small tree", "un petit arbre"),
    "medium": ("a medium tree", "un arbre moyen"),
    "large": ("a large tree", "un grand arbre"),
}
_COMPASS = (
    ("east", "l’est"),
    ("south-east", "le sud-est"),
    ("south-west", "le sud-ouest"),
    ("west", "l’ouest"),
    ("north-west", "le nord-ouest"),
    ("north-east", "le nord-est"),
)
_LETTERS = "abcd"


def tell_rules(voice: Voice) -> str:
    return voice.say(
        "Each seat first places two small trees on the outer ring. Every round the sun moves on, and a "
        "tree earns its height in light unless it stands in the shadow of a tree at least as high. "
        "A shadow is as many hexes long as its tree is high. The seats take turns to open a round.\n\n"
        "On your turn, spend light as you like: buy pieces from your store, plant a seed (1 light) within "
        "a tree's height of it, grow a piece (its new height), or collect a large tree (4) for a score "
        "token. Only collecting earns tokens. It takes the top one of the pile with as many leaves as the "
        "hex, or of the next pile down if that is empty. A hex can be used once a turn. A piece that is "
        "outgrown or collected goes back to your store, or is lost if that is full.\n\n"
        "After 18 rounds, the most points win: tokens, and 1 for each 3 light left.",
        "Chacun place d’abord deux petits arbres en lisière. À chaque manche le soleil avance, et un arbre "
        "gagne sa hauteur en lumière, sauf à l’ombre d’un arbre au moins aussi haut. Une ombre "
        "couvre autant de cases que la hauteur de son arbre. Chacun ouvre une manche à tour de rôle.\n\n"
        "À votre tour, dépensez votre lumière à volonté : achetez des pièces de votre réserve, semez une "
        "graine (1 lumière) à portée d’un arbre, faites pousser une pièce (sa nouvelle hauteur) ou "
        "récoltez un grand arbre (4) contre un jeton de score. Seule la récolte donne un jeton : le "
        "premier de la pile qui a autant de feuilles que la case, ou de la pile inférieure si elle est "
        "vide. Une case ne sert qu’une fois par tour. Une pièce remplacée ou récoltée retourne dans votre "
        "réserve, ou est perdue si celle-ci est pleine.\n\n"
        "Après 18 manches, le meilleur score l’emporte : les jetons, plus 1 point par 3 lumières restantes.",
    )


def tell_event(event: AnyEvent, voice: Voice) -> str:
    if isinstance(event, RoundStarted):
        towards = _towards(shadow_direction(event.round), voice)
        gains = ", ".join(f"{voice.name(seat)} +{light}" for seat, light in enumerate(event.light))
        return voice.say(
            f"Round {event.round}: shadows fall to the {towards}. Light: {gains}.",
            f"Manche {event.round} : les ombres tombent vers {towards}. Lumière : {gains}.",
        )
    who = voice.name(event.seat)
    match event:
        case TurnStarted():
            return voice.say(f"{who} is to play.", f"{who} doit jouer.")
        case TurnEnded():
            return voice.say(f"{who} ends the turn.", f"{who} termine son tour.")
        case TreePlaced():
            at = list(event.cell)
            return voice.say(f"{who} places a small tree on {at}.", f"{who} place un petit arbre en {at}.")
        case PieceBought():
            piece, cost = piece_name(event.piece, voice), _light(event.cost, voice)
            return voice.say(f"{who} buys {piece} for {cost}.", f"{who} achète {piece} pour {cost}.")
        case SeedPlanted():
            source, target = list(event.source), list(event.target)
            return voice.say(
                f"{who} plants a seed on {target} from {source}.",
                f"{who} sème une graine en {target} depuis {source}.",
            )
        case TreeGrown():
            piece, at = piece_name(event.piece, voice), list(event.cell)
            return voice.say(f"{who} grows {piece} on {at}.", f"{who} fait pousser {piece} en {at}.")
        case TreeCollected():
            points, at = voice.count(event.points, "point", "point"), list(event.cell)
            return voice.say(
                f"{who} collects the tree on {at} for {points}.",
                f"{who} récolte l’arbre en {at} pour {points}.",
            )


def tell_move(view: View, seat: int, move: AnyMove, voice: Voice) -> str:
    match move:
        case Place():
            at = list(move.cell)
            return voice.say(f"Place a small tree on {at}", f"Placer un petit arbre en {at}")
        case EndTurn():
            return voice.say("End the turn", "Terminer le tour")
        case Buy():
            piece, cost = piece_name(move.piece, voice), view.players[seat].store[move.piece][0]
            label = voice.say(f"Buy {piece}", f"Acheter {piece}")
        case Plant():
            source, target, cost = list(move.source), list(move.target), PLANT_COST
            label = voice.say(f"Plant on {target} from {source}", f"Semer en {target} depuis {source}")
        case Grow():
            cost = 1 + next(HEIGHT[standing.piece] for standing in view.board if standing.cell == move.cell)
            piece, at = piece_name(PIECES[cost], voice), list(move.cell)
            label = voice.say(f"Grow {piece} on {at}", f"Faire pousser {piece} en {at}")
        case Collect():
            at, cost = list(move.cell), COLLECT_COST
            label = voice.say(f"Collect the tree on {at}", f"Récolter l’arbre en {at}")
    return f"{label} ({_light(cost, voice)})"


def tell_view(view: View, voice: Voice) -> str:
    towards = _towards(view.shadow_direction, voice)
    tops = ", ".join(f"{pile.leaves}: {pile.tokens[0] if pile.tokens else '-'}" for pile in view.piles)
    lines = [
        voice.say(
            f"Round {view.round} of {view.rounds}. Shadows fall to the {towards}.",
            f"Manche {view.round} sur {view.rounds}. Les ombres tombent vers {towards}.",
        ),
        *_board(view),
        voice.say(
            "A piece is its owner's letter and its height; * marks shadow.",
            "Une pièce s’écrit avec la lettre de son propriétaire et sa hauteur ; * signale l’ombre.",
        ),
        *(_player(seat, player, voice) for seat, player in enumerate(view.players)),
        voice.say(f"Top tokens by leaves: {tops}", f"Prochains jetons, par feuilles : {tops}"),
    ]
    return "\n".join(lines)


def _board(view: View) -> list[str]:
    drawn = {s.cell: f"{_LETTERS[s.owner]}{HEIGHT[s.piece]}{'*' * s.shaded}" for s in view.board}
    rows = []
    for r in range(-RADIUS, RADIUS + 1):
        row = [cell for cell in CELLS if cell[1] == r]
        pieces = "".join(f"{drawn.get(cell, '.'):4}" for cell in row)
        rows.append(f"r={r:2} q={row[0][0]:2}..{row[-1][0]}  {'  ' * abs(r)}{pieces}".rstrip())
    return rows


def _player(seat: int, player: PlayerView, voice: Voice) -> str:
    available = "/".join(str(player.available[piece]) for piece in PIECES)
    prices = "/".join(str(next(iter(player.store[piece]), "-")) for piece in PIECES)
    wealth = f"{_light(player.light, voice)}, {voice.count(player.score, 'point', 'point')}"
    return f"{_LETTERS[seat]} {voice.name(seat)}" + voice.say(
        f": {wealth}; seed to large, available {available}, prices {prices}",
        f" : {wealth} ; de la graine au grand arbre, disponibles {available}, prix {prices}",
    )


def piece_name(piece: Piece, voice: Voice) -> str:
    return voice.say(*_PIECES[piece])


def _light(amount: int, voice: Voice) -> str:
    return voice.count(amount, "light|light", "lumière")


def _towards(direction: Cell, voice: Voice) -> str:
    return voice.say(*_COMPASS[DIRECTIONS.index(direction)])
