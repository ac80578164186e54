"""Whether a position that today's rules did not reach is safe to show and to play on.

Each function returns the fault, or None. The rules were not written for such positions, so anything
that they raise counts as one.
"""

from random import Random
from typing import Any

from treering.games.chance import Chance
from treering.games.protocol import AnyRules
from treering.games.records import parse, plain, type_of
from treering.games.refusals import Refusal
from treering.games.viewer import ALL_SEEING, SPECTATOR, Viewer, seen_by
from treering.games.voice import Voice
from treering.table.log import Entry
from treering.table.reading import Pause
from treering.table.table import Table

TRIAL_GAMES = 4
TRIAL_MOVES = 1000

_VOICES = (Voice("en"), Voice("fr"))


def cause_of(error: Exception) -> str:
    return error.detail if isinstance(error, Refusal) else f"{type(error).__name__}: {str(error)[:80]}"


def fault_in_showing(table: Table, entry: Entry) -> str | None:
    """Check that the latest event and the table after it can be shown."""
    rules = table.rules
    try:
        view = rules.view(table.state, ALL_SEEING)
        for voice in _VOICES:
            rules.tell_view(view, voice)
            if type(entry.event) in rules.event_types:
                rules.tell_event(entry.event, voice)
                rules.tell_event(seen_by(SPECTATOR, entry.event), voice)
        if table.between_commands:
            parse(plain(view), rules.view_type)
    except Exception as error:
        return f"the game cannot be shown after {type_of(entry.event)} ({cause_of(error)})"
    return None


def fault_in_position(rules: AnyRules, state: Any) -> str | None:
    """Check that a position between two moves is possible, and that play can go on from it."""
    try:
        if complaint := rules.audit(state):
            return complaint
        waiting_for = rules.to_move(state)
        if bool(waiting_for) == (rules.result(state) is not None):
            return "the game is over with a seat still to move" if waiting_for else "nobody is left to move"
        rules.scores(state)
        for seat in waiting_for:
            if not 0 <= seat < rules.seats or not rules.legal_moves(state, seat):
                return f"seat {seat} is to move, but has no legal move"
        rules.reacting(state)
    except Exception as error:
        return f"the rules fail in this position ({cause_of(error)})"
    return None


def fault_ahead(table: Table, pause: Pause) -> str | None:
    """Play a few random continuations, as the table and an AI would, and check each position."""
    rules, rng = table.rules, Random(table.version)
    chance = Chance(rng)
    for _ in range(TRIAL_GAMES if table.begun and not table.ended else 0):
        state = rules.copy(table.state)
        for step in range(TRIAL_MOVES):
            if not (waiting_for := rules.to_move(state)):
                break
            seat = rng.choice([*waiting_for, *rules.reacting(state)])
            try:
                move = rng.choice(rules.legal_moves(state, seat))
                view = rules.view(state, Viewer(seat))
                rules.tell_move(view, seat, move, _VOICES[0])
                if step % 50 == 0 and (fault := fault_in_position(rules, rules.sample(view, seat, rng))):
                    return fault
                rules.check(state, seat, move)
                for event in rules.play(state, seat, move, chance):
                    parse(plain(event), type(event))
            except Exception as error:
                return cause_of(error)
            if fault := fault_in_position(rules, state):
                return fault
            pause()
    return None
