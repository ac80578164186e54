"""A game as a list shows it: in the lobby, in search results and in the bulk export."""

import msgspec

from service.storage.index_records import IndexRow
from treering.table.document import GameMetadata, seats_of
from treering.table.log import Json
from treering.table.table import Table
from treering.table.times import rfc3339

_CLOCKS = dict.fromkeys(("deadline", "time_left", "bank_deadline")) | {"clock_held": False}
"""These change with every move, which a list does not follow."""


def list_entry(metadata: GameMetadata, table: Table) -> Json:
    in_play = table.status == "running" and not table.paused
    return {
        "id": metadata.id,
        "kind": table.setup.kind,
        "status": table.status,
        "created_at": rfc3339(metadata.created_at),
        "rated": table.rated and not metadata.is_copy,
        "move_seconds": table.setup.move_seconds,
        "time_bank": table.setup.time_bank or None,
        "paused": table.paused,
        "seats": [seat | _CLOCKS if in_play else seat for seat in seats_of(table)],
        "visibility": metadata.visibility,
        "tags": metadata.tags,
        "result": table.result,
        "ended_at": rfc3339(table.time) if table.ended else None,
    }


def index_row(metadata: GameMetadata, table: Table) -> IndexRow:
    entry = list_entry(metadata, table)
    return IndexRow(
        id=metadata.id,
        kind=table.setup.kind,
        status=table.status,
        visibility=metadata.visibility,
        rated=entry["rated"],
        created_at=metadata.created_at,
        ended_at=ended_here_at(metadata, table),
        entry=msgspec.json.encode(entry).decode(),
        terms=_terms(metadata, table),
    )


def ended_here_at(metadata: GameMetadata, table: Table) -> int | None:
    """Return when a game ended. A copy of an old game counts as having ended when it was made."""
    return max(table.time, metadata.created_at) if table.ended else None


def term(name: str, value: str) -> str:
    """Return what the index is searched by for the query parameter `name`."""
    return f"{name}:{value}"


def _terms(metadata: GameMetadata, table: Table) -> frozenset[str]:
    terms = [term("tag", tag) for tag in metadata.tags]
    if metadata.tournament:
        terms.append(term("tournament", metadata.tournament))
    if not metadata.was_played_elsewhere(table.version):
        seats = [seat_state.occupant for seat_state in table.seats]
        terms += [term("bot" if seat.bot else "player", seat.holder) for seat in seats if seat.holder]
    return frozenset(terms)
