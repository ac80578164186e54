"""Loading the records of a backup into a store."""

from typing import Any

import msgspec

from service.bots.registry import keys_of
from service.retries import KEPT_MS
from service.root import Service
from service.store import keys
from service.store.logs import Stored
from service.upkeep.archive import Saved, SavedBot, SavedGame, SavedResult


def is_taken(service: Service, record: Saved) -> bool:
    """Whether restoring this would overwrite something. A result never does: a game counts once."""
    match record:
        case SavedGame():
            return bool(service.redis.exists(keys.of_game(record.id).head))
        case SavedBot():
            return bool(service.redis.exists(keys_of(record.id).record))
        case SavedResult():
            return False


def restore(service: Service, record: Saved) -> None:
    """Store a record. A game then still needs `rebuild_game`, which sets it going again."""
    match record:
        case SavedGame():
            _restore_game(service, record)
        case SavedBot():
            service.redis.set(keys_of(record.id).record, msgspec.json.encode(record.bot))
        case SavedResult(status="rated"):
            service.ratings.add(record.result)
        case SavedResult():
            service.ratings.put_waiting(record.result)


def _restore_game(service: Service, game: SavedGame) -> None:
    logs, own = service.games.logs, keys.of_game(game.id)
    service.lobby.remove(game.id)
    logs.delete(game.id)
    logs.stage(game.id, [Stored(version, time, event.encode()) for version, time, event in game.events])
    hashes: dict[str, Any] = {own.feeds: game.subscriptions, own.receipts: game.receipts, own.head: game.head}
    with service.redis.pipeline(transaction=True) as together:
        for key, fields in hashes.items():
            if fields:
                together.hset(key, mapping=fields)
        together.pexpire(own.receipts, KEPT_MS)
        together.persist(own.log)
        together.execute()
