"""Yielding in long computations. Under gevent, a request that does no I/O keeps all others waiting."""

import time

_SLICE_SECONDS = 0.005
# A sleep of zero would not have gevent look at its sockets.
_REST_SECONDS = 0.001


class Pacer:
    """Call it often during long work. Every few milliseconds it lets other requests in."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def __call__(self) -> None:
        if time.monotonic() - self._since > _SLICE_SECONDS:
            time.sleep(_REST_SECONDS)
            self._since = time.monotonic()
