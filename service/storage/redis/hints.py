"""The latest hint of each seat."""

from collections.abc import Callable

from redis import Redis

from service.storage.records import Hint
from service.storage.redis import keys
from service.storage.redis.record_map import RecordMap


class HintStore:
    def __init__(self, redis: Redis, bring_back: Callable[[str], bool]) -> None:
        self._bring_back = bring_back
        self._redis = redis

    def of(self, game_id: str) -> RecordMap[Hint]:
        """Return a game's hints, by the number of the seat as text."""
        own = keys.of_game(game_id)
        return RecordMap(self._redis, Hint, own.head, own.hints, lambda: self._bring_back(game_id))
