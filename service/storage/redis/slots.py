"""Limits on what may run at once: a bot's games, and the server's tournaments.

A slot here is one place under such a limit, and its holder is a game or a tournament. The two may live on
different nodes, so a slot is taken first and given back afterwards. One that a crash left behind is freed
when it is wanted.
"""

from collections.abc import Callable, Sequence
from typing import Any

from redis import Redis

from service.clock import now
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

_TAKE = Script("take_slot")
_TO_START_MS = 10_000
"""How long a slot is kept for a holder that is not running yet."""


@raises_storage_errors
class Slots:
    def __init__(self, redis: Redis, key: str, head_of: Callable[[str], str]) -> None:
        """`head_of` gives the key of the hash that has a holder's `status`."""
        self._redis, self._key, self._head_of = redis, key, head_of

    def take(self, holder: str, most: int | None) -> bool:
        def attempt() -> bool:
            return bool(_TAKE(self._redis, [self._key], holder, most or 0, now()))

        return attempt() or (len(self.holders()) < (most or 0) and attempt())

    def release(self, holder: str) -> None:
        self._redis.zrem(self._key, holder)

    def release_unless_running(self, holder: str) -> None:
        if self._redis.hget(self._head_of(holder), "status") != b"running":
            self.release(holder)

    def holders(self) -> set[str]:
        """Free the slots of those that have ended or never began, and return the others."""
        stored: Any = self._redis.zrange(self._key, 0, -1, withscores=True)
        taken_at = {holder.decode(): time for holder, time in stored}
        statuses = _statuses(self._redis, [*map(self._head_of, taken_at)])
        held = {
            holder
            for (holder, time), status in zip(taken_at.items(), statuses, strict=True)
            if status == "running" or (status in (None, "waiting") and now() - time < _TO_START_MS)
        }
        if stale := taken_at.keys() - held:
            self._redis.zrem(self._key, *stale)
        return held


@raises_storage_errors
class GameSlots:
    """The running games of each bot."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def of(self, bot_id: str) -> Slots:
        return Slots(self._redis, keys.of_bot(bot_id).games, lambda game_id: keys.of_game(game_id).head)

    def statuses(self, game_ids: Sequence[str]) -> list[str | None]:
        """Return the status of each game without loading it, or None for one that is not in Redis."""
        return _statuses(self._redis, [keys.of_game(game_id).head for game_id in game_ids])


def _statuses(redis: Redis, heads: Sequence[str]) -> list[str | None]:
    with redis.pipeline(transaction=False) as batch:
        for head in heads:
            batch.hget(head, "status")
        return [status and status.decode() for status in batch.execute()]
