"""Every error leaves as an RFC 9457 problem."""

import logging
from http import HTTPStatus

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from schemas.problems import STATUS_OF
from service.http.gunicorn_worker import parse_error_detail
from service.refusals import TryLater, Unavailable
from service.storage.errors import DatabaseError, StorageError, StorageFull, WrongDatabase
from treering.games.refusals import InvalidRequest, Reason, Refusal
from treering.games.voice import Voice

logger = logging.getLogger(__name__)


def problem_for(error: Exception, voice: Voice | None = None) -> Response:
    """With a `voice`, the detail is in its language, wherever the refusal has words for a player."""
    said = error.told(voice) if voice and isinstance(error, Refusal) else str(error)
    match error:
        case InvalidRequest():
            return _problem(error.code, said, errors=[fault._asdict() for fault in error.faults])
        case TryLater():
            return _problem(error.code, said, {"Retry-After": str(error.seconds)})
        case Refusal():
            return _problem(error.code, said)
        case StorageFull():
            logger.error("Redis is full")
            return problem_for(
                Unavailable(
                    Reason(
                        "the store is full: games can be read, but not changed",
                        fr="le serveur est plein : les parties se consultent, mais ne se jouent plus",
                    ),
                    30,
                ),
                voice,
            )
        case DatabaseError():
            logger.warning("the archive is unavailable: %s", error.reason)
            cause = error.reason if isinstance(error, WrongDatabase) else "Games in play are not affected."
            reason = Reason(
                f"the archive of games is unavailable. {cause}",
                fr="les archives sont indisponibles ; les parties en cours continuent",
            )
            return problem_for(Unavailable(reason, 5), voice)
        case StorageError():
            logger.warning("Redis is unavailable: %s", error.reason)
            return problem_for(
                Unavailable(
                    Reason(
                        "the store is unavailable; retry with the same Idempotency-Key",
                        fr="le serveur est indisponible ; réessayez dans un instant",
                    )
                ),
                voice,
            )
        case _ if detail := parse_error_detail(error):
            return _problem("malformed_request", detail)
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return _problem("method_not_allowed", f"this route takes {allowed}", {"Allow": allowed})
        case HTTPException(code=404):
            return _problem("not_found", "there is no such route; /openapi.yaml lists them all")
        case HTTPException(code=int(status)) if status < 500:
            return _problem("malformed_request", error.description or "the request cannot be read")
    logger.error("%s failed", request.endpoint or "a request", exc_info=error)
    failure = Reason(
        "the server failed; its log has the cause", fr="le serveur a échoué ; son journal en donne la cause"
    )
    return _problem("internal_error", failure.told(voice) if voice else str(failure))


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
