"""The rules in brief, labels for moves, and the table drawn as text."""

from collections.abc import Iterator
from functools import partial

from treering.games.daybreak import moves
from treering.games.daybreak.box import Box
from treering.games.daybreak.names import CardId
from treering.games.daybreak.view import View
from treering.games.daybreak.words.nouns import (
    KINDS,
    PHASES,
    POWERS,
    TRACKS,
    card_name,
    colon,
    counted,
    degrees,
    tag_name,
)
from treering.games.daybreak.words.story import ENDINGS, tell_question
from treering.games.voice import Voice


def tell_rules(voice: Voice) -> str:
    return voice.say(
        "You are world powers, and you win or lose together. To win, reach drawdown within six rounds: "
        "emit no more than trees, oceans and air capture absorb, and survive that round's crises. You lose "
        "at 2.0 °C, or when one power has 12 communities in crisis.\n\n"
        "Each round one seat chooses a global project. Then everyone draws cards and plays at once: use "
        "the action on top of one of your five stacks, start a card on top of a stack, slide one under for "
        "its tags, or put one under a global project or a crisis. Many actions grow with the tags in their "
        "stack. Say when you are done; you keep your other cards.\n\n"
        "Demand that your energy does not meet puts communities in crisis. Emissions that are not absorbed "
        "heat the planet, which brings tipping points and more crises. Resilience softens crises for good, "
        "and shelter for one round. An extra use lets you pass an action's limit once. Then demand grows.",
        "Vous êtes des puissances mondiales, et vous gagnez ou perdez ensemble. Pour gagner, atteignez la "
        "neutralité carbone en six manches : n’émettez pas plus que les arbres, les océans et le captage "
        "n’absorbent, puis surmontez les crises de la manche. Vous perdez à 2,0 °C, ou dès qu’une puissance "
        "compte 12 communautés en crise.\n\n"
        "À chaque manche, un joueur choisit un projet mondial. Puis tous piochent et jouent en même temps : "
        "utilisez l’action au sommet d’une de vos cinq piles, lancez une carte sur une pile, glissez-en une "
        "dessous pour ses symboles, ou placez-en une sous un projet mondial ou une crise. Bien des actions "
        "se renforcent avec les symboles de leur pile. Dites quand vous avez terminé ; vous gardez vos "
        "autres cartes.\n\n"
        "La demande que votre énergie ne couvre pas met des communautés en crise. Les émissions non "
        "absorbées réchauffent la planète, d’où des points de bascule et davantage de crises. La résilience "
        "atténue les crises durablement, un abri le temps d’une manche. Une utilisation bonus permet de "
        "dépasser une fois la limite d’une action. Enfin, la demande croît.",
    )


def tell_move(box: Box, view: View, seat: int, move: moves.AnyMove, voice: Voice) -> str:
    name = partial(card_name, box, voice=voice)
    card = name(move.card) if hasattr(move, "card") else ""
    number = getattr(move, "stack", 0)
    top = f"{name(view.players[seat].stacks[number].cards[0])} ({voice.say('stack', 'pile')} {number + 1})"
    match move:
        case moves.Keep():
            old = voice.say(" in place of ", " et écarter ") + name(move.replacing) if move.replacing else ""
            return voice.say("Keep ", "Retenir ") + name(move.project) + old
        case moves.Use():
            label = voice.say(f"Use {top}", f"Utiliser {top}")
            if move.to is not None:
                power = voice.say(*POWERS[view.players[move.to].power])
                label += f" {voice.say('for', 'pour')} {voice.name(move.to)} ({power})"
            return label + (colon(voice) + voice.say(*KINDS[move.kind]) if move.kind else "")
        case moves.Start():
            return voice.say(f"Start {card} over {top}", f"Lancer {card} sur {top}")
        case moves.Support():
            return voice.say(f"Support {top} with {card}", f"Soutenir {top} avec {card}")
        case moves.Contribute() | moves.Mitigate():
            host = name(move.project if isinstance(move, moves.Contribute) else move.crisis)
            return voice.say(f"Put {card} under {host}", f"Placer {card} sous {host}")
        case moves.Discard():
            return voice.say(f"Discard {card}", f"Défausser {card}")
        case moves.Give():
            return voice.say(f"Give {card}", f"Donner {card}")
        case moves.Recover():
            return voice.say(f"Take back {card}", f"Reprendre {card}")
        case moves.Lose():
            return voice.say("Give up ", "Céder ") + counted(1, move.resilience, voice)
        case moves.Done():
            return voice.say("Done", "Terminé")


