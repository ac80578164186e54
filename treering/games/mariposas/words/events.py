"""Each event as a sentence, in English and French."""

from treering.games.mariposas import events as e
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.words import descriptions
from treering.games.voice import Voice


def tell_event(content: Content, event: e.AnyEvent, voice: Voice) -> str:
    seat: int | None = getattr(event, "seat", None)
    if seat is None:
        return voice.say(*_table_event(content, event, voice))
    action = _card_event(content, event, voice) or _map_event(content, event, voice)
    return f"{voice.name(seat)} {voice.say(*action)}."


def _table_event(content: Content, event: e.AnyEvent, voice: Voice) -> tuple[str, str]:
    match event:
        case e.AbilitiesDealt():
            dealt = ", ".join(
                f"{content.abilities[ability].name.say(voice)} ({cycle.name.say(voice)})"
                for cycle, ability in zip(content.pack.life_cycles, event.abilities, strict=False)
            )
            return f"The life cycles' abilities are {dealt}.", f"Pouvoirs des cycles de vie : {dealt}."
        case e.GoalRevealed():
            goal, season = content.goals[event.goal], descriptions.season(event.season, voice)
            told = ". ".join(
                [goal.name.say(voice), *(descriptions.goal_line(content, line, voice) for line in goal.lines)]
            )
            return f"The {season} goal is {told}.", f"Objectif révélé ({season}) : {told}."
        case e.SeasonStarted():
            season = descriptions.season(event.season, voice)
            return f"It is {season}.", f"Nouvelle saison : {season}."
        case e.SeasonEnded(season="autumn"):
            return "Autumn is over.", "L’automne s’achève."
        case e.SeasonEnded():
            who = voice.name(event.opener)
            return (
                f"The season is over; {who} opens the next.",
                f"La saison s’achève ; {who} ouvre la suivante.",
            )
        case e.GenerationLeft():
            return f"Generation {event.generation} leaves.", f"La génération {event.generation} s’en va."
        case e.DeckRefilled():
            return "The discards become the deck.", "La défausse devient la pioche."
        case e.MigrationEnded():
            told = " ".join(
                _tally(voice.name(seat), tally, voice) for seat, tally in enumerate(event.tallies)
            )
            return f"The migration ends. {told}", f"La migration s’achève. {told}"
    raise TypeError(event)


def _tally(who: str, tally: e.Tally, voice: Voice) -> str:
    home = voice.count(tally.butterflies_home, "butterfly|butterflies", "papillon")
    points, cards, abilities = (
        descriptions.points(tally.homecoming, voice),
        tally.life_cycle_cards,
        tally.abilities,
    )
    return voice.say(
        f"{who} brings home {home} for {points}, and adds {cards} for cards and {abilities} for abilities.",
        f"{who} ramène {home} pour {points}, et ajoute {cards} (cartes) et {abilities} (pouvoirs).",
    )


