"""Tests wait for a condition, never for a length of time."""

import inspect
import time


def wait_until(condition, timeout=30.0, interval=0.02):
    """Call `condition` until it gives something true, and return that."""
    give_up = time.monotonic() + timeout
    while not (outcome := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"still {outcome!r} after {timeout:g} s: {_described(condition)}")
        time.sleep(interval)
    return outcome


def _described(condition):
    try:
        return inspect.getsource(condition).strip()
    except (OSError, TypeError):
        return repr(condition)
