"""What gunicorn is taught about ending things: stalled clients, broken requests, and itself.

Its master process imports this before gevent has patched anything, so it must not import the service.
"""

import logging
import socket
from contextlib import suppress
from functools import partial
from typing import Any

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.glogging import Logger
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from service import diagnostics
from service.http.cork import Corked
from service.settings import Settings

logger = logging.getLogger(__name__)

_LAST_CALL_SECONDS = 0.2
"""A connection that has just been accepted gets this long to bring its request."""


def shut_down(connection: socket.socket, how: int) -> None:
    """End a connection that another greenlet is using. Through a copy, gevent raises nothing in that one."""
    with suppress(OSError), connection.dup() as copy:
        copy.shutdown(how)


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
        service, connections = self.wsgi.service, Pool(self.worker_connections)
        self._patience, self._stopping = service.settings.slow_client_seconds, Event()
        servers = [StreamServer(own, partial(self.handle, own), spawn=connections) for own in self.sockets]
        for server in servers:
            server.max_accept = 1 if self.cfg.workers > 1 else 100  # So that the processes take turns.
            server.start()
        while self.alive:
            self.notify()
            self._stopping.wait(1)

        for server in servers:
            server.close()
        service.bells.dismiss()
        if not connections.join(_LAST_CALL_SECONDS):
            for connection in list(self._idle.values()):
                shut_down(connection, socket.SHUT_RD)
            connections.join(self.cfg.graceful_timeout)
        gevent.spawn(service.tallies.flush).join(0.5)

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
        if req is not None or not isinstance(exc, ParseException):
            super().handle_error(req, client, addr, exc)
            return
        from service.http.problems import problem_for

        self.log.warning("refused a request that could not be parsed (%s)", type(exc).__name__)
        reply = problem_for(exc)
        reply.headers["Connection"] = "close"
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {reply.status}\r\n{reply.headers}".encode() + reply.data)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:
        client = self._idle.pop(gevent.getcurrent())
        client.settimeout(self._patience)
        try:
            with Corked(sock) as answering:
                super().handle_request(listener_name, req, answering, addr)
        except TimeoutError:
            logger.info("dropped a client that had stopped reading")
            raise StopIteration from None  # This is how gunicorn is told to close a connection.
        if not self.alive:
            raise StopIteration
        client.settimeout(None)
        self._idle[gevent.getcurrent()] = client
