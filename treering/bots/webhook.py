"""A bot that the server calls."""

import os
import re
import socket
from collections import deque
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import msgspec

from treering.bots.function import BotFailed
from treering.bots.runner import BotRunner, log
from treering.client.problems import Problem, Unreachable
from treering.client.signing import BadSignature, verify
from treering.wire import Json

MAX_CALL_BYTES = 32 << 20


class WebhookServer(ThreadingTCPServer):
    """Answers the server's calls. Each connection gets a thread, so that a slow one holds up no other."""

    allow_reuse_address = os.name != "nt"  # On Windows it would let two programs share the port.
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, runner: BotRunner, secret: str, host: str, port: int) -> None:
        self.runner, self.secret = runner, secret
        self.failed: deque[str] = deque(maxlen=256)
        """The ids of the calls on which the function raised, so that a retry logs no second traceback."""
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), _CallHandler)

    @property
    def url(self) -> str:
        """The URL at which a server on this machine reaches it."""
        host, port = self.socket.getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class _CallHandler(BaseHTTPRequestHandler):
    server: WebhookServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 120

    def handle(self) -> None:
        with suppress(ConnectionError):  # The server hangs up at its deadline.
            super().handle()

    def do_POST(self) -> None:
        length = self.headers.get("content-length", "")
        if not re.fullmatch("[0-9]{1,12}", length) or int(length) > MAX_CALL_BYTES:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE if length else HTTPStatus.LENGTH_REQUIRED)
            return
        status, reply = self._reply(self.rfile.read(int(length)))
        content = b"" if reply is None else msgspec.json.encode(reply)
        self.send_response(status)
        if content:
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _reply(self, body: bytes) -> tuple[HTTPStatus, Json | None]:
        try:
            verify(self.server.secret, dict(self.headers), body)
        except BadSignature as error:
            log.warning("Refused a call: %s", error)
            return HTTPStatus.UNAUTHORIZED, {"detail": str(error)}
        call = msgspec.json.decode(body)
        if call["type"] not in ("turn.requested", "reaction.offered"):
            return HTTPStatus.NO_CONTENT, None
        if self.headers["webhook-id"] in self.server.failed:
            return HTTPStatus.INTERNAL_SERVER_ERROR, {"detail": "it has already failed on this call"}
        try:
            move = self.server.runner.decide(call["data"])
        except BotFailed as failure:
            self.server.failed.append(self.headers["webhook-id"])
            return HTTPStatus.INTERNAL_SERVER_ERROR, {"detail": failure.summary}
        except (Problem, Unreachable) as error:
            log.warning("The earlier events of a game could not be read: %s", error)
            return HTTPStatus.SERVICE_UNAVAILABLE, {"detail": str(error)}
        if move is None and call["type"] == "reaction.offered":
            return HTTPStatus.NO_CONTENT, None
        return HTTPStatus.OK, {"move": move}

    def log_message(self, format: str, *args: object) -> None:
        log.debug(format, *args)
