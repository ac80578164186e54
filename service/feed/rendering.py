"""From the feed's entries to changes as a reader gets them, with their events as a spectator sees them."""

from collections.abc import Sequence
from typing import NamedTuple

from service.games.commands import Games
from service.games.projections import DamagedGame
from service.refusals import NotFound
from service.storage.feed_records import FeedEntry, FeedFilter, StoredChange
from treering.games.records import type_of
from treering.games.viewer import SPECTATOR
from treering.table.document import shown_event
from treering.table.log import Entry, Json
from treering.table.refusals import InvalidLog
from treering.table.table import Table
from treering.table.times import rfc3339

_MEMBERS = frozenset({"asked", "rematch", "deleted"})
"""The values of `type` that name a member of a change, and not a type of event."""


class _Game(NamedTuple):
    kind: str | None
    tags: tuple[str, ...]
    table: Table | None = None
    entries: dict[int, Entry] | None = None
    """By `seq`, all that the batch needs. None if they cannot be read."""


class Renderer:
    """Renders one batch of entries. It reads each game once, when its first change is asked for."""

    def __init__(self, games: Games, wanted: FeedFilter, batch: Sequence[FeedEntry]) -> None:
        self._games, self._wanted = games, wanted
        self._read: dict[str, _Game | None] = {}
        self._ranges: dict[str, tuple[int, int]] = {}
        for entry in batch:
            if change := entry.change:
                after, upto = self._ranges.get(change.game_id, (change.after, change.upto))
                self._ranges[change.game_id] = min(after, change.after), max(upto, change.upto)

    def render(self, entry: FeedEntry) -> Json | None:
        """Return the change, or None if the filter leaves it out or its game has been deleted since."""
        change, types = entry.change, set(self._wanted.types)
        if change is None:
            return None
        has_type = not types or any(getattr(change, name) for name in types & _MEMBERS)
        if not has_type and (types <= _MEMBERS or change.after == change.upto):
            return None
        game = _Game(change.deleted.kind, change.deleted.tags) if change.deleted else self._game(change)
        if game is None or not self._keeps(game):
            return None
        damaged = game.entries is None and not change.deleted
        entries = [game.entries[seq + 1] for seq in range(change.after, change.upto)] if game.entries else []
        if not (has_type or damaged or any(type_of(type(one.event)) in types for one in entries)):
            return None
        shown = {
            "id": f"{entry.position.time}-{entry.position.sequence}-{entry.shard}",
            "game_id": change.game_id,
            "kind": game.kind,
            "tags": game.tags,
            "version": change.upto,
            "events": [shown_event(one, game.table, SPECTATOR) for one in entries] if game.table else [],
            "asked": [
                {
                    "seat": one.seat,
                    "player": one.player,
                    "bot": one.bot,
                    "deadline": one.deadline and rfc3339(one.deadline),
                }
                for one in change.asked
            ],
            "rematch": change.rematch,
            "deleted": change.deleted is not None,
        }
        return shown | {"damaged": True} if damaged else shown

    def _keeps(self, game: _Game) -> bool:
        """What is not known of a damaged game is taken to match, so that no reader misses its changes."""
        kind = self._wanted.kind
        return (kind is None or game.kind in (kind, None)) and set(self._wanted.tags) <= set(game.tags)

    def _game(self, change: StoredChange) -> _Game | None:
        if change.game_id not in self._read:
            try:
                self._read[change.game_id] = self._load(change.game_id)
            except NotFound:
                self._read[change.game_id] = None
            except DamagedGame as damaged:
                self._read[change.game_id] = _Game(damaged.kind, damaged.record.metadata.tags)
        return self._read[change.game_id]

    def _load(self, game_id: str) -> _Game:
        loaded, (after, upto) = self._games.load(game_id), self._ranges[game_id]
        game = _Game(loaded.table.setup.kind, loaded.metadata.tags, loaded.table)
        if not self._keeps(game):
            return game
        try:
            entries = {entry.seq: entry for entry in self._games.entries(loaded, after, upto)}
        except InvalidLog:
            self._games.load(game_id)  # It raises `NotFound` if that was because of a deletion.
            return game
        return game._replace(entries=entries) if len(entries) == upto - after else game
