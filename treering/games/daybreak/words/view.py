"""A view as text."""

from collections.abc import Iterator
from functools import partial

from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.terms import CardId
from treering.games.daybreak.view.records import View
from treering.games.daybreak.words.events import ENDINGS, tell_question
from treering.games.daybreak.words.names import (
    PHASES,
    POWERS,
    TRACKS,
    card_name,
    colon,
    counted,
    degrees,
    tag_name,
)
from treering.games.voice import Voice


def tell_view(content: Content, view: View, voice: Voice) -> str:
    lines = [*_planet(view, voice), *_shared_cards(content, view, voice)]
    for seat in range(len(view.players)):
        lines += ["", *_power(content, view, seat, voice)]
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


def _face(content: Content, view: View, card: CardId, voice: Voice) -> str:
    face = view.cards[card]
    tags = f" [{', '.join(tag_name(content, tag, voice) for tag in face.tags)}]" if face.tags else ""
    return f"{card_name(content, card, voice)}{tags}{colon(voice)}{voice.say(face.text.en, face.text.fr)}"


def _shared_cards(content: Content, view: View, voice: Voice) -> Iterator[str]:
    face = partial(_face, content, view, voice=voice)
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


def _power(content: Content, view: View, seat: int, voice: Voice) -> Iterator[str]:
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
        tags = ", ".join(f"{count} {tag_name(content, tag, voice)}" for tag, count in stack.tags.items())
        uses = view.uses.get(stack.cards[0])
        used = voice.say(f"; uses: {uses}", f" ; utilisations : {uses}") if uses else ""
        top = _face(content, view, stack.cards[0], voice)
        yield f"  {voice.say('Stack', 'Pile')} {number} ({tags}{used}) {top}"
    for card in player.hand:
        yield f"  {voice.say('In hand', 'En main')}{colon(voice)}{_face(content, view, card, voice)}"
