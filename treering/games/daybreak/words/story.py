"""A sentence for each event."""

from functools import partial

from treering.games.daybreak import events as happened
from treering.games.daybreak.box import Box
from treering.games.daybreak.events import AnyEvent, Question
from treering.games.daybreak.names import Ending
from treering.games.daybreak.words.nouns import (
    DECKS,
    PHASES,
    TRACKS,
    capital,
    card_name,
    card_names,
    colon,
    counted,
)
from treering.games.voice import Voice

ENDINGS: dict[Ending, tuple[str, str]] = {
    "drawdown": (
        "The world has come through its crises, and the planet begins to cool.",
        "Le monde a surmonté ses crises, et la planète commence à refroidir.",
    ),
    "temperature": ("The planet has grown too hot.", "La planète est devenue trop chaude."),
    "communities": ("Too many communities are in crisis.", "Trop de communautés sont en crise."),
    "time": ("The last round ends without drawdown.", "La dernière manche s’achève sans neutralité carbone."),
}


def tell_event(box: Box, event: AnyEvent, voice: Voice) -> str:
    seat = getattr(event, "seat", None)
    if seat is None:
        return _tell_world(box, event, voice)
    return f"{voice.name(seat)} {_tell_deed(box, event, voice)}."


def tell_question(question: Question, voice: Voice) -> str:
    """What a seat must do, to follow its name."""
    cards = counted(question.left, "cards", voice)
    match question.ask:
        case "pay":
            return voice.say(f"must pay {cards}", f"doit payer {cards}")
        case "give":
            other = voice.name(question.to or 0)
            return voice.say(f"must give {cards} to {other}", f"doit donner {cards} à {other}")
        case "recover":
            return voice.say(f"must take back {cards}", f"doit reprendre {cards}")
        case "discard":
            return voice.say(f"must discard {cards}", f"doit défausser {cards}")
        case "lose":
            return voice.say("must give up ", "doit céder ") + counted(question.left, "resilience", voice)


def _gains(by: int, what: str, voice: Voice) -> str:
    # "Gagne" and "perd" would make good news of a community in crisis, and bad news of a cut in emissions.
    things = counted(abs(by), what, voice)
    if by > 0:
        return voice.say(f"gains {things}", f"compte {things} de plus")
    return voice.say(f"loses {things}", f"compte {things} de moins")


def _tell_deed(box: Box, event: AnyEvent, voice: Voice) -> str:
    name = partial(card_name, box, voice=voice)
    card = name(event.card) if hasattr(event, "card") else ""
    stack = getattr(event, "stack", 0) + 1
    match event:
        case happened.BoardChanged():
            return _gains(event.by, event.what, voice)
        case happened.ResilienceLost():
            return _gains(-1, event.resilience, voice)
        case happened.DemandUnmet():
            gains = _gains(event.communities, "communities_in_crisis", voice)
            return voice.say(f"is short of energy, and {gains}", f"manque d’énergie et {gains}")
        case happened.CardsDrawn():
            return voice.say("draws ", "pioche ") + card_names(box, event.cards, voice)
        case happened.ActionUsed():
            helped = "" if event.to is None else voice.say(" for ", " pour ") + voice.name(event.to)
            return voice.say(f"uses {card}{helped}", f"utilise {card}{helped}")
        case happened.ProjectStarted():
            return voice.say(f"starts {card} on stack {stack}", f"lance {card} sur la pile {stack}")
        case happened.ProjectSupported():
            return voice.say(f"supports stack {stack} with {card}", f"soutient la pile {stack} avec {card}")
        case happened.CardContributed() | happened.CrisisMitigated():
            host = name(event.project if isinstance(event, happened.CardContributed) else event.crisis)
            return voice.say(f"puts {card} under {host}", f"place {card} sous {host}")
        case happened.SeatAsked():
            return tell_question(event.question, voice)
        case happened.CardDiscarded():
            return voice.say(f"discards {card}", f"défausse {card}")
        case happened.CardGiven():
            other = voice.name(event.to)
            return voice.say(f"gives {card} to {other}", f"donne {card} à {other}")
        case happened.CardRecovered():
            return voice.say(f"takes back {card} from stack {stack}", f"reprend {card} de la pile {stack}")
        case happened.GlobalProjectKept():
            kept = voice.say("keeps ", "retient ") + name(event.project)
            if event.replaced is None:
                return kept
            return kept + voice.say(" in place of ", " et écarte ") + name(event.replaced)
        case happened.SeatRecalled():
            return voice.say("has something new to play", "a de nouveau de quoi jouer")
        case _:
            return voice.say("is done", "a terminé")


