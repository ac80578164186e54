"""The time added to each bot's clock. `service/games/bot_clocks.py` explains why."""

from redis import Redis

from service.storage.records import Extension
from service.storage.redis import keys
from service.storage.redis.record_map import RecordMap


class ExtensionStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def of(self, game_id: str) -> RecordMap[Extension]:
        """Return a game's extensions, by the number of the seat as text."""
        own = keys.of_game(game_id)
        return RecordMap(self._redis, Extension, own.head, own.extensions)
