"""The connections to one webhook URL, which are made only to addresses that the guard allows."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpcore

from service.webhooks.addresses import AddressGuard, parse_url
from service.webhooks.certificates import tls_context

_CONNECT_SECONDS = 2.0
"""Short, so that a lost packet leaves time for another attempt inside a five-second clock."""
_IDLE_SECONDS = 4
"""Node closes an idle connection after five."""
_MOST_IDLE = 16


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


class Connections:
    """httpcore's own pool polls every idle connection twice a call. This polls only the one that it uses."""

    def __init__(self, guard: AddressGuard, url: str) -> None:
        parsed = parse_url(url)
        self._host = parsed.netloc.decode()
        self._url = httpcore.URL(
            scheme=parsed.raw_scheme, host=parsed.raw_host, port=parsed.port, target=parsed.raw_path
        )
        self._network = _GuardedNetwork(guard)
        self._idle: deque[httpcore.HTTPConnection] = deque()

    @contextmanager
    def post(self, headers: Mapping[str, str], body: bytes) -> Iterator[httpcore.Response]:
        connection, fields = self._take(), [("host", self._host), *headers.items()]
        try:
            with connection.stream("POST", self._url, headers=fields, content=body) as response:
                yield response
        finally:
            if connection.is_available() and len(self._idle) < _MOST_IDLE:
                self._idle.append(connection)
            else:
                connection.close()

    def _take(self) -> httpcore.HTTPConnection:
        """The one that has been idle longest goes first, so that none is left open after it has expired."""
        while self._idle:
            connection = self._idle.popleft()
            if not connection.has_expired():
                return connection
            connection.close()
        return httpcore.HTTPConnection(
            self._url.origin,
            ssl_context=tls_context() if self._url.scheme == b"https" else None,
            keepalive_expiry=_IDLE_SECONDS,
            network_backend=self._network,
        )
