"""The limit on each caller's requests, which all processes share."""

import math

from redis import Redis, ResponseError

from service.refusals import RateLimited
from service.store import keys
from service.store.connection import Script

_SECOND = 1_000_000
_THROTTLE = Script("throttle")


def throttle(redis: Redis, caller: str, per_second: float) -> None:
    """Count a request, or refuse it. A whole second's worth may come at once."""
    cost, key = int(_SECOND / per_second), keys.in_shard(keys.shard_of(caller), f"throttle:{caller}")
    try:
        wait = _THROTTLE(redis, [key], cost, max(cost, _SECOND))
    except ResponseError:  # This Redis takes no writes for now, and reads should go on.
        return
    if wait:
        raise RateLimited(
            f"you may send {per_second:g} requests a second; slow down", math.ceil(wait / _SECOND)
        )
