"""The wall clock, in the unit that logs and deadlines use."""

import time


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000
