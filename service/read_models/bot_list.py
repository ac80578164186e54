"""The list of bots, newest first: the public ones, or for an admin all of them."""

import threading
from collections.abc import Sequence
from contextlib import suppress

from service.clock import now
from service.read_models.ratings import Ratings
from service.storage.errors import StorageError
from service.storage.records import Bot
from service.storage.redis.bot_index import CURSOR
from service.storage.redis.bots import BotStore
from treering.games.refusals import Fault, InvalidRequest
from treering.table.labels import competitor_labels
from treering.table.log import Json
from treering.table.times import rfc3339

_REINDEX_MS = 60 * 60 * 1000


class BotList:
    def __init__(self, store: BotStore, ratings: Ratings) -> None:
        self._store = store
        self._ratings = ratings
        self._reindexing = threading.Lock()

    def page(self, kind: str | None, public_only: bool, cursor: str | None, limit: int) -> Json:
        """Return a page. Only an admin's, with all bots, shows their URLs."""
        if cursor and not CURSOR.fullmatch(cursor):
            raise InvalidRequest(Fault("cursor", "use the `next` of the page before"))
        self._complete_index()
        listed = self._store.index.page(kind, public_only, cursor, limit + 1)
        found = self._store.find_all([bot_id for _, bot_id in listed[:limit]])
        bots = [bot for bot in found if (bot.public or not public_only) and kind in (None, *bot.kinds)]
        answered, ratings = self._store.index.last_answers([bot.id for bot in bots]), self._rated(bots)
        labels = competitor_labels({f"bot:{bot.id}": bot.name for bot in bots})
        entries = [
            {"id": bot.id, "name": bot.name, "kinds": bot.kinds, "public": bot.public}
            | ({} if public_only else {"url": bot.url})
            | {"created_at": rfc3339(bot.created_at), "last_answered_at": time and rfc3339(time)}
            | {"label": labels[f"bot:{bot.id}"], "max_games": bot.max_games, "ratings": ratings[bot.id]}
            for bot, time in zip(bots, answered, strict=True)
        ]
        more = len(listed) > limit
        return {"bots": entries, "next": listed[limit - 1][0] if more else None, "more": more}

    def _complete_index(self) -> None:
        """Add the bots that a release without the index has stored, which takes a scan of the store.

        Only the first list ever waits for that. It is repeated hourly while the list is in use, since roles
        of that release may still have been running.
        """
        completed_at = self._store.index.completed_at()
        if completed_at is None:
            with self._reindexing:
                if self._store.index.completed_at() is None:
                    self._store.reindex()
        elif now() - completed_at > _REINDEX_MS and self._reindexing.acquire(blocking=False):
            threading.Thread(target=self._reindex_and_unlock, name="bot index", daemon=True).start()

    def _reindex_and_unlock(self) -> None:
        try:
            with suppress(StorageError):
                self._store.index.mark_complete()  # So that other processes do not start as well.
                self._store.reindex()
        finally:
            self._reindexing.release()

    def _rated(self, bots: Sequence[Bot]) -> dict[str, list[Json]]:
        """Return each bot's ratings in the kinds of game that it plays now."""
        rated = self._ratings.by_kind([f"bot:{bot.id}" for bot in bots])
        return {bot.id: [one for one in rated[f"bot:{bot.id}"] if one["kind"] in bot.kinds] for bot in bots}
