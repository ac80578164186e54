"""Solstice in English and French."""

from collections.abc import Sequence

from treering.games.solstice.cards import SEASON, SYMBOL, Card, Season
from treering.games.solstice.events import (
    AnyEvent,
    CardKept,
    CardPlayed,
    CardsDrawn,
    CardTurned,
    DealEnded,
    DealStarted,
    DirectionChanged,
    PenaltyStacked,
    PileRefilled,
    SeasonChosen,
    SeatCaught,
    SolsticeCalled,
    TurnMissed,
    TurnPassed,
    TurnStarted,
)
from treering.games.solstice.moves import AnyMove, Call, Catch, ChooseSeason, Draw, Keep, Play
from treering.games.solstice.view import PlayerView, View
from treering.games.voice import Voice

_SEASONS: dict[Season, tuple[str, str]] = {
    "spring": ("spring", "le printemps"),
    "summer": ("summer", "l’été"),
    "autumn": ("autumn", "l’automne"),
    "winter": ("winter", "l’hiver"),
}
_OF_SEASON: dict[Season, str] = {
    "spring": "de printemps",
    "summer": "d’été",
    "autumn": "d’automne",
    "winter": "d’hiver",
}
_SYMBOLS = {
    "sleep": ("Sleep", "Sommeil"),
    "whirlwind": ("Whirlwind", "Tourbillon"),
    "shower": ("Shower +2", "Averse +2"),
    "rainbow": ("Rainbow", "Arc-en-ciel"),
    "storm": ("Storm +4", "Tempête +4"),
}


def tell_rules(voice: Voice) -> str:
    return voice.say(
        "Each seat gets 7 cards. On your turn, play one that matches the season, or the top card's number "
        "or symbol. Or draw one card, then play it if it fits, or keep it.\n\n"
        "Sleep makes the next seat miss its turn. Whirlwind changes the direction; with two seats, you play "
        "again. Shower +2 makes the next seat draw 2 and miss its turn. Rainbow goes on anything and names "
        "the season. So does Storm +4, and the next seat draws 4 and misses its turn.\n\n"
        'Call "Solstice!" before you play down to one card. If you forget, any other seat can catch you '
        "until the next card is played, and you draw 2.\n\n"
        "Whoever plays their last card scores the other hands: a number is worth itself, Rainbow and Storm "
        "50, and the rest 20. The first to reach the target, 500 by default, wins.",
        "Chacun reçoit 7 cartes. À votre tour, jouez une carte de la saison en cours, ou du même chiffre ou "
        "symbole que celle du dessus. Ou bien piochez une carte : jouez-la si elle convient, ou gardez-la."
        "\n\n"
        "Sommeil fait passer son tour au suivant. Tourbillon change le sens du jeu ; à deux, vous rejouez. "
        "Avec Averse +2, le suivant pioche 2 cartes et passe son tour. Arc-en-ciel se pose sur tout et "
        "choisit la saison. Tempête +4 aussi, et le suivant pioche 4 cartes et passe son tour.\n\n"
        "Criez « Solstice ! » avant de jouer votre avant-dernière carte. En cas d’oubli, les autres peuvent "
        "vous attraper tant qu’aucune autre carte n’est jouée, et vous piochez 2 cartes.\n\n"
        "Qui pose sa dernière carte marque les mains des autres : un chiffre vaut sa valeur, Arc-en-ciel et "
        "Tempête 50, les autres 20. Le premier à atteindre l’objectif, 500 par défaut, gagne.",
    )


def tell_event(event: AnyEvent, voice: Voice) -> str:
    who = voice.name(getattr(event, "seat", 0))
    match event:
        case DealStarted():
            return voice.say(f"Deal {event.deal} begins.", f"La manche {event.deal} commence.")
        case CardsDrawn():
            what = _cards(event.cards, voice) if event.cards else _card_count(event.count, voice)
            if event.reason == "deal":
                return voice.say(f"{who} is dealt {what}.", f"{who} reçoit {what}.")
            if event.reason == "turn":
                return voice.say(f"{who} draws {what}.", f"{who} pioche {what}.")
            return voice.say(f"{who} has to draw {what}.", f"{who} doit piocher {what}.")
        case CardTurned():
            card = card_name(event.card, voice)
            return voice.say(f"The turned card is {card}.", f"Carte retournée : {card}.")
        case PileRefilled():
            cards = _card_count(event.count, voice)
            return voice.say(
                f"The discards refill the draw pile: {cards}.", f"La défausse devient la pioche : {cards}."
            )
        case TurnStarted():
            return voice.say(f"{who} is to play.", f"{who} doit jouer.")
        case SeasonChosen():
            season = season_name(event.season, voice)
            return voice.say(f"{who} chooses {season}.", f"{who} choisit {season}.")
        case CardPlayed():
            card, season = card_name(event.card, voice), season_name(event.season, voice)
            named = "" if SEASON[event.card] else voice.say(f" and names {season}", f" et choisit {season}")
            forgot = voice.say(', without calling "Solstice!"', ", sans crier « Solstice ! »")
            return f"{who} {voice.say('plays', 'joue')} {card}{named}{forgot * event.can_be_caught}."
        case CardKept():
            return voice.say(f"{who} keeps the card.", f"{who} garde la carte.")
        case TurnPassed():
            return voice.say(f"{who} can neither play nor draw.", f"{who} ne peut ni jouer ni piocher.")
        case TurnMissed():
            return voice.say(f"{who} misses a turn.", f"{who} passe son tour.")
        case DirectionChanged():
            return voice.say("Play changes direction.", "Le jeu change de sens.")
        case PenaltyStacked():
            return _facing(who, event.total, voice)
        case SolsticeCalled():
            return voice.say(f'{who} calls "Solstice!"', f"{who} crie « Solstice ! »")
        case SeatCaught():
            target = voice.name(event.target)
            return voice.say(
                f"{who} catches {target}, who did not call.", f"{who} attrape {target}, qui n’a rien crié."
            )
        case DealEnded():
            points = voice.count(event.points, "point", "point")
            hands = ", ".join(f"{voice.name(seat)} {worth}" for seat, worth in enumerate(event.hand_points))
            return voice.say(
                f"{who} wins the deal and scores {points}. The hands were worth: {hands}.",
                f"{who} gagne la manche et marque {points}. Valeur des mains : {hands}.",
            )


