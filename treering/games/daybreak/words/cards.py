"""The text of each card, generated from its data so that the two cannot disagree."""

from collections import Counter
from collections.abc import Sequence

from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.effects import (
    Action,
    AddCount,
    AnyEffect,
    DiscardCards,
    DrawCards,
    GiveCards,
    Influence,
    RecoverCards,
    RemoveCount,
    ReplaceCount,
    Request,
    RevealCrises,
)
from treering.games.daybreak.pack.format import (
    Card,
    Challenge,
    Crisis,
    GlobalProject,
    LocalProject,
    PlanetaryTrack,
)
from treering.games.daybreak.words.names import capital, counted, counted_tag, plural, tag_name
from treering.games.voice import Voice


def describe(content: Content, card: Card, voice: Voice) -> str:
    sentences: list[str] = []
    match card:
        case LocalProject():
            sentences = _action(content, card.action, voice)
        case Crisis():
            sentences = _crisis(content, card, voice)
        case GlobalProject():
            cards = _request(content, card.asks, voice)
            sentences = [
                voice.say(
                    f"needs {cards}, then helps every seat", f"demande {cards}, puis aide chaque joueur"
                ),
                *_influence(content, card.influence, voice),
            ]
        case Challenge():
            one = voice.say("affects one seat, picked at random", "touche un joueur tiré au sort")
            every = voice.say("affects every seat", "touche chaque joueur")
            sentences = [one if card.affects == "one" else every, *_influence(content, card.influence, voice)]
    return _paragraph(sentences)


def describe_track(content: Content, track: PlanetaryTrack, voice: Voice) -> str:
    each = voice.say("for each seat, ", "pour chaque joueur, ") if track.for_each_seat else ""
    return _paragraph([each + _effects(content, track.effects, voice)])


def describe_harm(content: Content, crisis: Crisis, severity: int, voice: Voice) -> str:
    return _paragraph([_effects(content, crisis.effects if severity else (), voice, severity)])


def _paragraph(sentences: Sequence[str]) -> str:
    return " ".join(f"{capital(sentence)}." for sentence in sentences)


def _action(content: Content, action: Action, voice: Voice) -> list[str]:
    sentences = []
    if action.needs:
        tags = voice.join([counted_tag(content, number, tag, voice) for tag, number in action.needs.items()])
        sentences.append(voice.say(f"needs {tags} in this stack", f"exige {tags} dans cette pile"))
    cards = counted(action.cost, "cards", voice)
    cost = voice.say(f"discard {cards}: ", f"défaussez {cards} : ") if action.cost else ""
    sentences.append(cost + _effects(content, action.effects, voice))
    if action.limit is None:
        sentences.append(voice.say("no limit", "sans limite"))
    else:
        times = {1: "once", 2: "twice"}.get(action.limit, f"{action.limit} times")
        sentences.append(voice.say(f"{times} a round", f"{action.limit} fois par manche"))
    return sentences


def _crisis(content: Content, crisis: Crisis, voice: Voice) -> list[str]:
    whom = voice.say("every seat", "chaque joueur")
    if crisis.strikes:
        what, most = plural(crisis.strikes.of, voice), crisis.strikes.has == "most"
        of = "d’" if what[0] in "aéu" else "de "
        least = "fewest" if what.endswith(("s", "crisis")) else "least"
        whom = voice.say(
            f"the seat with the {'most' if most else least} {what}",
            f"le joueur qui a le {'plus' if most else 'moins'} {of}{what}",
        )
    sentences = [
        voice.say(
            f"strikes {whom} with severity {crisis.severity}", f"frappe {whom}, gravité {crisis.severity}"
        )
    ]
    if crisis.softened_by:
        either = voice.say(" or ", " ou ")
        kinds = either.join(counted(1, kind, voice).removeprefix("1 ") for kind in crisis.softened_by)
        sentences.append(voice.say(f"each {kinds} takes 1 off", f"chaque {kinds} la réduit de 1"))
    if crisis.asks.places(content.seats):
        cards = _request(content, crisis.asks, voice)
        sentences.append(
            voice.say(
                f"room for {cards}, at {crisis.relief} off a card",
                f"accepte {cards}, pour {crisis.relief} de moins par carte",
            )
        )
    harm = _effects(content, crisis.effects, voice)
    return [*sentences, voice.say(f"for each point left: {harm}", f"par point restant : {harm}")]


