"""A label for each move."""

from functools import partial

from treering.games.daybreak import moves
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.view.records import View
from treering.games.daybreak.words.names import (
    KINDS,
    POWERS,
    card_among,
    colon,
    counted,
)
from treering.games.voice import Voice


def tell_move(content: Content, view: View, seat: int, move: moves.AnyMove, voice: Voice) -> str:
    name, player = partial(card_among, content, voice=voice), view.players[seat]
    pile = player.hand
    if isinstance(move, moves.Recover) and player.question:
        pile = player.stacks[player.question.stack].cards[1:]
    card = name(move.card, pile) if hasattr(move, "card") else ""
    projects = (project.card for project in view.global_projects)
    number = getattr(move, "stack", 0)
    top = f"{name(player.stacks[number].cards[0], ())} ({voice.say('stack', 'pile')} {number + 1})"
    match move:
        case moves.Keep():
            old = (
                voice.say(" in place of ", " et écarter ") + name(move.replacing, projects)
                if move.replacing
                else ""
            )
            return voice.say("Keep ", "Retenir ") + name(move.project, view.offer) + old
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
            crises = (crisis.card for crisis in view.crises)
            host = (
                name(move.project, projects)
                if isinstance(move, moves.Contribute)
                else name(move.crisis, crises)
            )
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
