"""How a game's scores moved over the course of its log. Each event is folded for this only once."""

import threading
from contextlib import suppress
from itertools import groupby
from weakref import WeakValueDictionary

from cachetools import LRUCache

from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.pacing import Pacer
from service.storage.errors import StorageError
from service.storage.redis.scores import ScoreChange, ScoreHistory, ScoreStore
from treering.games.refusals import InvalidRequest
from treering.table.table import Table

_CACHED_CHANGES = 200_000
_LEAST_SIZE = 200
"""What a history counts for in the cache, however short it is."""
_SHARED_EVERY = 1024
"""Each time that a history passes a multiple of this many events, it is stored for other processes."""


class Scores:
    def __init__(self, games: Games, store: ScoreStore) -> None:
        self._games, self._store = games, store
        self._cache: LRUCache[str, ScoreHistory] = LRUCache(_CACHED_CHANGES, _size_of)
        self._locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    def changes(self, game: LoadedGame) -> list[ScoreChange]:
        """Return the scores after the first command, and after each later one that changed them."""
        with self._locks.setdefault(game.id, threading.Semaphore()):  # Those who ask together share the work.
            history = self._cache.get(game.id)
            if history is None or (history.version, history.time) != (game.table.version, game.table.time):
                history = self._cache[game.id] = self._brought_up_to_date(game, history)
            return history.changes

    def _brought_up_to_date(self, game: LoadedGame, known: ScoreHistory | None) -> ScoreHistory:
        latest = game.table
        if latest.version - (known.version if known else 0) >= _SHARED_EVERY:
            known = self._store.get(game.id) or known
        table, changes = self._resumed(game, known)
        start, pause = table.version, Pacer()
        for commit, command in groupby(self._games.entries(game, start), lambda entry: entry.commit):
            table = table.after(command)
            scores = table.rules.scores(table.state)
            if not changes or scores != changes[-1].scores:
                changes.append(ScoreChange(commit, scores))
            pause()
        history = ScoreHistory(latest.version, latest.time, changes)
        if latest.version // _SHARED_EVERY > start // _SHARED_EVERY:
            with suppress(StorageError):  # Reads go on when the store is full.
                self._store.put(game.id, history)
        return history

    def _resumed(self, game: LoadedGame, known: ScoreHistory | None) -> tuple[Table, list[ScoreChange]]:
        """Return where to go on from. After a restore or a failover, `known` may be of another log."""
        if known is not None:
            with suppress(InvalidRequest):  # The log is now shorter than that.
                then = self._games.load(game.id, at=known.version).table
                if then.time == known.time:
                    # Another request may have taken the history beyond the version that this one read.
                    table = then if then.version <= game.table.version else game.table
                    return table, [change for change in known.changes if change.seq <= table.version]
        return Table.blank(game.table.setup), []


def _size_of(history: ScoreHistory) -> int:
    return min(max(len(history.changes), _LEAST_SIZE), _CACHED_CHANGES)
