"""The `Retry-After` header, with which a receiver asks not to be called for a while."""

import re
from calendar import timegm
from email.utils import parsedate_to_datetime

LONGEST_MS = 60 * 60 * 1000


def retry_time(header: str, now: int) -> int | None:
    """Return the time that the header names, an hour away at most. None if it is unreadable or has passed."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header := header.strip()):
        wait_ms = float(header) * 1000
    else:
        try:
            wait_ms = timegm(parsedate_to_datetime(header).utctimetuple()) * 1000 - now
        except (ValueError, OverflowError):
            return None
    return now + round(min(wait_ms, LONGEST_MS)) if wait_ms > 0 else None
