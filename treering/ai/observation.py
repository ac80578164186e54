"""All that an AI is told."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from treering.games.protocol import EventT, MoveT, ViewT
from treering.games.viewer import Viewer, seen_by
from treering.table.log import Entry
from treering.table.table import Table

RECENT_EVENTS = 256
"""How many of the latest events an AI recalls. It is bounded so that a move costs the same in a long game."""


class Observation(NamedTuple, Generic[ViewT, MoveT, EventT]):
    seat: int
    view: ViewT
    legal_moves: Sequence[MoveT]
    events: Sequence[EventT] = ()
    """The latest events of the rules as this seat saw them, oldest first."""
    optional: bool = False
    """True out of turn, where the answer may be None."""


AnyObservation = Observation[Any, Any, Any]


def observe(table: Table, seat: int, recent: Sequence[Entry] = ()) -> AnyObservation:
    viewer, rules = Viewer(seat), table.rules
    events = [seen_by(viewer, e.event) for e in recent[-RECENT_EVENTS:] if type(e.event) in rules.event_types]
    moves = rules.moves_open_to(table.state, seat)
    return Observation(seat, rules.view(table.state, viewer), moves, events, seat not in table.to_move)
