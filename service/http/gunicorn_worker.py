"""A gunicorn worker that drops stalled clients, answers broken requests with a problem, and stops promptly.

Every use of a part of gunicorn that its manual does not promise is here. `pyproject.toml` bounds its version.
The master process imports this before gevent has patched anything, so it must not import the service.
"""

import atexit
import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple
from wsgiref.types import WSGIEnvironment

import gevent
from gevent.event import Event
from gevent.monkey import get_original
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.glogging import Logger
from gunicorn.http import errors, wsgi
from gunicorn.http.body import ChunkedReader
from gunicorn.workers.ggevent import GeventWorker

from service import diagnostics
from service.http.answer_writer import AnswerWriter
from service.http.plain_requests import of_the_connection, plain_request
from service.http.preemption import Preemption
from service.settings import Settings

logger = logging.getLogger(__name__)

_FIRST_REQUEST_SECONDS = 0.2
"""A connection that has just been accepted gets this long to bring its request."""
_MOST_DRAINED = 1 << 16
"""Up to this much of a body that no route has read is discarded, to keep its connection."""
_RECEIVED_AT_ONCE = 8192
_LINGER_SECONDS = 2
_LINGER_PIECE = 1 << 18
_FLUSH_SECONDS = 4
_UnpatchedSocket: type[socket.socket] = get_original("socket", "socket")


class Hooks(NamedTuple):
    """What the application wants done when its worker stops."""

    before_draining: Callable[[], None]
    after_draining: Callable[[], None]


hooks = Hooks(lambda: None, lambda: None)


def socket_of(environ: WSGIEnvironment) -> socket.socket:
    connection: socket.socket = environ["gunicorn.socket"]
    return connection


def parse_error_detail(error: Exception) -> str | None:
    """Say what is wrong with a request that gunicorn could not read, or None if that is not the error."""
    match error:
        case (
            TimeoutError()
            | errors.NoMoreData()
            | errors.InvalidChunkSize()
            | errors.ChunkMissingTerminator()
            | errors.InvalidChunkExtension()
        ):
            return "the body stopped coming, or its chunks are broken"
        case errors.LimitRequestLine():
            return "the path and its query are too long; 4,000 bytes will fit"
        case errors.LimitRequestHeaders():
            return "there are over 100 headers, or one is over 8,190 bytes"
        case errors.ParseException():
            return f"this is not valid HTTP/1.1: {str(error)[:200]}"
    return None


def shut_down(connection: socket.socket, how: int) -> None:
    """End a connection that another greenlet is using. Past gevent, nothing is raised in that one.

    It opens no file, since idle connections must be closed above all when they have used up the limit.
    """
    with suppress(OSError, ValueError):  # The second is for one that is closed already.
        borrowed = _UnpatchedSocket(fileno=connection.fileno())
        try:
            borrowed.shutdown(how)
        finally:
            borrowed.detach()


def _has_much_unread(request: Any) -> bool:
    reader = request.body.reader
    if isinstance(reader, ChunkedReader):
        return reader.parser is not None
    return getattr(reader, "length", 0) > _MOST_DRAINED


def _linger(connection: socket.socket, seconds: float) -> None:
    """End our side, and discard what the client still sends, for `seconds` at most.

    Closing a socket with unread data resets the connection, and a client that sends its whole body before
    it reads would never see the answer.
    """
    until = time.monotonic() + seconds
    with suppress(OSError):
        connection.shutdown(socket.SHUT_WR)
        connection.settimeout(_LINGER_SECONDS)
        while time.monotonic() < until and connection.recv(_LINGER_PIECE):
            gevent.sleep(0.001)


