"""What each thing that happens to a game adds to the feed."""

from collections.abc import Sequence

from service.storage.feed_records import Asked, Deleted, StoredChange
from service.storage.log_records import GameRecord
from treering.table.log import Entry
from treering.table.table import Table


def changes_of(
    game_id: str, entries: Sequence[Entry], before: Table | None, after: Table | None
) -> list[StoredChange]:
    """Return a change for each command of an append. Of a log that was copied, only the last is one."""
    if entries[0].seq == 1:
        entries = [entry for entry in entries if entry.commit == entries[-1].commit]
    changes, start, were_to_move = [], entries[0].seq - 1, before.to_move if before else ()
    for entry in entries:
        if entry.seq == entry.commit:
            to_move = entry.to_move or ()
            asked = [_asked(after, seat) for seat in to_move if seat not in were_to_move] if after else []
            changes.append(StoredChange(game_id, start, entry.seq, tuple(asked)))
            start, were_to_move = entry.seq, to_move
    return changes


def rematch_change(record: GameRecord, rematch_id: str) -> StoredChange:
    return StoredChange(record.metadata.id, record.length, record.length, rematch=rematch_id)


def deletion_change(record: GameRecord, kind: str | None) -> StoredChange:
    deleted = Deleted(kind, record.metadata.tags)
    return StoredChange(record.metadata.id, record.length, record.length, deleted=deleted)


def _asked(table: Table, seat: int) -> Asked:
    occupant = table.seats[seat].occupant
    return Asked(seat, table.deadline(seat), occupant.bot, occupant.player or None)
