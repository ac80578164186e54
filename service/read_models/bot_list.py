"""The list of bots, newest first: the public ones, or for an admin all of them."""

from collections.abc import Sequence

from service.storage.records import Bot
from service.storage.redis.bot_index import CURSOR
from service.storage.redis.bots import BotStore
from service.storage.redis.ratings import RatingStore
from treering.games.refusals import Fault, InvalidRequest
from treering.table.labels import competitor_labels
from treering.table.log import Json
from treering.table.times import rfc3339


class BotList:
    def __init__(self, store: BotStore, rating_store: RatingStore) -> None:
        self._store = store
        self._rating_store = rating_store

    def page(self, kind: str | None, public_only: bool, cursor: str | None, limit: int) -> Json:
        """Return a page. Only an admin's, with all bots, shows their URLs."""
        if cursor and not CURSOR.fullmatch(cursor):
            raise InvalidRequest(Fault("cursor", "use the `next` of the page before"))
        if not self._store.index.is_complete():
            self._store.reindex()
        listed = self._store.index.page(kind, public_only, cursor, limit + 1)
        found = self._store.find_all([bot_id for _, bot_id in listed[:limit]])
        bots = [bot for bot in found if (bot.public or not public_only) and kind in (None, *bot.kinds)]
        answered, ratings = self._store.index.last_answers([bot.id for bot in bots]), self._ratings(bots)
        labels = competitor_labels({f"bot:{bot.id}": bot.name for bot in bots})
        entries = [
            {"id": bot.id, "name": bot.name, "kinds": bot.kinds, "public": bot.public}
            | ({} if public_only else {"url": bot.url})
            | {"created_at": rfc3339(bot.created_at), "last_answered_at": time and rfc3339(time)}
            | {"label": labels[f"bot:{bot.id}"], "ratings": ratings[bot.id]}
            for bot, time in zip(bots, answered, strict=True)
        ]
        more = len(listed) > limit
        return {"bots": entries, "next": listed[limit - 1][0] if more else None, "more": more}

    def _ratings(self, bots: Sequence[Bot]) -> dict[str, list[Json]]:
        shown: dict[str, list[Json]] = {bot.id: [] for bot in bots}
        for kind in sorted({kind for bot in bots for kind in bot.kinds}):
            rated = self._rating_store.ratings_of(
                kind, [f"bot:{bot.id}" for bot in bots if kind in bot.kinds]
            )
            for competitor, one in rated.items():
                figures = {"mu": one.mu, "sigma": one.sigma, "games": one.games, "wins": one.wins}
                shown[competitor.removeprefix("bot:")].append({"kind": kind, "rating": one.ordinal} | figures)
        return shown