def tell_view(box: Box, view: View, voice: Voice) -> str:
    lines = [*_planet(view, voice), *_shared_cards(box, view, voice)]
    for seat in range(len(view.players)):
        lines += ["", *_power(box, view, seat, voice)]
    if view.ending:
        lines += ["", voice.say(*ENDINGS[view.ending])]
    return "\n".join(lines)


def _planet(view: View, voice: Voice) -> Iterator[str]:
    forecast, phase = view.forecast, voice.say(*PHASES[view.phase])
    now, then = degrees(view.temperature, voice), degrees(forecast.temperature, voice)
    cubes = f"{view.thermometer}/{view.bands * view.cubes_in_band}"
    yield voice.say(
        f"Round {view.round} of {view.rounds}, {phase}. {now} ({cubes} cubes).",
        f"Manche {view.round} sur {view.rounds}, {phase}. {now} ({cubes} cubes).",
    ) + (voice.say(" Drawdown is reached.", " La neutralité carbone est atteinte.") if view.drawdown else "")
    shared = ("trees", "oceans", "air_capture", "recent_emissions", "face_down_crises")
    yield ", ".join(counted(getattr(view, what), what, voice) for what in shared)
    sums = f"{forecast.emitted} - {forecast.capacity} = {forecast.net_emissions}, {then}"
    yield voice.say(f"Net emissions if the round ended now: {sums}", f"Émissions nettes à ce stade : {sums}")
    yield ", ".join(
        f"{voice.say(*TRACKS[name])} {track.position} ({'/'.join(map(str, track.tipping_points))})"
        for name, track in view.tracks.items()
    )


def _face(box: Box, view: View, card: CardId, voice: Voice) -> str:
    face = view.cards[card]
    tags = f" [{', '.join(tag_name(box, tag, voice) for tag in face.tags)}]" if face.tags else ""
    return f"{card_name(box, card, voice)}{tags}{colon(voice)}{voice.say(face.text.en, face.text.fr)}"


def _shared_cards(box: Box, view: View, voice: Voice) -> Iterator[str]:
    face = partial(_face, box, view, voice=voice)
    for challenge in view.challenges:
        seats = voice.join([voice.name(seat) for seat in challenge.seats])
        yield f"{voice.say('Challenge', 'Défi')} ({seats}) {face(challenge.card)}"
    for card in view.offer:
        yield f"{voice.say('On offer', 'Au choix')}{colon(voice)}{face(card)}"
    for project in view.global_projects:
        filled = f"{len(project.under)}/{project.places}"
        yield f"{voice.say('Global project', 'Projet mondial')} ({filled}) {face(project.card)}"
    for crisis in view.crises:
        yield f"{voice.say('Crisis', 'Crise')} ({len(crisis.under)}/{crisis.places}) {face(crisis.card)}"
        maybe = voice.say(", if the lot falls there", ", si le sort le désigne") if crisis.tied else ""
        for threat in crisis.threats:
            harm = voice.say(threat.text.en, threat.text.fr)
            yield f"  {voice.name(threat.seat)}{maybe}{colon(voice)}{harm}"


def _power(box: Box, view: View, seat: int, voice: Voice) -> Iterator[str]:
    player = view.players[seat]
    status = voice.say(" is done", " a terminé") if player.done else ""
    if player.question:
        status = f" {tell_question(player.question, voice)}"
    yield f"{voice.name(seat)} ({voice.say(*POWERS[player.power])}){status}"
    always = ("dirty_energy", "clean_energy", "communities_in_crisis")
    counts = [counted(getattr(player, what), what, voice) for what in always]
    others = [*player.emissions.items(), *player.resilience.items()]
    for what, number in [*others, ("shelter", player.shelter), ("extra_uses", player.extra_uses)]:
        counts += [counted(number, what, voice)] if number else []
    yield voice.say(
        f"  Demand {player.demand} (+{player.growth} a round, {player.unmet_demand} unmet), ",
        f"  Demande {player.demand} (+{player.growth} par manche, manque {player.unmet_demand}), ",
    ) + ", ".join(counts)
    for number, stack in enumerate(player.stacks, 1):
        tags = ", ".join(f"{count} {tag_name(box, tag, voice)}" for tag, count in stack.tags.items())
        uses = view.uses.get(stack.cards[0])
        used = voice.say(f"; uses: {uses}", f" ; utilisations : {uses}") if uses else ""
        top = _face(box, view, stack.cards[0], voice)
        yield f"  {voice.say('Stack', 'Pile')} {number} ({tags}{used}) {top}"
    for card in player.hand:
        yield f"  {voice.say('In hand', 'En main')}{colon(voice)}{_face(box, view, card, voice)}"