def _card_event(content: Content, event: e.AnyEvent, voice: Voice) -> tuple[str, str] | None:
    match event:
        case e.TurnStarted():
            return f"is to play turn {event.round}", f"doit jouer le tour {event.round}"
        case e.TurnEnded():
            return "ends the turn", "termine son tour"
        case e.CardsDrawn():
            drawn = voice.join([descriptions.name(content, card, voice) for card in event.cards or ()])
            drawn = drawn or voice.count(event.count, "card", "carte")
            return f"draws {drawn}", f"pioche {drawn}"
        case e.PairShown():
            card = descriptions.name(content, event.card, voice)
            return (
                f"shows a pair of {card}, to swap {event.count}",
                f"montre deux cartes {card}, pour en échanger {event.count}",
            )
        case e.CardsDiscarded():
            cards = voice.join([descriptions.name(content, card, voice) for card in event.cards])
            return f"discards {cards}", f"défausse {cards}"
        case e.CardPlayed():
            card, flights = (
                descriptions.name(content, event.card, voice),
                descriptions.flights(event.flights, voice),
            )
            if event.acts_as:
                card += voice.say(" as ", " comme ") + descriptions.name(content, event.acts_as, voice)
            return f"plays {card}: {flights}", f"joue {card} : {flights}"
        case e.FlightBoosted():
            card, before, after = (
                descriptions.name(content, event.card, voice),
                event.flight,
                event.flight + event.spaces,
            )
            return (
                f"uses {card}: a flight of {before} becomes {after}",
                f"utilise {card} : un vol de {before} passe à {after}",
            )
        case e.CardGained():
            card = descriptions.name(content, event.card, voice)
            return f"gains {card}", f"gagne la carte {card}"
        case e.AbilityGained():
            ability = content.abilities[event.ability]
            told = f"{ability.name.say(voice)} ({descriptions.ability(ability, voice)})"
            return f"completes a life cycle and gains {told}", f"achève un cycle de vie et gagne {told}"
        case e.GoalScored():
            points = descriptions.points(event.points, voice)
            line = descriptions.goal_line(content, content.goals[event.goal].lines[event.line], voice)
            return f"scores {points} ({line})", f"marque {points} ({line})"
    return None


def _map_event(content: Content, event: e.AnyEvent, voice: Voice) -> tuple[str, str]:
    match event:
        case e.ButterflyChosen():
            return f"chooses butterfly {event.butterfly}", f"choisit le papillon {event.butterfly}"
        case e.ButterflyFlew():
            source, target = (
                descriptions.place(content, event.source, voice),
                descriptions.place(content, event.target, voice),
            )
            taken = ""
            if event.flower:
                taken = voice.say(" and takes ", " et prend ") + descriptions.flowers(
                    content, [event.flower], voice
                )
            return (
                f"flies a generation {event.generation} from {source} to {target}{taken}",
                f"déplace un papillon de génération {event.generation} de {source} à {target}{taken}",
            )
        case e.WaystationTurned():
            city, token = (
                content.cities[event.city].name.say(voice),
                descriptions.name(content, event.token, voice),
            )
            return f"turns the waystation in {city}: {token}", f"découvre la halte ({city}) : {token}"
        case e.DieRolled():
            face = descriptions.flower(content, event.face, voice)
            return f"rolls the die: {face}", f"lance le dé : {face}"
        case e.FlowersOffered():
            flowers = voice.count(event.count, "flower", "fleur")
            return f"may choose {flowers}", f"peut choisir {flowers}"
        case e.FlowerTaken():
            flower = descriptions.flowers(content, [event.flower], voice)
            return f"takes {flower}", f"prend {flower}"
        case e.FlowerForaged():
            flower = descriptions.flowers(content, [event.flower], voice)
            return f"forages {flower} on {event.space}", f"butine {flower} en {event.space}"
        case e.ButterflyHatched():
            paid, at = (
                descriptions.flowers(content, event.paid, voice),
                descriptions.place(content, event.space, voice),
            )
            return (
                f"pays {paid} and hatches a generation {event.generation} on {at}",
                f"paie {paid} et fait éclore un papillon de génération {event.generation} en {at}",
            )
        case e.ButterflyDoubled():
            paid, at = (
                descriptions.flowers(content, event.paid, voice),
                descriptions.place(content, event.space, voice),
            )
            return (
                f"pays {paid} and doubles the butterfly on {at}",
                f"paie {paid} et double le papillon en {at}",
            )
        case e.BreedingDeclined():
            return "does not breed", "renonce à pondre"
        case e.HatchOffered():
            return "is to place a free butterfly", "doit placer son papillon gratuit"
        case e.FreeButterflyHatched():
            at = descriptions.place(content, event.space, voice)
            return (
                f"hatches a free generation {event.generation} on {at}",
                f"fait éclore gratuitement un papillon de génération {event.generation} en {at}",
            )
    raise TypeError(event)