def _request(content: Content, asks: Request, voice: Voice) -> str:
    cards = counted(asks.places(content.seats), "cards", voice)
    tags = voice.say(" or ", " ou ").join(tag_name(content, tag, voice) for tag in asks.tags)
    return voice.say(f"{cards} tagged {tags}", f"{cards} avec le symbole {tags}") if tags else cards


def _influence(content: Content, influence: Influence, voice: Voice) -> list[str]:
    sentences = []
    if influence.once:
        sentences.append(voice.say("once: ", "une fois : ") + _effects(content, influence.once, voice))
    if influence.each_round:
        effects = _effects(content, influence.each_round, voice)
        sentences.append(voice.say("each round: ", "à chaque manche : ") + effects)
    if influence.tags:
        tags = voice.join(
            [counted_tag(content, number, tag, voice) for tag, number in Counter(influence.tags).items()]
        )
        sentences.append(voice.say(f"every stack gains {tags}", f"chaque pile gagne {tags}"))
    if influence.draw:
        cards, more = counted(abs(influence.draw), "cards", voice), influence.draw > 0
        sentences.append(
            voice.say(
                f"draw {cards} {'more' if more else 'fewer'} at the start of each round",
                f"piochez {cards} de {'plus' if more else 'moins'} au début de chaque manche",
            )
        )
    if influence.growth:
        by, more = abs(influence.growth), influence.growth > 0
        sentences.append(
            voice.say(
                f"demand grows by {by} {'more' if more else 'less'} each round",
                f"la demande croît de {by} de {'plus' if more else 'moins'} par manche",
            )
        )
    return sentences


def _effects(content: Content, effects: Sequence[AnyEffect], voice: Voice, times: int = 1) -> str:
    clauses = [_effect(content, effect, effect.amount * times, voice) for effect in effects]
    return voice.say("; ", " ; ").join(clauses) or voice.say("no effect", "aucun effet")


def _effect(content: Content, effect: AnyEffect, amount: int, voice: Voice) -> str:
    clause = _clause(effect, amount, voice)
    if effect.per is not None:
        tag = tag_name(content, effect.per, voice)
        each = voice.say(f"for each {tag} tag", f"par symbole {tag}")
        every = voice.say(f"for every {effect.every} {tag} tags", f"par lot de {effect.every} symboles {tag}")
        clause += f" {each if effect.every == 1 else every}"
    if effect.who == "other":
        return voice.say("for another seat, ", "pour un autre joueur, ") + clause
    if effect.who == "all":
        return voice.say("for every seat, ", "pour chaque joueur, ") + clause
    return clause


def _clause(effect: AnyEffect, amount: int, voice: Voice) -> str:
    cards = counted(amount, "cards", voice)
    match effect:
        case AddCount():
            return voice.say("add ", "ajoutez ") + counted(amount, effect.what, voice)
        case RemoveCount():
            return voice.say("remove ", "retirez ") + counted(amount, effect.what, voice)
        case ReplaceCount():
            old, new = counted(amount, effect.what, voice), counted(amount, effect.substitute, voice)
            return voice.say(f"replace {old} with {new}", f"remplacez {old} par {new}")
        case DrawCards():
            return voice.say(f"draw {cards}", f"piochez {cards}")
        case GiveCards():
            return voice.say(f"give {cards} to another seat", f"donnez {cards} à un autre joueur")
        case RecoverCards():
            return voice.say(f"take back {cards} from under this one", f"reprenez {cards} sous celle-ci")
        case DiscardCards():
            return voice.say(f"discard {cards}", f"défaussez {cards}")
        case RevealCrises():
            crises = counted(amount, "face_down_crises", voice)
            return voice.say(f"turn up {crises}", f"retournez {crises}")
