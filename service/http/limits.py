"""The limits on each caller. Local mode has none.

A caller is a token that has been seen to work, or else an operator's key, or else an address. A token that
somebody made up never works, so its requests count against the address that they come from.
"""

import select
import socket
from collections.abc import Callable
from contextlib import ExitStack
from wsgiref.types import WSGIEnvironment

from cachetools import LRUCache
from flask import Response
from gevent.monkey import get_original

from service.api_keys import ApiKeys
from service.http.endpoint import Endpoint
from service.http.gunicorn_worker import shut_down, socket_of
from service.http.middleware import CLIENT
from service.http.origins import subscriber_of
from service.refusals import RateLimited
from service.settings import Settings
from service.storage.redis.throttle import Throttle
from service.tokens import digest
from treering.games.refusals import Reason

_REMEMBERED_TOKENS = 20_000
_MOST_LINGERING = 500
"""A stream only learns that its client has gone at its next heartbeat, and a long poll when it ends."""

# gevent's own would let other requests in between counting a caller's streams and adding one.
_poll: Callable[[], "select.poll"] = get_original("select", "poll")


class Limits:
    def __init__(self, *, settings: Settings, api_keys: ApiKeys, throttle: Throttle) -> None:
        self._settings, self._api_keys, self._throttle = settings, api_keys, throttle
        self._working_tokens: LRUCache[str, None] = LRUCache(_REMEMBERED_TOKENS)
        self._open: dict[str, list[socket.socket]] = {}

    def within(
        self, environ: WSGIEnvironment, endpoint: Endpoint, waits: bool, handle: Callable[[], Response]
    ) -> Response:
        """Handle a request unless its caller is over a limit. One that `waits` holds its connection open."""
        settings = self._settings
        token = _token_in(environ)
        caller = self._caller(environ, token)
        if settings.requests_per_second:
            self._throttle.admit(caller, settings.requests_per_second)
        if waits and settings.streams_per_caller:
            reply = self._holding(caller, socket_of(environ), handle)
        else:
            reply = handle()
        if token and not endpoint.ignores_unknown_token:
            self._working_tokens[token] = None
        return reply

    def _caller(self, environ: WSGIEnvironment, token: str | None) -> str:
        if token is not None and token in self._working_tokens:
            return token
        key = environ.get("HTTP_X_API_KEY", "")
        return digest(key) if self._api_keys.holds(key) else subscriber_of(environ[CLIENT])

    def _holding(self, caller: str, connection: socket.socket, handle: Callable[[], Response]) -> Response:
        most, held = self._settings.streams_per_caller, self._open.get(caller, [])
        if len(held) >= most and len(held) - min(_hung_up(held), _MOST_LINGERING) >= most:
            raise RateLimited(
                Reason(
                    f"you may have {most} streams and long polls open; close one first",
                    fr=f"vous pouvez suivre {most} parties à la fois ; fermez-en une d’abord",
                )
            )
        self._open.setdefault(caller, []).append(connection)
        with ExitStack() as holding:
            holding.callback(self._release, caller, connection)
            reply = handle()
            reply.call_on_close(holding.pop_all().close)
        return reply

    def _release(self, caller: str, connection: socket.socket) -> None:
        self._open[caller].remove(connection)
        if not self._open[caller]:
            del self._open[caller]


def _token_in(environ: WSGIEnvironment) -> str | None:
    """Return the hash of the bearer token, however the header is spaced."""
    token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")[2].strip()
    return digest(token) if token else None


def _hung_up(connections: list[socket.socket]) -> int:
    """Count the connections that have ended. A waiting client sends nothing, so one that does is cut off."""
    by_number, poll = {connection.fileno(): connection for connection in connections}, _poll()
    for number in by_number:
        poll.register(number, select.POLLIN)
    ended = poll.poll(0)
    for number, _ in ended:
        shut_down(by_number[number], socket.SHUT_RDWR)
    return len(ended)
