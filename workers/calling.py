"""The wait before another attempt at a webhook call."""

from service.clock import now
from service.storage.records import Reschedule

_SHORTEST_WAIT_MS, _LONGEST_WAIT_MS = 250, 10 * 60 * 1000


def back_off(failing_since: int, longest_ms: int = _LONGEST_WAIT_MS) -> Reschedule:
    """Wait as long again as it has been failing, which doubles the wait with no count to keep."""
    time = now()
    return Reschedule(time + max(min(time - failing_since, longest_ms, _LONGEST_WAIT_MS), _SHORTEST_WAIT_MS))
