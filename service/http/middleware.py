"""What every request passes on its way in and out: its id, CORS, its metrics and its line in the log."""

import logging
import os
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service import diagnostics
from service.http.origins import PREFLIGHT, Headers, Origins
from service.settings import Settings
from service.storage.redis.counters import Counters

logger = logging.getLogger(__name__)

CLIENT = "treering.client"
"""Where the client's address is put in a request's environment."""
OPERATION, GAME, WAITS = "treering.operation", "treering.game", "treering.waits"
"""Where a route notes its name, its game, and that it is a long poll."""
NO_OPERATION = "other"
STATUS = "treering.status"
"""The status to count and log, even if an `EventSource` is sent another."""

_REQUEST_ID = re.compile(r"[A-Za-z0-9._=-]{1,64}")
_PROBES = ("check_health", "check_readiness", "get_metrics")
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


class Middleware:
    def __init__(self, app: WSGIApplication, *, settings: Settings, counters: Counters) -> None:
        self._app = app
        self._counters = counters
        self._origins = Origins(settings)
        self._in_json = diagnostics.in_json(settings)
        self._level = settings.log_level

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started, request_id = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = os.urandom(8).hex()
        diagnostics.context.set({"request_id": request_id})
        environ.pop("HTTP_RANGE", None)  # A server may always send the whole.
        if environ["PATH_INFO"] == "/metrics":
            _take_bearer_as_key(environ)
        environ[CLIENT] = self._origins.client_of(environ)
        cors = self._origins.cors_headers(environ.get("HTTP_ORIGIN"))

        def answer(status: str, headers: Headers, *failure: Any) -> Any:
            self._record(environ, request_id, environ.get(STATUS, status[:3]), time.perf_counter() - started)
            return start_response(status, [*headers, *cors, ("X-Request-Id", request_id)], *failure)

        if (
            cors
            and environ["REQUEST_METHOD"] == "OPTIONS"
            and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
        ):
            answer("204 No Content", PREFLIGHT)
            return []
        return self._app(environ, answer)

    def _record(self, environ: WSGIEnvironment, request_id: str, status: str, seconds: float) -> None:
        operation = environ.get(OPERATION, NO_OPERATION)
        self._counters.count("http_requests", operation, status)
        if WAITS not in environ:
            self._counters.time("http_request_duration_seconds", operation, seconds=seconds)

        worth_a_line = self._in_json and (operation not in _PROBES or status != "200")
        if not (self._level == "debug" or (self._level == "info" and worth_a_line)):
            return
        # Not the path or the query, where a client may have put a token by mistake.
        fields = {
            "method": environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other",
            "operation": operation,
            "game": environ.get(GAME),
            "status": int(status),
            "duration_ms": round(seconds * 1000, 1),
            "client": environ[CLIENT],
        }
        if self._in_json:
            diagnostics.log_request({"request_id": request_id, **fields})
        else:
            logger.debug("%s", " ".join(f"{name}={value}" for name, value in fields.items() if value))


def _take_bearer_as_key(environ: WSGIEnvironment) -> None:
    """That is how Prometheus sends a key."""
    scheme, _, key = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() == "bearer":
        environ.setdefault("HTTP_X_API_KEY", key.strip())
