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
from typing import Any, NamedTuple
from wsgiref.types import WSGIEnvironment

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.glogging import Logger
from gunicorn.http import errors, wsgi
from gunicorn.http.body import ChunkedReader
from gunicorn.workers.ggevent import GeventWorker

from service import diagnostics
from service.http.answer_writer import AnswerWriter
from service.http.preemption import Preemption
from service.settings import Settings

logger = logging.getLogger(__name__)

_FIRST_REQUEST_SECONDS = 0.2
"""A connection that has just been accepted gets this long to bring its request."""
_MOST_DRAINED = 1 << 16
"""Up to this much of a body that no route has read is discarded, to keep its connection."""
_LINGER_SECONDS = 2
_LINGER_PIECE = 1 << 18
_FLUSH_SECONDS = 4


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
    """End a connection that another greenlet is using. Through a copy, gevent raises nothing in that one."""
    with suppress(OSError), connection.dup() as copy:
        copy.shutdown(how)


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
        self._idle: dict[object, socket.socket] = {}
        """The connections that are between requests, by their greenlets."""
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

        for server in servers:
            server.close()
        hooks.before_draining()
        if not connections.join(_FIRST_REQUEST_SECONDS):
            for connection in list(self._idle.values()):
                shut_down(connection, socket.SHUT_RD)
            connections.join(self.cfg.graceful_timeout)
        gevent.spawn(hooks.after_draining).join(_FLUSH_SECONDS)

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        if self._stopping is not None:
            gevent.get_hub().loop.run_callback_threadsafe(self._stopping.set)

    def handle(self, listener: socket.socket, client: socket.socket, addr: Any) -> None:
        self._idle[gevent.getcurrent()] = client
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle.pop(gevent.getcurrent(), None)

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
        """Raising `StopIteration` is how gunicorn is told to close the connection."""
        del self._idle[gevent.getcurrent()]
        sock.settimeout(self._client_timeout)
        writer = AnswerWriter(sock, req.method, req.version, partial(self._must_close, req))
        try:
            self._answer(wsgi.create(req, sock, addr, listener_name, self.cfg)[1], writer)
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
        self._idle[gevent.getcurrent()] = sock
        if writer.closes or not self.alive:
            if _has_much_unread(req) and self.alive:
                _linger(sock, self._client_timeout)
            raise StopIteration
        if req.unreader.buf.getbuffer().nbytes:  # Requests that are sent in a row would never wait for I/O.
            gevent.sleep(0.001)
        sock.settimeout(None)

    def _must_close(self, request: Any) -> bool:
        return request.should_close() or _has_much_unread(request) or not self.alive

    def _answer(self, environ: WSGIEnvironment, writer: AnswerWriter) -> None:
        body = self.wsgi(environ, writer.start_response)
        try:
            for piece in body:
                writer.write(piece)
            writer.finish()
        finally:
            if hasattr(body, "close"):
                body.close()