class Log(Logger):  # type: ignore[misc]
    """Gives gunicorn's own lines the form of ours."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        for handler in self.error_log.handlers:
            handler.setFormatter(diagnostics.Formatter(Settings.from_environment()))


class GracefulWorker(GeventWorker):  # type: ignore[misc]
    """On SIGTERM, streams, long polls and idle connections end at once, and other requests finish."""

    def init_process(self) -> None:
        self._stopping: Event | None = None
        self._idle: dict[socket.socket, float] = {}
        """The connections that are between requests, and since when. The oldest is first."""
        # A request reads some twenty settings, each through a slow `__getattr__`. None changes from here on.
        self.cfg.__dict__.update({name: setting.get() for name, setting in self.cfg.settings.items()})
        super().init_process()

    def run(self) -> None:
        connections = Pool(self.worker_connections)
        self._client_timeout, self._stopping = Settings.from_environment().slow_client_seconds, Event()
        servers = [StreamServer(own, partial(self.handle, own), spawn=connections) for own in self.sockets]
        preemption = Preemption()
        preemption.start()
        atexit.register(preemption.stop)
        for server in servers:
            server.max_accept = 1 if self.cfg.workers > 1 else 100  # So that the processes take turns.
            server.start()
        while self.alive:
            self.notify()
            self._stopping.wait(1)
            self._close_idle(self.cfg.keepalive)

        for server in servers:
            server.close()
        hooks.before_draining()
        if not connections.join(_FIRST_REQUEST_SECONDS):
            self._close_idle(0)
            connections.join(self.cfg.graceful_timeout)
        gevent.spawn(hooks.after_draining).join(_FLUSH_SECONDS)

    def _close_idle(self, seconds: float) -> None:
        """One look each second is far cheaper than a timer for each request."""
        before = time.monotonic() - seconds
        for connection in list(takewhile(lambda one: self._idle[one] <= before, self._idle)):
            shut_down(connection, socket.SHUT_RD)

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        if self._stopping is not None:
            gevent.get_hub().loop.run_callback_threadsafe(self._stopping.set)

    def handle(self, listener: socket.socket, client: socket.socket, addr: Any) -> None:
        self._idle[client] = time.monotonic()
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle.pop(client, None)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """A request that cannot be parsed gets a problem like any other, and not gunicorn's HTML."""
        if req is not None or not isinstance(exc, errors.ParseException):
            super().handle_error(req, client, addr, exc)
            return
        from service.http.problems import problem_for

        self.log.warning("refused a request that could not be parsed (%s)", type(exc).__name__)
        reply = problem_for(exc)
        reply.headers["Connection"] = "close"
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {reply.status}\r\n{reply.headers}".encode() + reply.data)
        _linger(client, self._client_timeout)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:
        """Answer a request that gunicorn has read, and then any plain ones that follow on its connection.

        Raising `StopIteration` is how gunicorn is told to close the connection.
        """
        environ = wsgi.create(req, sock, addr, listener_name, self.cfg)[1]
        if not self._answer(environ, req.version, lambda: req.should_close() or _has_much_unread(req)):
            if _has_much_unread(req) and self.alive:
                _linger(sock, self._client_timeout)
            raise StopIteration
        if req.unreader.buf.getbuffer().nbytes:  # Requests that are sent in a row would never wait for I/O.
            gevent.sleep(0.001)
        elif getattr(req.body.reader, "length", None) == 0:
            environ = of_the_connection(environ)
            req.unreader.unread(self._answer_plain_requests(sock, environ))

    def _answer_plain_requests(self, sock: socket.socket, connection: WSGIEnvironment) -> bytes:
        """Return what has come of the first request that is not plain."""
        while True:
            received = sock.recv(_RECEIVED_AT_ONCE)
            environ = plain_request(received, connection)
            if environ is None:
                return received
            if not self._answer(environ, (1, 1), lambda: False):
                raise StopIteration
            del environ  # An idle connection should not keep its last game in memory.

    def _answer(
        self, environ: WSGIEnvironment, version: tuple[int, int], must_close: Callable[[], bool]
    ) -> bool:
        """Return whether the connection can take another request."""
        sock = socket_of(environ)
        del self._idle[sock]
        sock.settimeout(self._client_timeout)
        writer = AnswerWriter(
            sock, environ["REQUEST_METHOD"], version, lambda: must_close() or not self.alive
        )
        try:
            writer.write_all(self.wsgi(environ, writer.start_response))
        except TimeoutError:
            logger.info("dropped a client that had stopped reading")
            raise StopIteration from None
        except gevent.GreenletExit:
            raise StopIteration from None
        except Exception as error:
            if isinstance(error, OSError) or not writer.started:
                raise
            logger.exception("an answer failed after it had begun")
            raise StopIteration from None
        self._idle[sock] = time.monotonic()
        sock.settimeout(None)
        return self.alive and not writer.closes
