"""One signed call: with a total deadline, a cap on the answer, and no redirect. It needs gevent."""

import ssl
import time
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

import gevent
import httpcore
import msgspec

from service.clock import now
from service.storage.redis.counters import Counters
from service.tokens import digest
from service.webhooks.addresses import AddressGuard, BadAddress, parse_url
from treering.client.signing import signed_headers
from treering.table.times import rfc3339
from treering.version import __version__

LARGEST_ANSWER = 64 * 1024

_CONNECT_SECONDS = 2.0
"""Short, so that a lost packet leaves time for another attempt inside a five-second clock."""


class Message(NamedTuple):
    id: str
    type: str
    body: bytes

    @classmethod
    def of(cls, kind: str, data: Mapping[str, object], identity: str) -> "Message":
        """A call whose `webhook-id` follows from `identity`, so that any worker's retry has the same one."""
        return cls(f"msg_{digest(identity)[:24]}", kind, msgspec.json.encode(envelope(kind, data)))


def envelope(kind: str, data: Mapping[str, object]) -> dict[str, object]:
    return {"type": kind, "timestamp": rfc3339(now()), "data": data}


class Reply(NamedTuple):
    seconds: float
    status: int | None = None
    body: bytes = b""
    failure: str | None = None
    """Why this is not a whole 2xx answer."""
    timed_out: bool = False

    @property
    def outcome(self) -> str:
        if self.timed_out:
            return "timeout"
        return "answered" if not self.failure else "bad_answer" if self.status else "unreachable"


class _OutOfTime(Exception):
    pass


class _GuardedNetwork(httpcore.SyncBackend):
    def __init__(self, guard: AddressGuard) -> None:
        self._guard = guard

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore.NetworkStream:
        *first, last = self._guard.resolve(host, port)
        for address in first:
            try:
                return super().connect_tcp(address, port, _CONNECT_SECONDS)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return super().connect_tcp(last, port, _CONNECT_SECONDS)


class Sender:
    def __init__(self, guard: AddressGuard, counters: Counters) -> None:
        self._counters = counters
        self.guard = guard
        # A pool for each URL, so that calls to one never wait on another's connections.
        self._pool_for = lru_cache(maxsize=512)(self._new_pool)

    def send(self, url: str, secret: str, message: Message, seconds: float) -> Reply:
        started, status, body = time.monotonic(), None, bytearray()
        failure, timed_out = None, False
        try:
            with gevent.Timeout(seconds, _OutOfTime()), self._post(url, secret, message) as response:
                status = response.status
                for chunk in response.iter_stream():
                    body += chunk
                    if len(body) > LARGEST_ANSWER:
                        failure = f"the answer is over {LARGEST_ANSWER // 1024} KiB"
                        break
        except BadAddress as error:
            failure = str(error)
        except _OutOfTime:
            failure, timed_out = f"no whole answer came within {seconds:.1f} s", True
        except (httpcore.TimeoutException, httpcore.NetworkError, httpcore.ProtocolError) as error:
            failure = f"the call failed: {error}"[:200]
        if not failure and status and not 200 <= status < 300:
            redirect = ", and redirects are not followed" if 300 <= status < 400 else ""
            failure = f"the answer has status {status}{redirect}"
        reply = Reply(time.monotonic() - started, status, bytes(body), failure, timed_out)
        self._counters.count("webhook_calls", message.type, reply.outcome)
        self._counters.time("webhook_duration_seconds", message.type, seconds=reply.seconds)
        return reply

    def _post(self, url: str, secret: str, message: Message) -> Any:
        parsed = parse_url(url)
        target = httpcore.URL(
            scheme=parsed.raw_scheme, host=parsed.raw_host, port=parsed.port, target=parsed.raw_path
        )
        headers = {"host": parsed.netloc.decode(), "user-agent": f"Treering/{__version__}"}
        headers |= signed_headers(secret, message.id, message.body)
        return self._pool_for(url).stream("POST", target, headers=list(headers.items()), content=message.body)

    def _new_pool(self, url: str) -> httpcore.ConnectionPool:
        return httpcore.ConnectionPool(
            ssl_context=_tls() if url.lower().startswith("https") else None,
            max_connections=None,
            max_keepalive_connections=4,
            keepalive_expiry=4,  # Node closes an idle connection after five seconds.
            network_backend=_GuardedNetwork(self.guard),
        )


@cache
def _tls() -> ssl.SSLContext:
    return httpcore.default_ssl_context()
