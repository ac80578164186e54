"""Copies a game's stored values out of Redis and back in, without parsing them."""

from typing import Any

from redis import Redis

from service.idempotency import KEPT_MS
from service.storage.log_records import GameDump, StoredEvent
from service.storage.redis import keys
from service.storage.redis.cluster import on_primary
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.logs import Logs


@raises_storage_errors
class Dumps:
    def __init__(self, redis: Redis, logs: Logs) -> None:
        self._redis = redis
        self._logs = logs

    def read(self, game_id: str) -> GameDump | None:
        """Return the game as it stood at one instant, between two commands. None if it has been deleted."""
        own = keys.of_game(game_id)

        def at_one_instant(primary: Redis) -> list[Any]:
            with primary.pipeline(transaction=True) as together:
                for key in (own.head, own.subscriptions, own.idempotency_records):
                    together.hgetall(key)
                together.xlen(own.log)
                return together.execute()

        head, subscriptions, idempotency_records, length = on_primary(self._redis, own.head, at_one_instant)
        events: list[StoredEvent] = []
        while len(events) < length and (page := self._logs.events(game_id, len(events), length)):
            events += page
        if not head or (len(events) < length and not self._logs.exists(game_id)):
            return None
        return GameDump(game_id, _text(head), _text(subscriptions), _text(idempotency_records), events)

    def write(self, dump: GameDump) -> None:
        """Store a game in place of any that has its id."""
        own = keys.of_game(dump.id)
        self._logs.delete(dump.id)
        self._logs.stage(dump.id, dump.events, {})
        hashes: dict[str, Any] = {
            own.subscriptions: dump.subscriptions,
            own.idempotency_records: dump.idempotency_records,
            own.head: dump.head,
        }
        with self._redis.pipeline(transaction=True) as together:
            for key, fields in hashes.items():
                if fields:
                    together.hset(key, mapping=fields)
            together.pexpire(own.idempotency_records, KEPT_MS)
            together.persist(own.log)
            together.execute()


def _text(stored: dict[bytes, bytes]) -> dict[str, str]:
    return {name.decode(): value.decode() for name, value in stored.items()}
