"""Every error leaves as an RFC 9457 problem."""

import logging
from http import HTTPStatus

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from schemas.problems import STATUS_OF
from service.http.gunicorn_worker import parse_error_detail
from service.refusals import TryLater, Unavailable
from service.storage.errors import StorageError, StorageFull
from treering.games.refusals import InvalidRequest, Refusal

logger = logging.getLogger(__name__)


def problem_for(error: Exception) -> Response:
    match error:
        case InvalidRequest():
            return _problem(error.code, error.detail, errors=[fault._asdict() for fault in error.faults])
        case TryLater():
            return _problem(error.code, error.detail, {"Retry-After": str(error.seconds)})
        case Refusal():
            return _problem(error.code, error.detail)
        case StorageFull():
            logger.error("Redis is full")
            return problem_for(Unavailable("the store is full: games can be read, but not changed", 30))
        case StorageError():
            logger.warning("Redis is unavailable: %s", error.reason)
            return problem_for(Unavailable("the store is unavailable; retry with the same Idempotency-Key"))
        case _ if detail := parse_error_detail(error):
            return _problem("malformed_request", detail)
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return _problem("method_not_allowed", f"this route takes {allowed}", {"Allow": allowed})
        case HTTPException(code=404):
            return _problem("not_found", "there is no such route; /openapi.yaml lists them all")
        case HTTPException(code=int(status)) if status < 500:
            return _problem("malformed_request", error.description or "the request cannot be read")
    logger.error("%s %r failed", request.method, request.path, exc_info=error)
    return _problem("internal_error", "the server failed; its log has the cause")


def _problem(code: str, detail: str, headers: dict[str, str] | None = None, **more: object) -> Response:
    status = STATUS_OF[code]
    headers = {"Cache-Control": "private, no-store", "Vary": "Authorization", **(headers or {})}
    if status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    title = HTTPStatus(status).phrase
    content = {
        "type": "about:blank",
        "title": title,
        "status": status,
        "code": code,
        "detail": detail,
        **more,
    }
    body = msgspec.json.encode(content) + b"\n"
    return Response(body, status, headers, content_type="application/problem+json")
