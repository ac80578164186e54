"""A label for each move."""

from treering.games.mariposas.moves import (
    AnyMove,
    Boost,
    Breed,
    ChooseButterfly,
    DeclineBreeding,
    EndTurn,
    Fly,
    Forage,
    Hatch,
    Play,
    Swap,
    TakeFlower,
)
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.state import Visit
from treering.games.mariposas.view import PlayerView, View
from treering.games.mariposas.words import descriptions
from treering.games.mariposas.words.view import butterfly_name, waystation_name
from treering.games.voice import Voice


def tell_move(content: Content, view: View, seat: int, move: AnyMove, voice: Voice) -> str:
    label = _label(content, view, view.players[seat], move, voice)
    return label + _ids_if_ambiguous(content, move, voice)


def _label(content: Content, view: View, player: PlayerView, move: AnyMove, voice: Voice) -> str:
    match move:
        case Swap():
            card = descriptions.name(content, move.card, voice)
            return voice.say(f"Swap {move.count} × {card}", f"Échanger {move.count} × {card}")
        case Play():
            card, acting = descriptions.name(content, move.card, voice), move.acts_as or move.card
            if move.acts_as:
                card += voice.say(" as ", " comme ") + descriptions.name(content, move.acts_as, voice)
            effect = descriptions.card(content.actions.get(acting) or content.bonuses[acting], voice)
            return voice.say(f"Play {card}: {effect}", f"Jouer {card} : {effect}")
        case Boost():
            card, effect = (
                descriptions.name(content, move.card, voice),
                descriptions.card(content.bonuses[move.card], voice),
            )
            return voice.say(
                f"Use {card} on the flight of {move.flight} ({effect})",
                f"Utiliser {card} sur le vol de {move.flight} ({effect})",
            )
        case ChooseButterfly():
            return voice.say("Choose ", "Choisir le ") + _butterfly(player, move.butterfly, voice)
        case Fly():
            flyer, target = (
                _butterfly(player, move.butterfly, voice),
                descriptions.place(content, move.to, voice),
            )
            found = _found_on(content, view, move, voice)
            return voice.say(f"Fly {flyer} to {target}{found}", f"Déplacer le {flyer} vers {target}{found}")
        case TakeFlower():
            return voice.say("Take ", "Prendre ") + descriptions.flowers(content, [move.flower], voice)
        case Forage():
            flower = descriptions.flowers(content, [content.board.flower[move.space]], voice)
            return voice.say(f"Forage {flower} on {move.space}", f"Butiner {flower} en {move.space}")
        case Breed():
            return voice.say("Breed for ", "Pondre pour ") + descriptions.flowers(
                content, move.flowers, voice
            )
        case DeclineBreeding():
            return voice.say("Do not breed", "Ne pas pondre")
        case EndTurn():
            return voice.say("Give up the flights left", "Renoncer aux vols restants")
        case Hatch():
            at = descriptions.place(content, move.space, voice)
            return voice.say(f"Hatch the free butterfly on {at}", f"Faire éclore le papillon gratuit en {at}")


def _ids_if_ambiguous(content: Content, move: AnyMove, voice: Voice) -> str:
    """The ids in a move, if a pack gives several of those cards or flowers one name."""
    match move:
        case Swap() | Play() | Boost():
            ids = [move.card, *filter(None, [getattr(move, "acts_as", None)])]
            names = [card.name.say(voice) for card in (*content.pack.action_cards, *content.pack.bonus_cards)]
        case TakeFlower() | Breed():
            ids = [move.flower] if isinstance(move, TakeFlower) else list(move.flowers)
            names = [flower.name.say(voice) for flower in content.pack.flowers]
        case _:
            return ""
    return f" [{', '.join(ids)}]" if len(set(names)) < len(names) else ""


def _butterfly(player: PlayerView, number: int, voice: Voice) -> str:
    butterfly = next(butterfly for butterfly in player.butterflies if butterfly.id == number)
    return voice.say("butterfly ", "papillon ") + butterfly_name(butterfly, voice)


def _found_on(content: Content, view: View, move: Fly, voice: Voice) -> str:
    found = []
    if view.turn and Visit(move.butterfly, move.to) not in view.turn.visits:
        if move.to in content.board.flower:
            found.append(descriptions.flower(content, content.board.flower[move.to], voice))
        elif move.to in content.board.city:
            found.append(waystation_name(content, view, move.to, voice))
    if move.to in content.board.milkweed:
        found.append(voice.say("milkweed", "asclépiade"))
    return voice.say(": ", " : ") + ", ".join(found) if found else ""
