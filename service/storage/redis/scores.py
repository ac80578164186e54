"""The score histories of long games, kept for a while so that no process works one out again."""

from typing import Any

import msgspec
from msgspec import Struct
from redis import Redis

from service.storage.redis import keys
from service.storage.redis.errors import raises_storage_errors

_KEPT_SECONDS = 24 * 60 * 60


class ScoreChange(Struct, frozen=True, gc=False):
    seq: int
    scores: tuple[int, ...]


class ScoreHistory(Struct, frozen=True):
    version: int
    time: int
    """That of the event at `version`, which tells one log from another."""
    changes: list[ScoreChange]


@raises_storage_errors
class ScoreStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def get(self, game_id: str) -> ScoreHistory | None:
        stored: Any = self._redis.get(keys.scores(game_id))
        try:
            return msgspec.json.decode(stored, type=ScoreHistory) if stored else None
        except msgspec.DecodeError:
            return None

    def put(self, game_id: str, history: ScoreHistory) -> None:
        self._redis.set(keys.scores(game_id), msgspec.json.encode(history), ex=_KEPT_SECONDS)
