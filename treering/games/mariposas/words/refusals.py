"""Each reason for refusing a move: its `detail`, which names things by id, and its words for a player."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from treering.games.mariposas.grid import Space
from treering.games.mariposas.legality.choices import Step
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.pack.format import LAST_GENERATION
from treering.games.mariposas.words import descriptions
from treering.games.refusals import Reason
from treering.games.voice import Voice

NOT_YOUR_TURN = Reason("it is not your turn", fr="ce n’est pas votre tour")
ALREADY_SWAPPED = Reason(
    "you have already swapped this turn", fr="vous avez déjà échangé des cartes ce tour-ci"
)
BONUS_TOO_NEW = Reason(
    "a bonus card cannot be used on the turn in which it was gained",
    fr="une carte bonus ne sert pas pendant le tour où elle est gagnée",
)
STAYS_HOME = Reason("a butterfly that has come home stays there", fr="un papillon rentré ne repart plus")
NO_NEED_TO_CHOOSE = Reason(
    "there is no need to choose a butterfly: fly it", fr="inutile de choisir un papillon : déplacez-le"
)
CHOOSE_FIRST = Reason("choose the butterfly first", fr="choisissez d’abord le papillon")
TOO_YOUNG_FOR_HOME = Reason(
    f"only generation {LAST_GENERATION} may return home",
    fr=f"seule la génération {LAST_GENERATION} peut rentrer",
)
NOT_JUST_LANDED = Reason(
    "a butterfly breeds just after it lands, once a landing",
    fr="un papillon pond juste après s’être posé, une seule fois",
)
ALREADY_DOUBLED = Reason("that butterfly is already doubled", fr="ce papillon compte déjà double")

_STEPS: dict[Step, tuple[str, str]] = {
    "card": ("play a card", "jouer une carte"),
    "flight": ("fly a butterfly or end your turn", "déplacer un papillon ou terminer votre tour"),
    "flower": ("take a flower of your choice", "prendre une fleur au choix"),
    "forage": ("forage on a neighbouring space", "butiner sur une case voisine"),
    "breed": ("breed or decline to", "pondre ou y renoncer"),
    "hatch": ("choose where your free butterfly hatches", "choisir où éclot votre papillon gratuit"),
}


def wrong_step(step: Step) -> Reason:
    en, fr = _STEPS[step]
    return Reason(
        f"that move does not fit here: you are to {en}", fr=f"ce coup ne convient pas ici : vous devez {fr}"
    )


def no_pair(content: Content, card: str) -> Reason:
    return Reason(
        f"a swap needs two identical action cards; you do not hold two of {card}",
        en="a swap needs two identical action cards; you do not hold two of {card}",
        fr="un échange demande deux cartes d’action identiques ; vous n’avez pas deux cartes {card}",
        card=_cards(content, card),
    )


def too_few_to_draw(drawable: int) -> Reason:
    return Reason(
        f"only as many cards are swapped as can be replaced, which is {drawable}",
        fr=f"on n’échange pas plus de cartes qu’il n’en reste à piocher, soit {drawable}",
    )


def not_held(content: Content, card: str) -> Reason:
    return Reason(
        f"you do not hold {card}",
        en="you do not hold {card}",
        fr="vous n’avez pas la carte {card}",
        card=_cards(content, card),
    )


def only_boosts(content: Content, card: str) -> Reason:
    return Reason(
        f"{card} has no flights of its own: play a card, then boost one of its flights",
        en="{card} has no flights of its own: play a card, then lengthen one of its flights",
        fr="la carte {card} ne donne aucun vol : jouez une carte, puis allongez un de ses vols",
        card=_cards(content, card),
    )


def must_act_as(content: Content, card: str, models: Sequence[str]) -> Reason:
    return Reason(
        f"{card} must be played `as` one of {', '.join(models)}",
        en="{card} must be played as {models}",
        fr="la carte {card} doit être jouée comme {models}",
        card=_cards(content, card),
        models=_cards(content, *models),
    )


def cannot_act_as(content: Content, card: str) -> Reason:
    return Reason(
        f"{card} cannot act as another card now; leave out `as`",
        en="{card} cannot act as another card now",
        fr="la carte {card} ne peut pas en imiter une autre maintenant",
        card=_cards(content, card),
    )


def bonus_not_held(content: Content, card: str) -> Reason:
    return Reason(
        f"you hold no bonus card {card}",
        en="you hold no bonus card {card}",
        fr="vous n’avez pas de carte bonus {card}",
        card=_cards(content, card),
    )


def not_a_boost(content: Content, card: str) -> Reason:
    return Reason(
        f"{card} lengthens no flight: it is played in place of an action card",
        en="{card} lengthens no flight: it is played in place of an action card",
        fr="la carte {card} n’allonge aucun vol : elle se joue à la place d’une carte d’action",
        card=_cards(content, card),
    )


def no_such_flight(length: int, flights: Sequence[int]) -> Reason:
    left = ", ".join(map(str, flights))
    return Reason(
        f"you have no flight of {length} left, only {left}",
        fr=f"il ne vous reste aucun vol de {length}, seulement {left}",
    )


def no_such_butterfly(number: int) -> Reason:
    return Reason(
        f"you have no butterfly {number} on the map", fr=f"vous n’avez pas de papillon {number} en jeu"
    )


def already_chosen(number: int) -> Reason:
    return Reason(
        f"you have already chosen butterfly {number}", fr=f"vous avez déjà choisi le papillon {number}"
    )


def another_chosen(number: int) -> Reason:
    return Reason(
        f"you chose butterfly {number} for this flight",
        fr=f"vous avez choisi le papillon {number} pour ce vol",
    )


def off_the_map(space: Space) -> Reason:
    return Reason(f"{space} is not a space on the map", fr=f"la case {space} n’est pas sur la carte")


def already_there(content: Content, space: Space) -> Reason:
    return Reason(
        f"that butterfly is already on {space}; a flight ends at least 1 space away",
        en="that butterfly is already on {place}; a flight ends at least 1 space away",
        fr="ce papillon est déjà en {place} ; un vol finit à 1 case au moins",
        place=partial(descriptions.place, content, space),
    )


def too_far(content: Content, space: Space, distance: int, longest: int) -> Reason:
    return Reason(
        f"{space} is {distance} spaces away; your longest flight is {longest}",
        en="{place} is {distance} spaces away; your longest flight is {longest}",
        fr="{place} est à {distance} cases ; votre plus long vol est de {longest}",
        place=partial(descriptions.place, content, space),
        distance=distance,
        longest=longest,
    )


def no_milkweed(content: Content, space: Space) -> Reason:
    return Reason(
        f"there is no milkweed beside {space}",
        en="there is no milkweed beside {place}",
        fr="il n’y a pas d’asclépiade près de {place}",
        place=partial(descriptions.place, content, space),
    )


def no_marker(generation: int) -> Reason:
    return Reason(
        f"you have no marker of generation {generation} left",
        fr=f"il ne vous reste aucun pion de génération {generation}",
    )


def too_few_flowers(content: Content, generation: int) -> Reason:
    en, fr = _price(content, generation)
    return Reason(f"{en}; you have too few", fr=f"{fr} ; vous n’en avez pas assez")


def wrong_payment(content: Content, generation: int, flowers: Sequence[str]) -> Reason:
    en, fr = _price(content, generation)
    paid = " and ".join(f"{count} {flower}" for flower, count in Counter(flowers).items())
    return Reason(
        f"{en}; that pays {paid}",
        en=en + "; that pays {paid}",
        fr=fr + " ; vous payez {paid}",
        paid=partial(descriptions.flowers, content, flowers),
    )


def flowers_not_held(content: Content, flower: str, count: int, held: int) -> Reason:
    return Reason(
        f"that pays {count} {flower}; you have {held}",
        en="that pays {paid}; you have {held}",
        fr="vous payez {paid}, mais vous en avez {held}",
        paid=partial(descriptions.flowers, content, [flower] * count),
        held=held,
    )


def no_such_flower(content: Content, flower: str) -> Reason:
    return Reason(
        f"{flower} is not one of the flowers: {', '.join(content.flowers)}",
        en="this game has no such flower",
        fr="cette fleur n’existe pas dans cette partie",
    )


def cannot_forage_there(spaces: Sequence[Space]) -> Reason:
    listed = ", ".join(spaces)
    return Reason(
        f"you must forage on a neighbouring flower space not yet used this turn: {listed}",
        fr=f"vous devez butiner sur une case fleurie voisine qui n’a pas servi ce tour-ci : {listed}",
    )


def cannot_hatch_there(spaces: Sequence[Space]) -> Reason:
    listed = ", ".join(spaces)
    return Reason(
        f"you must hatch where one of your leaving butterflies stood: {listed}",
        fr=f"votre papillon doit éclore là où se trouvait un de ceux qui sont partis : {listed}",
    )


def _price(content: Content, generation: int) -> tuple[str, str]:
    plan = content.pack.generations[generation - 1]
    return (
        f"a generation {generation} breeds for {plan.alike} flowers alike or any {plan.any}",
        f"la génération {generation} pond pour {plan.alike} fleurs identiques ou {plan.any} quelconques",
    )


def _cards(content: Content, *cards: str) -> Callable[[Voice], str]:
    """Names the cards as alternatives. One that the pack lacks keeps the id that the move gave it."""
    known = content.actions.keys() | content.bonuses.keys() | content.stages.keys()
    return lambda voice: voice.say(" or ", " ou ").join(
        descriptions.name(content, card, voice) if card in known else card for card in cards
    )
