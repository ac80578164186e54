"""One signed call: with a total deadline, a cap on the answer, and no redirect. It needs gevent."""

import ssl
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache, partial
from typing import NamedTuple

import gevent
import httpcore
import msgspec

from service.clock import now
from service.storage.redis.counters import Counters
from service.tokens import digest
from service.webhooks.addresses import AddressGuard, BadAddress
from service.webhooks.certificates import why_refused
from service.webhooks.connections import Connections
from service.webhooks.retry_after import retry_time
from treering.client.signing import signed_headers
from treering.client.unpacking import LARGEST_PACKED, UNNEEDED_BODY_SECONDS, BadAnswer, unpacked
from treering.table.times import rfc3339
from treering.version import __version__

_HEADERS = {"user-agent": f"Treering/{__version__}", "accept-encoding": "identity"}


class Message(NamedTuple):
    id: str
    type: str
    body: bytes

    @classmethod
    def of(cls, kind: str, data: Mapping[str, object], identity: str, happened_at: int) -> "Message":
        """Return a call that any worker's retry makes again, byte for byte.

        Its `webhook-id` follows from `identity`, which must change whenever `data` or `happened_at` does.
        """
        return cls(
            f"msg_{digest(identity)[:24]}", kind, msgspec.json.encode(envelope(kind, data, happened_at))
        )


def envelope(kind: str, data: Mapping[str, object], happened_at: int) -> dict[str, object]:
    return {"type": kind, "timestamp": rfc3339(happened_at), "data": data}


class Reply(NamedTuple):
    seconds: float
    status: int | None = None
    body: bytes = b""
    failure: str | None = None
    """Why the call did not succeed."""
    timed_out: bool = False
    retry_at: int | None = None
    """The time before which the receiver asked, with `Retry-After`, not to be called again."""

    @property
    def outcome(self) -> str:
        if self.timed_out:
            return "timeout"
        return "answered" if not self.failure else "bad_answer" if self.status else "unreachable"


class _OutOfTime(Exception):
    pass


class _Received:
    """As much of an answer as has come."""

    def __init__(self) -> None:
        self.status: int | None = None
        self.retry_at: int | None = None
        self.body_counts = False
        self.body = bytearray()

    def read(self, response: httpcore.Response, asks: bool) -> None:
        self.status = status = response.status
        self.body_counts = asks and 200 <= status < 300 and status not in (202, 204)
        if status >= 400:
            self.retry_at = retry_time(_header(response, b"retry-after"), now())
        with gevent.Timeout(None if self.body_counts else UNNEEDED_BODY_SECONDS, _OutOfTime()):
            for chunk in response.iter_stream():
                self.body += chunk
                if len(self.body) > LARGEST_PACKED:
                    break
        self.body[:] = unpacked(bytes(self.body), _header(response, b"content-encoding"))


def _header(response: httpcore.Response, name: bytes) -> str:
    return b", ".join(value for key, value in response.headers if key.lower() == name).decode("latin-1")


class Sender:
    def __init__(self, guard: AddressGuard, counters: Counters) -> None:
        self._counters = counters
        self.guard = guard
        self._connections_to = lru_cache(maxsize=512)(partial(Connections, guard))

    def send(
        self, url: str, secrets: str | Sequence[str], message: Message, seconds: float, *, asks: bool = False
    ) -> Reply:
        """Make one attempt at a call. Only its status counts, unless it `asks` for an answer in the body."""
        started, received = time.monotonic(), _Received()
        failure, timed_out = None, False
        try:
            with gevent.Timeout(seconds, _OutOfTime()), self._post(url, secrets, message) as response:
                received.read(response, asks)
        except (BadAddress, BadAnswer) as error:
            failure = str(error)
        except _OutOfTime:
            failure, timed_out = f"no whole answer came within {seconds:.1f} s", True
        except (httpcore.TimeoutException, httpcore.NetworkError, httpcore.ProtocolError) as error:
            failure = _failure_of(error)
        if received.status and not received.body_counts:
            failure, timed_out = _failure_of_status(received.status), False
        took = time.monotonic() - started
        reply = Reply(took, received.status, bytes(received.body), failure, timed_out, received.retry_at)
        self._counters.count("webhook_calls", message.type, reply.outcome)
        self._counters.time("webhook_duration_seconds", message.type, seconds=reply.seconds)
        return reply

    def _post(
        self, url: str, secrets: str | Sequence[str], message: Message
    ) -> AbstractContextManager[httpcore.Response]:
        headers = _HEADERS | signed_headers(secrets, message.id, message.body)
        return self._connections_to(url).post(headers, message.body)


def _failure_of(error: Exception) -> str:
    cause = error.args[0] if error.args else None
    if isinstance(cause, ssl.SSLCertVerificationError):
        return why_refused(cause)
    return f"the call failed: {error}"[:200]


def _failure_of_status(status: int) -> str | None:
    if 200 <= status < 300:
        return None
    redirect = ", and redirects are not followed" if 300 <= status < 400 else ""
    return f"the answer has status {status}{redirect}"
