"""Answers a browser's `EventSource` with `retry:` in place of a 429 or 503, at which it would give up."""

from http import HTTPStatus
from wsgiref.types import WSGIEnvironment

from flask import Response

_PASSING = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


def for_event_source(environ: WSGIEnvironment, problem: Response) -> Response:
    """Return a stream that ends at once and says when to come back, if that is what the problem means."""
    if problem.status_code not in _PASSING or not _is_event_source(environ):
        return problem
    milliseconds = 1000 * int(problem.headers.get("Retry-After", 1))
    body = b"retry: %d\n: %b\n" % (milliseconds, problem.data)
    return Response(body, headers={"Cache-Control": "private, no-store"}, content_type="text/event-stream")


def _is_event_source(environ: WSGIEnvironment) -> bool:
    """The standard has it send both headers. Other clients can read a status, and get one."""
    return (
        environ["PATH_INFO"].endswith("/stream")
        and environ.get("HTTP_ACCEPT") == "text/event-stream"
        and "no-cache" in environ.get("HTTP_CACHE_CONTROL", "")
    )
