"""The wait before another attempt at a webhook call."""

from service.clock import now
from service.storage.records import Reschedule

_SHORTEST_WAIT_MS, _LONGEST_WAIT_MS = 250, 10 * 60 * 1000


def back_off(
    failing_since: int, longest_ms: int = _LONGEST_WAIT_MS, *, retry_at: int | None = None
) -> Reschedule:
    """Wait as long again as it has been failing, which doubles the wait with no count to keep.

    It waits longer if the receiver asked for that: give the `retry_at` of its reply.
    """
    time = now()
    wait_ms = max(min(time - failing_since, longest_ms, _LONGEST_WAIT_MS), _SHORTEST_WAIT_MS)
    return Reschedule(max(time + wait_ms, retry_at or 0))
