"""What all webhook jobs share: a limit on calls to one URL, and the wait before another attempt."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from service.clock import now
from service.storage.records import Reschedule

MOST_CALLS_TO_ONE_URL = 64

_SHORTEST_WAIT_MS, _LONGEST_WAIT_MS = 250, 10 * 60 * 1000
_in_flight: Counter[str] = Counter()


class TooManyCalls(Exception):
    """The URL has as many calls in flight as it may. The job must wait."""


@contextmanager
def call_slot(url: str) -> Iterator[None]:
    """Count a call against its URL's limit, so that a bot that hangs cannot take up the whole pool."""
    if _in_flight[url] >= MOST_CALLS_TO_ONE_URL:
        raise TooManyCalls
    _in_flight[url] += 1
    try:
        yield
    finally:
        _in_flight[url] -= 1
        if not _in_flight[url]:
            del _in_flight[url]


def back_off(failing_since: int, longest_ms: int = _LONGEST_WAIT_MS) -> Reschedule:
    """Wait as long again as it has been failing, which doubles the wait with no count to keep."""
    time = now()
    return Reschedule(time + max(min(time - failing_since, longest_ms, _LONGEST_WAIT_MS), _SHORTEST_WAIT_MS))
