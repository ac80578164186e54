"""Everything can be said in English and in French."""

import re
from random import Random

from tests.conformance.cases import CASES, each, each_game
from tests.conformance.playthrough import playthrough
from tests.conformance.wrong_moves import moves_to_try, verdict
from treering.games.viewer import ALL_SEEING, SPECTATOR, Viewer, seen_by
from treering.games.voice import Voice
from treering.table import words

VOICES = (Voice("en", ["Ash", "{0}"]), Voice("fr", ["Ash", "{0}"]))


def require_words(text):
    assert text.strip()
    assert not re.search(r"\bNone\b(?! of)|object at 0x", text), text


@each_game
def test_the_rules_are_told_in_both_languages(rules):
    english, french = (rules.tell_rules(voice) for voice in VOICES)
    require_words(english)
    require_words(french)
    assert english != french


@each(CASES)
def test_every_event_has_a_sentence_with_its_secrets_and_without(case):
    game = playthrough(case)
    translated = {}
    for entry in game.entries:
        for viewer in (ALL_SEEING, SPECTATOR) if entry.event.secret else (SPECTATOR,):
            english, french = (words.tell_event(game.table, seen_by(viewer, entry.event), v) for v in VOICES)
            require_words(english)
            require_words(french)
            translated[type(entry.event)] = translated.get(type(entry.event)) or english != french
    assert all(translated.values()), translated


@each(CASES)
def test_the_table_can_be_drawn_after_every_single_event(case):
    game = playthrough(case)
    rules, viewers = game.rules, [ALL_SEEING, *game.viewers]
    met = set()
    for entry, table in game.each_event():
        # Each type of event is drawn in every way once, and from then on in one way by turns.
        ways = [(viewer, voice) for viewer in viewers for voice in VOICES]
        for viewer, voice in [ways[entry.seq % len(ways)]] if type(entry.event) in met else ways:
            require_words(rules.tell_view(rules.view(table.state, viewer), voice))
        met.add(type(entry.event))


@each(CASES)
def test_the_moves_in_one_list_all_read_differently(case):
    game = playthrough(case)
    for table, _, _ in game.samples:
        for seat in game.seats:
            view, moves = game.rules.view(table.state, Viewer(seat)), table.legal_moves(seat)
            for voice in VOICES:
                labels = [game.rules.tell_move(view, seat, move, voice) for move in moves]
                assert sorted(labels) == sorted(set(labels))
                for label in labels:
                    require_words(label)


@each(CASES)
def test_every_refusal_is_a_sentence_in_both_languages_that_names_no_field(case):
    game, rng, told = playthrough(case), Random(0), set()
    for table, _, _ in game.samples:
        moves = moves_to_try(game, table, rng)
        told |= {found[2:] for seat in game.seats for move in moves if (found := verdict(table, seat, move))}
    assert told
    for english, french in told:
        assert english != french
        for sentence in (english, french):
            require_words(sentence)
            assert re.fullmatch(r"[^`{}]+\.", sentence)
