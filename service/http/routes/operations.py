"""Health checks, metrics, and the description of the API."""

import hashlib
import threading
from functools import cache
from io import BytesIO
from pathlib import Path

from flask import Response, current_app, send_file

from schemas.answers import Health
from service.http.endpoint import Media, Routes
from service.http.middleware import NO_OPERATION
from service.http.replies import json_reply
from service.http.request import ApiRequest
from service.read_models.metrics import Metrics
from service.storage.redis.heartbeat import Heartbeat
from service.storage.redis.notifier import Notifier
from treering.games import KINDS

route = Routes("Operations")

_UNCACHED = {"Cache-Control": "no-store"}
_HERE = Path(__file__).resolve()
# A wheel carries the file inside this package, and a checkout has it at the top.
_OPENAPI_PLACES = (_HERE.parents[1] / "openapi.yaml", _HERE.parents[3] / "openapi.yaml")
_generating = threading.Lock()


@route("GET /healthz", {200: Health})
def check_health(request: ApiRequest) -> Response:
    """Check that this web process is alive."""
    return json_reply({"status": "ok"}, headers=_UNCACHED)


@route("GET /readyz", {200: Health})
def check_readiness(request: ApiRequest, *, heartbeat: Heartbeat, notifier: Notifier) -> Response:
    """Check that a move can be stored.

    It writes to Redis and publishes, so one that is full, read-only or short of permissions is not ready.
    """
    heartbeat.beat("web")
    notifier.check()
    return json_reply({"status": "ready"}, headers=_UNCACHED)


@route("GET /metrics", {200: Media("text/plain", "The Prometheus text format")}, gate="metrics")
def get_metrics(request: ApiRequest, *, metrics: Metrics) -> Response:
    """Get metrics, summed over every process of the deployment.

    The key may also be sent as `Authorization: Bearer`, as Prometheus does.
    """
    operations = [NO_OPERATION, *(name for name in current_app.view_functions if "." not in name)]
    content_type = "text/plain; version=0.0.4; charset=utf-8"
    return Response(metrics.as_text(operations), headers=_UNCACHED, content_type=content_type)


@route(
    "GET /openapi.yaml",
    {200: Media("application/yaml", "This document", {"type": "object"}), 304: "It has not changed"},
)
def get_openapi(request: ApiRequest) -> Response:
    """Get the OpenAPI description of this API.

    It describes every game on this server, its plugins included.
    """
    if KINDS.plugins():
        with _generating:
            document, etag = _generated_openapi()
        return send_file(BytesIO(document), "application/yaml", etag=etag)
    return send_file(next(path for path in _OPENAPI_PLACES if path.exists()), "application/yaml")


@cache
def _generated_openapi() -> tuple[bytes, str]:
    from service.http.openapi import as_yaml  # It imports every route, this one included.

    document = as_yaml().encode()
    return document, hashlib.sha256(document).hexdigest()[:32]
