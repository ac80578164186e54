"""The rate limit on each caller's requests, which all processes share."""

import math
import time

from redis import Redis, ResponseError

from service.refusals import RateLimited
from service.storage.redis import keys
from service.storage.redis.batcher import Batcher
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from treering.games.refusals import Reason

_SECOND = 1_000_000
_UNASKED_SHARE = 0.02
"""How much of a second's allowance a process may give a caller between two questions to Redis."""
_REMEMBERED_SECONDS = 10
_THROTTLE = Script("throttle")


@raises_storage_errors
class Throttle:
    def __init__(self, redis: Redis) -> None:
        self._batcher = Batcher(redis)
        self._unasked: dict[str, int] = {}
        """The requests let through since Redis last said that a caller was far from the limit.

        A caller with no entry is unknown or near the limit, so Redis is asked about their next request.
        """
        self._forget_at = 0.0

    def admit(self, caller: str, per_second: float) -> None:
        """Count a request, or refuse it. A whole second's worth may come at once.

        While a caller has used under half of that, a few requests at a time are counted here, and charged
        with the next that goes to Redis. So a busy client pays for one round trip in ten at the usual limit.
        """
        if time.monotonic() > self._forget_at:
            self._unasked, self._forget_at = {}, time.monotonic() + _REMEMBERED_SECONDS
        unasked = self._unasked.pop(caller, None)
        if unasked is not None and unasked + 1 < per_second * _UNASKED_SHARE:
            self._unasked[caller] = unasked + 1
            return
        cost = int(_SECOND / per_second)
        burst = max(cost, _SECOND)
        try:
            debt = self._batcher.run(_THROTTLE, [keys.throttle(caller)], cost, burst, cost * (unasked or 0))
        except ResponseError:  # This Redis takes no writes for now, and reads should go on.
            return
        if debt > burst:
            raise RateLimited(
                Reason(
                    f"you may send {per_second:g} requests a second; slow down",
                    fr="trop de demandes à la fois ; ralentissez",
                ),
                math.ceil((debt - burst) / _SECOND),
            )
        if debt < burst / 2:
            self._unasked.setdefault(caller, 0)
