"""The rate limit on each caller's requests, which all processes share."""

import math

from redis import Redis, ResponseError

from service.refusals import RateLimited
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from treering.games.refusals import Reason

_SECOND = 1_000_000
_THROTTLE = Script("throttle")


@raises_storage_errors
class Throttle:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def admit(self, caller: str, per_second: float) -> None:
        """Count a request, or refuse it. A whole second's worth may come at once."""
        cost = int(_SECOND / per_second)
        try:
            wait = _THROTTLE(self._redis, [keys.throttle(caller)], cost, max(cost, _SECOND))
        except ResponseError:  # This Redis takes no writes for now, and reads should go on.
            return
        if wait:
            raise RateLimited(
                Reason(
                    f"you may send {per_second:g} requests a second; slow down",
                    fr="trop de demandes à la fois ; ralentissez",
                ),
                math.ceil(wait / _SECOND),
            )
