"""A game is its log: events are facts, and folding them again gives the same game."""

import msgspec

from tests.conformance.cases import CASES, each
from tests.conformance.playthrough import playthrough
from tests.table.sitting import shown
from treering.games.viewer import ALL_SEEING
from treering.table import snapshot
from treering.table.importing import import_log
from treering.table.table import fold_log
from treering.table.verifying import RecordedChance


@each(CASES)
def test_the_stored_events_fold_to_the_live_state_and_record_all_use_of_chance(case):
    game = playthrough(case)
    imported = import_log(game.sitting.export())
    assert imported.entries == game.entries
    assert imported.table == game.table
    assert imported.verified, "something that `Chance` gave is in no event's `chance` fields, or out of order"


@each(CASES)
def test_only_the_fold_changes_the_state(case):
    game = playthrough(case)
    rules = game.rules
    for before, entries, after in game.steps:
        state, chance, first = rules.copy(before.state), RecordedChance(entries), entries[0]
        deciding = (
            rules.decide(state, first.seat, first.move, chance) if first.move else rules.begin(state, chance)
        )
        folded = msgspec.json.encode(state)
        for event in deciding:
            assert msgspec.json.encode(state) == folded, f"the state was touched while deciding on {event}"
            rules.fold(state, event)
            folded = msgspec.json.encode(state)
        assert msgspec.json.encode(state) == folded, "the state was touched after the last event"
        assert state == after.state


@each(CASES)
def test_copies_views_and_events_share_nothing_that_a_later_event_changes(case):
    game = playthrough(case)
    rules = game.rules
    state, kept = rules.initial(), []
    for event in (entry.event for entry in game.entries if type(entry.event) in rules.event_types):
        taken = (rules.copy(state), rules.view(state, ALL_SEEING), event)
        kept.append((taken, msgspec.json.encode(taken)))
        rules.fold(state, event)
        assert msgspec.json.encode(taken) == kept[-1][1]
    assert all(msgspec.json.encode(taken) == then for taken, then in kept)
    assert rules.initial() == kept[0][0][0]


@each(CASES)
def test_a_snapshot_gives_back_the_same_table(case):
    game = playthrough(case)
    opening = fold_log(game.entries[:1])
    for before, entries, after in game.samples:
        for table, rest in ((before, entries), (before.after(entries[:1]), entries[1:])):
            restored = snapshot.decode(snapshot.encode(table), opening)
            assert restored == table
            assert shown(restored.after(rest), ALL_SEEING) == shown(after, ALL_SEEING)
