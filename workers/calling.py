"""What all webhook jobs share: a limit on calls to one URL, and the wait before another attempt."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from service.clock import now
from service.store.ledger import Unfinished

MOST_CALLS_TO_ONE_URL = 64

_SHORTEST_WAIT_MS, _LONGEST_WAIT_MS = 250, 10 * 60 * 1000
_in_flight: Counter[str] = Counter()


class Postponed(Exception):
    """The work must wait for room."""


@contextmanager
def line_to(url: str) -> Iterator[None]:
    """One of the lines to a URL. A bot that hangs in many games then cannot take up the whole pool."""
    if _in_flight[url] >= MOST_CALLS_TO_ONE_URL:
        raise Postponed
    _in_flight[url] += 1
    try:
        yield
    finally:
        _in_flight[url] -= 1
        if not _in_flight[url]:
            del _in_flight[url]


def back_off(failing_since: int, longest_ms: int = _LONGEST_WAIT_MS) -> Unfinished:
    """Wait as long again as it has been failing, which doubles the wait with no count to keep."""
    time = now()
    return Unfinished(time + max(min(time - failing_since, longest_ms, _LONGEST_WAIT_MS), _SHORTEST_WAIT_MS))