def _tell_world(box: Box, event: AnyEvent, voice: Voice) -> str:
    name = partial(card_name, box, voice=voice)
    match event:
        case happened.PlanetChanged():
            return voice.say("The planet ", "La planète ") + _gains(event.by, event.what, voice) + "."
        case happened.ChallengesDrawn():
            drawn = card_names(box, event.challenges, voice)
            return voice.say(f"Challenges drawn: {drawn}.", f"Défis tirés : {drawn}.")
        case happened.LotDrawn():
            card, who = name(event.card), voice.name(event.drawn)
            return voice.say(f"{card}: the lot falls on {who}.", f"{card} : le sort désigne {who}.")
        case happened.ChallengeSet():
            card, who = name(event.challenge), voice.join([voice.name(seat) for seat in event.seats])
            return voice.say(f"The challenge {card} affects {who}.", f"Le défi {card} touche {who}.")
        case happened.RoundStarted():
            who = voice.name(event.chooser)
            return voice.say(
                f"Round {event.round}. {who} chooses the global project.",
                f"Manche {event.round}. {who} choisit le projet mondial.",
            )
        case happened.PhaseBegan():
            return capital(voice.say(*PHASES[event.phase])) + "."
        case happened.CrisesDealt():
            crises = counted(event.count, "face_down_crises", voice)
            return voice.say(f"The temperature brings {crises}.", f"La température amène {crises}.")
        case happened.CrisisTurned():
            return voice.say("A crisis is turned up: ", "Une crise se révèle : ") + name(event.crisis) + "."
        case happened.DeckRefilled():
            deck = voice.say(*DECKS[event.deck])
            return voice.say(
                f"The discarded {deck} make a new deck.", f"La pioche des {deck} est reconstituée."
            )
        case happened.GlobalProjectsOffered():
            offer = card_names(box, event.projects, voice)
            return voice.say(f"On offer: {offer}.", f"Au choix : {offer}.")
        case happened.GlobalProjectCompleted():
            card = name(event.project)
            return voice.say(f"Global project complete: {card}.", f"Projet mondial achevé : {card}.")
        case happened.InfluenceFelt():
            card = name(event.card)
            return voice.say(f"In effect: {card}.", f"En vigueur : {card}.")
        case happened.FateSealed():
            return voice.say(*ENDINGS[event.reason])
        case _:
            return _tell_climate(box, event, voice)


def _tell_climate(box: Box, event: AnyEvent, voice: Voice) -> str:
    match event:
        case happened.EmissionsSettled():
            sums = f"{event.emitted}, {voice.say('absorbable', 'absorption')} {event.capacity}"
            return voice.say(
                f"Emitted {sums}: {event.thermometer:+} on the thermometer.",
                f"Émissions {sums} : {event.thermometer:+} au thermomètre.",
            )
        case happened.DieRolled():
            track = voice.say(*TRACKS[event.track])
            return voice.say(
                f"The planetary die: {track}, now at {event.position}.",
                f"Dé planétaire : {track}, case {event.position}.",
            )
        case happened.TippingPointReached():
            return voice.say("Tipping point: ", "Point de bascule : ") + voice.say(*TRACKS[event.track]) + "."
        case happened.CrisisResolved():
            harm = [
                voice.say(f"severity {left} for ", f"gravité {left} pour ") + voice.name(seat)
                for seat, left in enumerate(event.severity)
                if left
            ]
            outcome = voice.join(harm) or voice.say("no harm done", "aucun dégât")
            return f"{card_name(box, event.crisis, voice)}{colon(voice)}{outcome}."
        case happened.DemandGrew():
            gains = ", ".join(f"{voice.name(seat)} +{by}" for seat, by in enumerate(event.growth))
            return voice.say(f"Demand grows: {gains}.", f"La demande croît : {gains}.")
        case _:
            return voice.say(
                "Drawdown! Now to come through this round's crises.",
                "Neutralité carbone ! Reste à surmonter les crises de cette manche.",
            )
