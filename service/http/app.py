"""The Flask application."""

import re
from collections.abc import Callable
from functools import partial

from flask import Flask, Request, Response, request
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header
from werkzeug.routing import IntegerConverter

from service.http import qr_codes
from service.http.audit import audited
from service.http.endpoint import BYTES, Endpoint, Media
from service.http.event_source import for_event_source
from service.http.lean_flask import LeanFlask
from service.http.limits import Limits
from service.http.local_mode import require_local
from service.http.middleware import GAME, OPERATION, STATUS, WAITS
from service.http.page import page
from service.http.problems import problem_for
from service.http.request import ApiRequest, voice_asked_for
from service.http.routes import ENDPOINTS
from service.root import Service
from service.tokens import is_id

_LONGEST_ACCEPT = 2048
_UNLIMITED = ("/healthz", "/readyz")


class _SeatConverter(IntegerConverter):
    regex = "[0-9]{1,2}"


def create_app(service: Service) -> Flask:
    settings = service.settings
    guard = partial(require_local, welcome=settings.cors_origins) if settings.local else None
    app = LeanFlask(__name__, guard)
    app.url_map.merge_slashes = False
    app.url_map.converters["seat"] = _SeatConverter
    app.register_error_handler(Exception, _answer_to)
    limits = None if settings.local else service.inject(Limits)()
    for endpoint in (*ENDPOINTS, *qr_codes.route.endpoints):
        rule = re.sub(r"\{(\w+)\}", r"<\1>", endpoint.path).replace("<seat>", "<seat:seat>")
        view = _view(service, endpoint, None if endpoint.path in _UNLIMITED else limits)
        app.add_url_rule(rule, endpoint.handler.__name__, view, methods=[endpoint.method])
    app.register_blueprint(page)
    return app


def _answer_to(error: Exception) -> Response:
    problem = problem_for(error, voice_asked_for(request))
    request.environ[STATUS] = str(problem.status_code)
    return for_event_source(request.environ, problem)


def _view(service: Service, endpoint: Endpoint, limits: Limits | None) -> Callable[..., Response]:
    """Return Flask's view for an endpoint: it applies the limits, checks the key and calls the handler."""
    streams, may_wait = endpoint.path.endswith(("/stream", "/games/export")), "wait" in endpoint.query.fields
    sends_file = any(isinstance(answer, Media) and answer.is_file for answer in endpoint.answers.values())
    is_audited = endpoint.method != "GET" and endpoint.admin != "unused"
    handler, api_request = service.inject(endpoint.handler), service.inject(ApiRequest)

    def view(**parameters: str) -> Response:
        # The request itself and not Flask's proxy: it is quicker, and a stream outlives the context.
        own: Request = request._get_current_object()  # type: ignore[attr-defined]
        environ = own.environ
        environ[OPERATION] = endpoint.handler.__name__
        if is_id(game := parameters.get("game_id", "")):
            environ[GAME] = game
        if may_wait and own.query_string and _asks_to_wait(own):
            environ[WAITS] = True

        def handle() -> Response:
            key = environ.get("HTTP_X_API_KEY")
            if endpoint.admin == "required":
                service.api_keys.require_admin(key)
            elif endpoint.gate and not endpoint.token_opens_gate:
                service.api_keys.require(endpoint.gate, key)
            asked = api_request(endpoint, own)
            if asked.admin and is_audited:
                reply = audited(asked.admin, environ, parameters, partial(handler, asked, **parameters))
            else:
                reply = handler(asked, **parameters)
            if sends_file and _prefers_bytes(own, reply.mimetype or BYTES):
                reply.content_type = BYTES
            return reply

        return limits.within(environ, endpoint, streams or WAITS in environ, handle) if limits else handle()

    return view


def _prefers_bytes(own: Request, usual: str) -> bool:
    # The parser takes seconds over a header that is as long as it may be.
    accepted = parse_accept_header(own.environ.get("HTTP_ACCEPT", "")[:_LONGEST_ACCEPT], MIMEAccept)
    return accepted.best_match([usual, BYTES]) == BYTES


def _asks_to_wait(own: Request) -> bool:
    try:
        return own.args.get("wait", "0") != "0"
    except UnicodeDecodeError:  # `ApiRequest` will refuse it.
        return False
