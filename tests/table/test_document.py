"""The document, events as JSON, and snapshots."""

import pytest

from tests.table.sitting import HUMAN, Sitting, eventful, saved, shown
from treering.games.records import plain
from treering.games.solstice.rules import Solstice
from treering.games.viewer import ALL_SEEING, SPECTATOR, Viewer
from treering.table import commands, log, reading, snapshot, words
from treering.table.document import shown_event
from treering.table.events import TABLE_EVENT_TYPES
from treering.table.importing import import_log
from treering.table.seats import Seat
from treering.table.table import fold_log


def test_a_spectator_has_no_you_and_a_seat_has_its_moves():
    game = Sitting()
    assert game.shown()["you"] is None
    assert game.shown(0)["you"] == {
        "seat": 0,
        "decision": "3",
        "legal_moves": plain(game.table.legal_moves(0)),
    }
    assert game.shown(1)["you"] == {"seat": 1, "decision": None, "legal_moves": []}
    assert game.shown()["options"]["revolutions"] == 3


def test_inside_a_command_nobody_is_to_move():
    game = Sitting().play_at_random(1)
    document = shown(fold_log(game.entries[:4]), Viewer(0))
    assert (document["version"], document["to_move"], len(document["state"]["board"])) == (4, [], 1)
    assert document["you"] == {"seat": 0, "decision": None, "legal_moves": []}


def test_words_come_only_when_asked_for_with_a_label_for_each_move():
    game = Sitting(seats=[Seat("human", "Ash"), HUMAN])
    assert "text" not in game.shown(0)
    document = game.shown(0, "fr")
    assert document["text"].endswith("À jouer : Ash.")
    assert len(document["you"]["move_texts"]) == len(document["you"]["legal_moves"]) == 18


def test_the_first_event_of_a_move_carries_it_and_the_last_carries_who_is_to_move():
    game = Sitting()
    first, last = (plain(shown_event(entry, game.table, SPECTATOR)) for entry in game.play())
    assert first == {
        "seq": 4,
        "commit": 5,
        "time": "2026-06-01T12:00:00.001Z",
        "type": "tree_placed",
        "seat": 0,
        "data": {"cell": first["move"]["cell"]},
        "move": {"type": "place", "cell": first["move"]["cell"]},
        "by": "player",
    }
    assert (last["to_move"], "move" in last) == ([1], False)


def test_a_secret_is_taken_out_of_an_event_and_of_its_words():
    game = Sitting("solstice")
    dealt = next(entry for entry in game.entries if entry.event.secret and entry.seat == 0)
    own, other = (shown_event(dealt, game.table, Viewer(seat), "en") for seat in (0, 1))
    assert (len(own["data"]["cards"]), other["data"]["cards"]) == (7, None)
    assert len(other["text"]) < len(own["text"])


def test_every_event_of_the_table_is_stored_imported_and_told_in_both_languages():
    finished, aborted = eventful(), eventful()
    finished.do(commands.resign, 0)
    aborted.do(commands.abort, "host")
    assert {type(entry.event) for entry in finished.entries + aborted.entries} >= set(TABLE_EVENT_TYPES)
    for game in (finished, aborted):
        assert import_log(game.export())[1:] == (game.entries, game.table, True)
        voices = [words.voice_of(game.table, language) for language in ("en", "fr")]
        for entry in game.entries:
            assert len({words.tell_event(game.table, entry.event, voice) for voice in voices}) == 2


def test_an_old_event_is_upcast_through_each_later_format_as_it_is_read(monkeypatch):
    game = Sitting().play_at_random(2)
    header, *events = game.lines()
    old = [{"number" if key == "seq" else key: value for key, value in event.items()} for event in events]

    def renamed(was, now):
        return lambda event: {now if key == was else key: value for key, value in event.items()}

    for module in (log, reading):
        monkeypatch.setattr(module, "FORMAT", 3)
    monkeypatch.setattr(log, "UPCASTS", {1: renamed("number", "place"), 2: renamed("place", "seq")})
    assert import_log(saved([header, *old])).entries == game.entries


def test_there_is_an_upcast_for_every_earlier_format():
    assert set(log.UPCASTS) == set(range(1, log.FORMAT))


def test_a_snapshot_keeps_clocks_and_the_moves_that_can_be_taken_back():
    game = eventful()
    game.play()
    assert game.table.undoable
    restored = snapshot.decode(snapshot.encode(game.table), fold_log(game.entries[:1]))
    assert restored == game.table
    assert shown(restored, ALL_SEEING) == shown(game.table, ALL_SEEING)


@pytest.mark.parametrize("spoil", [lambda kept: kept[:-9], lambda kept: b"x" + kept, lambda kept: b""])
def test_a_spoiled_snapshot_is_not_trusted(spoil):
    table = Sitting().table
    assert snapshot.decode(spoil(snapshot.encode(table)), table) is None


def test_a_snapshot_of_another_shape_of_state_is_not_trusted():
    assert snapshot.decode(snapshot.encode(Sitting().table), Sitting(Solstice.kind).table) is None
