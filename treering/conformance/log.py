"""A game is its log: events are facts, and folding them again gives the same game."""

from msgspec.json import encode
from msgspec.structs import replace

from treering.conformance.checks import Broken, require, require_same
from treering.conformance.sample_game import SampleGame
from treering.games.declarations import storage_fault
from treering.games.records import plain
from treering.games.viewer import ALL_SEEING
from treering.table import snapshot
from treering.table.importing import import_log
from treering.table.setup import settled_options
from treering.table.verifying import NotInThePool, RecordedChance

_UNRECORDED = "something that `chance` gave is in no event's `chance` fields, or is there out of order"


def only_fold_changes_the_state(game: SampleGame) -> None:
    """`decide` and `begin` leave the state alone: only `fold` changes it."""
    rules = game.rules
    for before, entries, after in game.steps:
        state, chance, first = rules.copy(before.state), RecordedChance(entries), entries[0]
        moved = first.move is not None and first.seat is not None
        deciding = (
            rules.decide(state, first.seat or 0, first.move, chance) if moved else rules.begin(state, chance)
        )
        folded = encode(state)
        try:
            for event in deciding:
                require(encode(state) == folded, f"the state was changed while deciding on {event}")
                rules.fold(state, event)
                folded = encode(state)
        except NotInThePool:
            raise Broken(_UNRECORDED) from None
        require(encode(state) == folded, "the state was changed after the last event")
        require_same(state, after.state, "deciding again gives another state")


def states_can_be_stored(game: SampleGame) -> None:
    """A state and a view hold what their fields declare, and are the same after a trip through JSON."""
    rules, opening = game.rules, game.steps[0].before
    for before, entries, after in game.samples:
        view = rules.view(after.state, ALL_SEEING)
        if fault := storage_fault(after.state, rules.state_type) or storage_fault(view, rules.view_type):
            raise Broken(fault)
        for table, rest in ((before, entries), (before.after(entries[:1]), entries[1:])):
            restored = snapshot.decode(snapshot.encode(table), opening)
            if restored is None or restored != table:
                raise Broken(f"a snapshot does not give back {table.state}")
            require_same(
                rules.view(restored.after(rest).state, ALL_SEEING), view, "play from a snapshot differs"
            )


def the_log_replays(game: SampleGame) -> None:
    """The stored events fold to the live state, and record all use of chance."""
    options = settled_options(game.case.rules, game.case.seats, plain(game.rules.options))
    require_same(options, game.rules.options, "`resolve_options` changes options that it has settled")
    imported = import_log(game.export())
    for read, written in zip(imported.entries, game.entries, strict=True):
        require_same(read, written, "JSON changes an event")
    require_same(replace(imported.table, rules=game.rules), game.table, "the log folds to another state")
    require(imported.verified, _UNRECORDED)


def nothing_is_shared(game: SampleGame) -> None:
    """Copies, views and events share nothing that a later event changes."""
    rules = game.rules
    state, first, kept = rules.initial(), encode(rules.initial()), []
    for event in (entry.event for entry in game.entries if type(entry.event) in rules.event_types):
        taken = (rules.copy(state), rules.view(state, ALL_SEEING), event)
        kept.append((taken, then := encode(taken)))
        rules.fold(state, event)
        require(encode(taken) == then, f"folding {event} changed an earlier copy or view")
    require(all(encode(taken) == then for taken, then in kept), "a later event changed a copy, view or event")
    require(encode(rules.initial()) == first, "`initial` gives every game the same list or dict")


CHECKS = (only_fold_changes_the_state, states_can_be_stored, the_log_replays, nothing_is_shared)
