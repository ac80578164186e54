"""Each reason for refusing a move: its `detail`, which names things by id, and its words for a player."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.terms import CardId, Kind
from treering.games.daybreak.words.names import KINDS, card_name, counted, counted_tag, tag_name
from treering.games.refusals import Reason
from treering.games.voice import Voice

ANSWER_FIRST = {
    "pay": Reason(
        "first `discard` a card from your hand, to pay for the action",
        en="first discard a card from your hand, to pay for the action",
        fr="défaussez d’abord une carte de votre main, pour payer l’action",
    ),
    "give": Reason(
        "first `give` a card from your hand",
        en="first give a card from your hand",
        fr="donnez d’abord une carte de votre main",
    ),
    "recover": Reason(
        "first `recover` a card from under the top of the stack that you used",
        en="first take back a card from under the top of the stack that you used",
        fr="reprenez d’abord une carte sous le sommet de la pile que vous avez utilisée",
    ),
    "discard": Reason(
        "first `discard` a card from your hand, which the crisis takes",
        en="first discard a card from your hand, which the crisis takes",
        fr="défaussez d’abord une carte de votre main, que la crise vous prend",
    ),
    "lose": Reason(
        "first choose a resilience that you have, to `lose` it",
        en="first give up a resilience that you have",
        fr="cédez d’abord une de vos résiliences",
    ),
}
KEEP_FIRST = Reason(
    "first `keep` one of the global projects on offer",
    en="first keep one of the global projects on offer",
    fr="retenez d’abord un des projets mondiaux proposés",
)
NOT_ASKED = Reason("nothing asks that of you now", fr="rien ne vous le demande en ce moment")
NO_OFFER = Reason(
    "a global project is only chosen in the global phase",
    fr="on ne choisit un projet mondial que pendant la phase mondiale",
)
NOTHING_TO_REPLACE = Reason(
    "there is room for another global project, so none is replaced",
    fr="il reste de la place pour un projet mondial : aucun n’est écarté",
)


def not_in_play(content: Content, project: CardId) -> Reason:
    return Reason(
        f"{project!r} is not a global project in play",
        en="{card} is not a global project in play",
        fr="{card} n’est pas un projet mondial en jeu",
        card=_cards(content, project),
    )


def not_face_up(content: Content, crisis: CardId) -> Reason:
    return Reason(
        f"{crisis!r} is not a face-up crisis",
        en="{card} is not a face-up crisis",
        fr="{card} n’est pas une crise révélée",
        card=_cards(content, crisis),
    )


def not_in_hand(content: Content, card: CardId) -> Reason:
    return Reason(
        f"{card!r} is not in your hand",
        en="{card} is not in your hand",
        fr="vous n’avez pas la carte {card} en main",
        card=_cards(content, card),
    )


def not_on_offer(content: Content, offer: Sequence[CardId]) -> Reason:
    return Reason(
        f"choose one of the global projects on offer: {', '.join(offer)}",
        en="choose one of the global projects on offer: {cards}",
        fr="choisissez un des projets mondiaux proposés : {cards}",
        cards=_cards(content, *offer),
    )


def must_replace(content: Content, in_play: Sequence[CardId]) -> Reason:
    return Reason(
        f"there is no room: name one of {', '.join(in_play)} in `replacing`",
        en="there is no room: replace {cards}",
        fr="il n’y a plus de place : écartez {cards}",
        cards=_cards(content, *in_play),
    )


def too_few_tags(content: Content, card: CardId, tag: str, needed: int, held: int) -> Reason:
    return _about(
        content,
        card,
        f"needs {needed} of the tag {tag!r} in its stack, which has {held}",
        "needs {tags} in its stack, which has {held}",
        "exige {tags} dans sa pile, qui en compte {held}",
        tags=partial(counted_tag, content, needed, tag),
        held=held,
    )


def at_its_limit(content: Content, card: CardId, limit: int | None) -> Reason:
    detail = f"has reached its limit of {limit} a round"
    return _about(content, card, detail, detail, f"a atteint sa limite de {limit} par manche")


def too_costly(content: Content, card: CardId, cost: int, held: int) -> Reason:
    return _about(
        content,
        card,
        f"costs {cost} from your hand, which holds {held}",
        "costs {cards}, and you hold {held}",
        "coûte {cards}, et vous en avez {held}",
        cards=partial(counted, cost, "cards"),
        held=held,
    )


def nobody_to_help(content: Content, card: CardId) -> Reason:
    detail = "helps another seat, and there is none"
    return _about(content, card, detail, detail, "aide un autre joueur, et il n’y en a pas")


def wrong_seat(content: Content, card: CardId) -> Reason:
    if card in content.needs_seat:
        return _about(
            content,
            card,
            "needs another seat in `to`",
            "needs you to choose another seat",
            "demande de choisir un autre joueur",
        )
    return _about(
        content, card, "takes no `to`", "is not used for another seat", "ne vise pas un autre joueur"
    )


def wrong_kind(content: Content, card: CardId, kinds: Sequence[Kind]) -> Reason:
    if not kinds:
        return _about(
            content, card, "takes no `kind` now", "offers no choice now", "n’offre aucun choix en ce moment"
        )
    return _about(
        content,
        card,
        f"needs a `kind`: one of {', '.join(kinds)}",
        "needs you to choose: {kinds}",
        "demande un choix : {kinds}",
        kinds=lambda voice: _either((voice.say(*KINDS[kind]) for kind in kinds), voice),
    )


def takes_no_cards(content: Content, host: CardId) -> Reason:
    return _about(content, host, "takes no cards", "takes no cards", "n’accepte aucune carte")


def no_place_left(content: Content, host: CardId) -> Reason:
    return Reason(
        f"the last place under {content.cards[host].name.en} has been taken",
        en="the last place under {card} has been taken",
        fr="la dernière place sous {card} est prise",
        card=_cards(content, host),
    )


def wrong_tag(content: Content, host: CardId, tags: Sequence[str]) -> Reason:
    return _about(
        content,
        host,
        f"asks for a card with the tag {' or '.join(map(repr, tags))}",
        "asks for a card tagged {tags}",
        "demande une carte avec le symbole {tags}",
        tags=lambda voice: _either((tag_name(content, tag, voice) for tag in tags), voice),
    )


def _about(content: Content, card: CardId, detail: str, en: str, fr: str, **names: object) -> Reason:
    """A reason whose subject is a card."""
    return Reason(
        f"{content.cards[card].name.en} {detail}",
        en="{card} " + en,
        fr="la carte {card} " + fr,
        card=_cards(content, card),
        **names,
    )


def _cards(content: Content, *cards: CardId) -> Callable[[Voice], str]:
    """Names the cards as alternatives. One that the pack lacks keeps the id that the move gave it."""
    return lambda voice: _either(
        (card_name(content, card, voice) if card in content.cards else repr(card) for card in cards), voice
    )


def _either(names: Iterable[str], voice: Voice) -> str:
    return voice.say(" or ", " ou ").join(names)
