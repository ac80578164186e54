"""Everything can be put into words: in French too, if the game tells its rules in French."""

import re
from random import Random

from treering.conformance.checks import require
from treering.conformance.sample_game import SampleGame
from treering.conformance.wrong_moves import moves_to_try, verdict
from treering.games.protocol import AnyRules
from treering.games.viewer import ALL_SEEING, SPECTATOR, Viewer, seen_by
from treering.games.voice import Voice
from treering.table import words

_VOICES = (Voice("en", ["Ash", "{0}"]), Voice("fr", ["Ash", "{0}"]))


def speaks_french(rules: type[AnyRules]) -> bool:
    english, french = (rules.tell_rules(voice) for voice in _VOICES)
    return english != french


def _require_words(text: str) -> None:
    require(isinstance(text, str) and text.strip(), f"{text!r} is not words")
    require(not re.search(r"\bNone\b(?! of)|object at 0x", text), f"Python shows through in {text!r}")


def events_have_words(game: SampleGame) -> None:
    """The rules have words, and every event a sentence, with its secrets and without."""
    for voice in _VOICES:
        _require_words(game.rules.tell_rules(voice))
    translated: dict[type, bool] = {}
    for entry in game.entries:
        for viewer in (ALL_SEEING, SPECTATOR) if entry.event.secret else (SPECTATOR,):
            english, french = (words.tell_event(game.table, seen_by(viewer, entry.event), v) for v in _VOICES)
            _require_words(english)
            _require_words(french)
            translated[type(entry.event)] = translated.get(type(entry.event)) or english != french
    for event_type, has_french in translated.items() if speaks_french(game.case.rules) else ():
        require(has_french, f"the rules are told in French, but {event_type.__name__} is not")


def the_table_can_be_drawn(game: SampleGame) -> None:
    """The table can be drawn as text after every single event."""
    rules, met = game.rules, set()
    ways = [(viewer, voice) for viewer in (ALL_SEEING, *game.viewers) for voice in _VOICES]
    for entry, table in game.each_event():
        # Each type of event is drawn in every way once, and from then on in one way by turns.
        for viewer, voice in [ways[entry.seq % len(ways)]] if type(entry.event) in met else ways:
            _require_words(rules.tell_view(rules.view(table.state, viewer), voice))
        met.add(type(entry.event))


def moves_read_differently(game: SampleGame) -> None:
    """No two moves in one list read the same."""
    for table, _, _ in game.samples:
        for seat in game.seats:
            view, moves = game.rules.view(table.state, Viewer(seat)), table.legal_moves(seat)
            for voice in _VOICES:
                labels = [game.rules.tell_move(view, seat, move, voice) for move in moves]
                require(len(labels) == len(set(labels)), f"two are alike in {labels}")
                for label in labels:
                    _require_words(label)


def refusals_have_words(game: SampleGame) -> int:
    """Every refusal has words. In a game that speaks French, it is a `Reason` in both languages."""
    rng, told = Random(0), set()
    for table, _, _ in game.samples:
        moves = moves_to_try(game, table, rng)
        told |= {found[2:] for seat in game.seats for move in moves if (found := verdict(table, seat, move))}
    for english, french in told:
        for sentence in (english, french):
            _require_words(sentence)
            if speaks_french(game.case.rules):
                require(english != french, f"{english!r} has no French")
                require(re.fullmatch(r"[^`{}]+\.", sentence), f"{sentence!r} is no sentence for a player")
    return len(told)


CHECKS = (events_have_words, the_table_can_be_drawn, moves_read_differently, refusals_have_words)
