"""Each event as a sentence, in English and French."""

from treering.games.mariposas import descriptions as words
from treering.games.mariposas import events as e
from treering.games.mariposas.box import Box
from treering.games.voice import Voice


def tell_event(box: Box, event: e.AnyEvent, voice: Voice) -> str:
    seat: int | None = getattr(event, "seat", None)
    if seat is None:
        return voice.say(*_at_the_table(box, event, voice))
    deed = _with_cards(box, event, voice) or _on_the_map(box, event, voice)
    return f"{voice.name(seat)} {voice.say(*deed)}."


def _at_the_table(box: Box, event: e.AnyEvent, voice: Voice) -> tuple[str, str]:
    match event:
        case e.AbilitiesDealt():
            dealt = ", ".join(
                f"{box.abilities[ability].name.say(voice)} ({cycle.name.say(voice)})"
                for cycle, ability in zip(box.pack.life_cycles, event.abilities, strict=False)
            )
            return f"The life cycles' abilities are {dealt}.", f"Pouvoirs des cycles de vie : {dealt}."
        case e.GoalRevealed():
            goal, season = box.goals[event.goal], words.season(event.season, voice)
            told = ". ".join(
                [goal.name.say(voice), *(words.goal_line(box, line, voice) for line in goal.lines)]
            )
            return f"The {season} goal is {told}.", f"Objectif révélé ({season}) : {told}."
        case e.SeasonStarted():
            season = words.season(event.season, voice)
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
    points, cards, abilities = words.points(tally.homecoming, voice), tally.life_cycle_cards, tally.abilities
    return voice.say(
        f"{who} brings home {home} for {points}, and adds {cards} for cards and {abilities} for abilities.",
        f"{who} ramène {home} pour {points}, et ajoute {cards} (cartes) et {abilities} (pouvoirs).",
    )


def _with_cards(box: Box, event: e.AnyEvent, voice: Voice) -> tuple[str, str] | None:
    match event:
        case e.TurnStarted():
            return f"is to play turn {event.round}", f"doit jouer le tour {event.round}"
        case e.TurnEnded():
            return "ends the turn", "termine son tour"
        case e.CardsDrawn():
            drawn = voice.join([words.name(box, card, voice) for card in event.cards or ()])
            drawn = drawn or voice.count(event.count, "card", "carte")
            return f"draws {drawn}", f"pioche {drawn}"
        case e.PairShown():
            card = words.name(box, event.card, voice)
            return (
                f"shows a pair of {card}, to swap {event.count}",
                f"montre deux cartes {card}, pour en échanger {event.count}",
            )
        case e.CardsDiscarded():
            cards = voice.join([words.name(box, card, voice) for card in event.cards])
            return f"discards {cards}", f"défausse {cards}"
        case e.CardPlayed():
            card, flights = words.name(box, event.card, voice), words.flights(event.flights, voice)
            if event.acts_as:
                card += voice.say(" as ", " comme ") + words.name(box, event.acts_as, voice)
            return f"plays {card}: {flights}", f"joue {card} : {flights}"
        case e.FlightBoosted():
            card, before, after = (
                words.name(box, event.card, voice),
                event.flight,
                event.flight + event.spaces,
            )
            return (
                f"uses {card}: a flight of {before} becomes {after}",
                f"utilise {card} : un vol de {before} passe à {after}",
            )
        case e.CardGained():
            card = words.name(box, event.card, voice)
            return f"gains {card}", f"gagne la carte {card}"
        case e.AbilityGained():
            ability = box.abilities[event.ability]
            told = f"{ability.name.say(voice)} ({words.ability(ability, voice)})"
            return f"completes a life cycle and gains {told}", f"achève un cycle de vie et gagne {told}"
        case e.GoalScored():
            points = words.points(event.points, voice)
            line = words.goal_line(box, box.goals[event.goal].lines[event.line], voice)
            return f"scores {points} ({line})", f"marque {points} ({line})"
    return None


def _on_the_map(box: Box, event: e.AnyEvent, voice: Voice) -> tuple[str, str]:
    match event:
        case e.ButterflyChosen():
            return f"chooses butterfly {event.butterfly}", f"choisit le papillon {event.butterfly}"
        case e.ButterflyFlew():
            source, target = words.place(box, event.source, voice), words.place(box, event.target, voice)
            taken = ""
            if event.flower:
                taken = voice.say(" and takes ", " et prend ") + words.flowers(box, [event.flower], voice)
            return (
                f"flies a generation {event.generation} from {source} to {target}{taken}",
                f"déplace un papillon de génération {event.generation} de {source} à {target}{taken}",
            )
        case e.WaystationTurned():
            city, token = box.cities[event.city].name.say(voice), words.name(box, event.token, voice)
            return f"turns the waystation in {city}: {token}", f"découvre la halte ({city}) : {token}"
        case e.DieRolled():
            face = words.flower(box, event.face, voice)
            return f"rolls the die: {face}", f"lance le dé : {face}"
        case e.FlowersOffered():
            flowers = voice.count(event.count, "flower", "fleur")
            return f"may choose {flowers}", f"peut choisir {flowers}"
        case e.FlowerTaken():
            flower = words.flowers(box, [event.flower], voice)
            return f"takes {flower}", f"prend {flower}"
        case e.FlowerForaged():
            flower = words.flowers(box, [event.flower], voice)
            return f"forages {flower} on {event.space}", f"butine {flower} en {event.space}"
        case e.ButterflyHatched():
            paid, at = words.flowers(box, event.paid, voice), words.place(box, event.space, voice)
            return (
                f"pays {paid} and hatches a generation {event.generation} on {at}",
                f"paie {paid} et fait éclore un papillon de génération {event.generation} en {at}",
            )
        case e.ButterflyDoubled():
            paid, at = words.flowers(box, event.paid, voice), words.place(box, event.space, voice)
            return (
                f"pays {paid} and doubles the butterfly on {at}",
                f"paie {paid} et double le papillon en {at}",
            )
        case e.BreedingDeclined():
            return "does not breed", "renonce à pondre"
        case e.HatchOffered():
            return "is to place a free butterfly", "doit placer son papillon gratuit"
        case e.FreeButterflyHatched():
            at = words.place(box, event.space, voice)
            return (
                f"hatches a free generation {event.generation} on {at}",
                f"fait éclore gratuitement un papillon de génération {event.generation} en {at}",
            )
    raise TypeError(event)
