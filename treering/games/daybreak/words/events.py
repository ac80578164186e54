"""A sentence for each event."""

from functools import partial

from treering.games.daybreak import events as e
from treering.games.daybreak.events import AnyEvent, Question
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.terms import Ending
from treering.games.daybreak.words.names import (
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


def tell_event(content: Content, event: AnyEvent, voice: Voice) -> str:
    seat = getattr(event, "seat", None)
    if seat is None:
        return _table_event(content, event, voice)
    return f"{voice.name(seat)} {_seat_event(content, event, voice)}."


def tell_question(question: Question, voice: Voice) -> str:
    """What a seat must do, as the words that follow its name: "must pay 2 cards"."""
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


def _seat_event(content: Content, event: AnyEvent, voice: Voice) -> str:
    name = partial(card_name, content, voice=voice)
    card = name(event.card) if hasattr(event, "card") else ""
    stack = getattr(event, "stack", 0) + 1
    match event:
        case e.BoardChanged():
            return _gains(event.by, event.what, voice)
        case e.ResilienceLost():
            return _gains(-1, event.resilience, voice)
        case e.DemandUnmet():
            gains = _gains(event.communities, "communities_in_crisis", voice)
            return voice.say(f"is short of energy, and {gains}", f"manque d’énergie et {gains}")
        case e.CardsDrawn():
            return voice.say("draws ", "pioche ") + card_names(content, event.cards, voice)
        case e.ActionUsed():
            helped = "" if event.to is None else voice.say(" for ", " pour ") + voice.name(event.to)
            return voice.say(f"uses {card}{helped}", f"utilise {card}{helped}")
        case e.ProjectStarted():
            return voice.say(f"starts {card} on stack {stack}", f"lance {card} sur la pile {stack}")
        case e.ProjectSupported():
            return voice.say(f"supports stack {stack} with {card}", f"soutient la pile {stack} avec {card}")
        case e.CardContributed() | e.CrisisMitigated():
            host = name(event.project if isinstance(event, e.CardContributed) else event.crisis)
            return voice.say(f"puts {card} under {host}", f"place {card} sous {host}")
        case e.SeatAsked():
            return tell_question(event.question, voice)
        case e.CardDiscarded():
            return voice.say(f"discards {card}", f"défausse {card}")
        case e.CardGiven():
            other = voice.name(event.to)
            return voice.say(f"gives {card} to {other}", f"donne {card} à {other}")
        case e.CardRecovered():
            return voice.say(f"takes back {card} from stack {stack}", f"reprend {card} de la pile {stack}")
        case e.GlobalProjectKept():
            kept = voice.say("keeps ", "retient ") + name(event.project)
            if event.replaced is None:
                return kept
            return kept + voice.say(" in place of ", " et écarte ") + name(event.replaced)
        case e.SeatRecalled():
            return voice.say("has something new to play", "a de nouveau de quoi jouer")
        case _:
            return voice.say("is done", "a terminé")


def _table_event(content: Content, event: AnyEvent, voice: Voice) -> str:
    name = partial(card_name, content, voice=voice)
    match event:
        case e.PlanetChanged():
            return voice.say("The planet ", "La planète ") + _gains(event.by, event.what, voice) + "."
        case e.ChallengesDrawn():
            drawn = card_names(content, event.challenges, voice)
            return voice.say(f"Challenges drawn: {drawn}.", f"Défis tirés : {drawn}.")
        case e.LotDrawn():
            card, who = name(event.card), voice.name(event.drawn)
            return voice.say(f"{card}: the lot falls on {who}.", f"{card} : le sort désigne {who}.")
        case e.ChallengeSet():
            card, who = name(event.challenge), voice.join([voice.name(seat) for seat in event.seats])
            return voice.say(f"The challenge {card} affects {who}.", f"Le défi {card} touche {who}.")
        case e.RoundStarted():
            who = voice.name(event.chooser)
            return voice.say(
                f"Round {event.round}. {who} chooses the global project.",
                f"Manche {event.round}. {who} choisit le projet mondial.",
            )
        case e.PhaseBegan():
            return capital(voice.say(*PHASES[event.phase])) + "."
        case e.CrisesDealt():
            crises = counted(event.count, "face_down_crises", voice)
            return voice.say(f"The temperature brings {crises}.", f"La température amène {crises}.")
        case e.CrisisTurned():
            return voice.say("A crisis is turned up: ", "Une crise se révèle : ") + name(event.crisis) + "."
        case e.DeckRefilled():
            deck = voice.say(*DECKS[event.deck])
            return voice.say(
                f"The discarded {deck} make a new deck.", f"La pioche des {deck} est reconstituée."
            )
        case e.GlobalProjectsOffered():
            offer = card_names(content, event.projects, voice)
            return voice.say(f"On offer: {offer}.", f"Au choix : {offer}.")
        case e.GlobalProjectCompleted():
            card = name(event.project)
            return voice.say(f"Global project complete: {card}.", f"Projet mondial achevé : {card}.")
        case e.InfluenceFelt():
            card = name(event.card)
            return voice.say(f"In effect: {card}.", f"En vigueur : {card}.")
        case e.FateSealed():
            return voice.say(*ENDINGS[event.reason])
        case _:
            return _climate_event(content, event, voice)


def _climate_event(content: Content, event: AnyEvent, voice: Voice) -> str:
    match event:
        case e.EmissionsSettled():
            sums = f"{event.emitted}, {voice.say('absorbable', 'absorption')} {event.capacity}"
            return voice.say(
                f"Emitted {sums}: {event.thermometer:+} on the thermometer.",
                f"Émissions {sums} : {event.thermometer:+} au thermomètre.",
            )
        case e.DieRolled():
            track = voice.say(*TRACKS[event.track])
            return voice.say(
                f"The planetary die: {track}, now at {event.position}.",
                f"Dé planétaire : {track}, case {event.position}.",
            )
        case e.TippingPointReached():
            return voice.say("Tipping point: ", "Point de bascule : ") + voice.say(*TRACKS[event.track]) + "."
        case e.CrisisResolved():
            harm = [
                voice.say(f"severity {left} for ", f"gravité {left} pour ") + voice.name(seat)
                for seat, left in enumerate(event.severity)
                if left
            ]
            outcome = voice.join(harm) or voice.say("no harm done", "aucun dégât")
            return f"{card_name(content, event.crisis, voice)}{colon(voice)}{outcome}."
        case e.DemandGrew():
            gains = ", ".join(f"{voice.name(seat)} +{by}" for seat, by in enumerate(event.growth))
            return voice.say(f"Demand grows: {gains}.", f"La demande croît : {gains}.")
        case _:
            return voice.say(
                "Drawdown! Now to come through this round's crises.",
                "Neutralité carbone ! Reste à surmonter les crises de cette manche.",
            )