def tell_move(view: View, move: AnyMove, voice: Voice) -> str:
    match move:
        case Play() if move.season:
            wild, season = card_name(move.card, voice), season_name(move.season, voice)
            return voice.say(f"Play {wild} and name {season}", f"Jouer {wild} et choisir {season}")
        case Play():
            return f"{voice.say('Play', 'Jouer')} {card_name(move.card, voice)}"
        case Draw() if not view.draw_pile and not view.discards:
            return voice.say("Pass: there is nothing to draw", "Passer : il n’y a rien à piocher")
        case Draw():
            return f"{voice.say('Draw', 'Piocher')} {_card_count(view.pending_draw or 1, voice)}"
        case ChooseSeason():
            return f"{voice.say('Choose', 'Choisir')} {season_name(move.season, voice)}"
        case Call():
            return voice.say('Call "Solstice!"', "Crier « Solstice ! »")
        case Catch():
            return f"{voice.say('Catch', 'Attraper')} {voice.name(move.target)}"
        case Keep():
            return voice.say("Keep the card", "Garder la carte")


def tell_view(view: View, target: int, voice: Voice) -> str:
    lines = [_player(seat, player, voice) for seat, player in enumerate(view.players)]
    if view.top is None:
        return "\n".join([voice.say("No card has been turned yet.", "Aucune carte n’est retournée."), *lines])
    top = card_name(view.top, voice)
    season = season_name(view.season, voice) if view.season else voice.say("to be chosen", "à choisir")
    order = " → ".join(voice.name(seat) for seat in range(len(view.players))[:: view.direction])
    heading = voice.say(
        f"Deal {view.deal}, playing to {target}. Order: {order}.\nTop card: {top}. Season: {season}.\n"
        f"Draw pile: {view.draw_pile}. Discards: {view.discard_pile}.",
        f"Manche {view.deal}, partie en {target}. Ordre : {order}.\nCarte du dessus : {top}. "
        f"Saison : {season}.\nPioche : {view.draw_pile}. Défausse : {view.discard_pile}.",
    )
    if view.turn is not None and view.pending_draw:
        lines.append(_facing(voice.name(view.turn), view.pending_draw, voice))
    if view.turn is not None and view.has_drawn:
        who, card = (
            voice.name(view.turn),
            card_name(view.drawn, voice) if view.drawn else _card_count(1, voice),
        )
        lines.append(voice.say(f"{who} has drawn {card}.", f"{who} a pioché {card}."))
    return "\n".join([heading, *lines])


def _player(seat: int, player: PlayerView, voice: Voice) -> str:
    facts = [voice.count(player.score, "point", "point"), _card_count(player.cards, voice)]
    if player.called:
        facts.append(voice.say("has called", "a crié"))
    if player.can_be_caught:
        facts.append(voice.say("can be caught", "a oublié de crier"))
    hand = f" ({_cards(player.hand, voice)})" if player.hand else ""
    return f"{voice.name(seat)}{voice.say(':', ' :')} {', '.join(facts)}{hand}"


def _facing(who: str, total: int, voice: Voice) -> str:
    return voice.say(f"{who} must stack or draw {total}.", f"{who} doit surenchérir ou piocher {total}.")


def card_name(card: Card, voice: Voice) -> str:
    symbol, season = SYMBOL[card], SEASON[card]
    name = voice.say(*_SYMBOLS[symbol]) if symbol in _SYMBOLS else symbol
    return voice.say(f"{season.title()} {name}", f"{name} {_OF_SEASON[season]}") if season else name


def _cards(cards: Sequence[Card], voice: Voice) -> str:
    return voice.join([card_name(card, voice) for card in cards])


def _card_count(count: int, voice: Voice) -> str:
    return voice.count(count, "card", "carte")


def season_name(season: Season, voice: Voice) -> str:
    return voice.say(*_SEASONS[season])
