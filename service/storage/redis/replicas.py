"""Holding an answer back until replicas have what it confirms."""

from redis import Redis

from service.refusals import Unavailable
from service.storage.redis import keys
from service.storage.redis.cluster import on_primary
from service.storage.redis.connection import Script
from treering.games.refusals import Reason

_WAIT_MS = 2000
"""Less than the timeout of a connection."""

_MARK = Script("mark")


def wait_for_replicas(redis: Redis, count: int, game: str, version: int, time: int) -> None:
    """Return once `count` replicas have the game up to `version`, whose event happened at `time`.

    WAIT covers only what its own connection wrote, and a retry has written nothing at all. So a mark is
    written first: replicas take writes in order, and whichever has the mark has the events.
    """
    touched = [keys.of_game(game).log, keys.in_shard(keys.shard_of(game), "mark")]

    def mark_and_wait(primary: Redis) -> list[int]:
        with primary.pipeline(transaction=False) as batch:
            batch.eval(_MARK.source, len(touched), *touched, version, time)
            batch.wait(count, _WAIT_MS)
            return batch.execute()

    still_there, reached = on_primary(redis, touched[0], mark_and_wait)
    if not still_there or reached < count:
        raise Unavailable(
            Reason(
                "this was stored, but too few replicas have it, so a failover could undo it; "
                "retry with the same Idempotency-Key",
                fr="le serveur n’a pas pu confirmer l’enregistrement ; réessayez",
            )
        )
