"""The index behind the list of bots, and when each last answered.

It is in another slot than a bot's record, so no script can change both. An entry is added before its bot is
stored and removed afterwards, and readers check each entry against the record.

The lists of players and tournaments use the same form of cursor.
"""

import re
from collections.abc import Collection, Sequence
from typing import Any

from redis import Redis

from service.clock import now
from service.storage.player_records import Player
from service.storage.records import Bot
from service.storage.redis import keys
from service.storage.redis.errors import raises_storage_errors

CURSOR = re.compile(r"[0-9]{15}-[a-z2-7]{20}")


def cursor_of(holder: Bot | Player) -> str:
    """Return the entry of a bot or a player in an index, which sorts by age."""
    return f"{holder.created_at:015d}-{holder.id}"


def page_of(redis: Redis, key: str, cursor: str | None, count: int) -> list[tuple[str, str]]:
    """Return the cursor and the id of each entry after `cursor`, newest first."""
    found: Any = redis.zrevrangebylex(key, f"({cursor}" if cursor else "+", "-", 0, count)
    return [(entry, entry.partition("-")[2]) for entry in map(bytes.decode, found)]


@raises_storage_errors
class BotIndex:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, bot: Bot) -> None:
        with self._redis.pipeline(transaction=False) as batch:
            for key in _lists_of(bot):
                batch.zadd(key, {cursor_of(bot): 0})
            batch.execute()

    def remove(self, bot: Bot, keeping: Bot | None = None) -> None:
        """Take a bot out of its lists, except for those that it is still in as `keeping`."""
        with self._redis.pipeline(transaction=False) as batch:
            for key in _lists_of(bot) - (_lists_of(keeping) if keeping else set()):
                batch.zrem(key, cursor_of(bot))
            if keeping is None:
                batch.hdel(keys.BOTS_ANSWERED, bot.id)
            batch.execute()

    def page(
        self, kind: str | None, public_only: bool, cursor: str | None, count: int
    ) -> list[tuple[str, str]]:
        return page_of(self._redis, keys.bot_index(kind, public_only), cursor, count)

    def completed_at(self) -> int | None:
        """Return when the bots that were stored without an index were last added, if they ever were."""
        stored: Any = self._redis.get(keys.BOTS_INDEXED)
        return None if stored is None else int(stored)

    def mark_complete(self) -> None:
        self._redis.set(keys.BOTS_INDEXED, now())

    def note_answer(self, bot_id: str, time: int) -> None:
        self._redis.hset(keys.BOTS_ANSWERED, bot_id, str(time))

    def last_answers(self, bot_ids: Collection[str]) -> Sequence[int | None]:
        stored: Any = self._redis.hmget(keys.BOTS_ANSWERED, list(bot_ids)) if bot_ids else []
        return [time and int(time) for time in stored]


def _lists_of(bot: Bot) -> set[str]:
    return {keys.bot_index(kind, public) for kind in (None, *bot.kinds) for public in (False, bot.public)}
