"""The Flask application."""

import re
from collections.abc import Callable

from flask import Flask, Request, Response, request
from werkzeug.routing import IntegerConverter

from service.access import require_key
from service.http.call import Call
from service.http.endpoint import Endpoint
from service.http.local_mode import require_local
from service.http.page import page
from service.http.problems import problem_for
from service.http.routes import ENDPOINTS
from service.root import Service


class _SeatConverter(IntegerConverter):
    regex = "[0-9]{1,2}"


def create_app(service: Service) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.url_map.converters["seat"] = _SeatConverter
    app.register_error_handler(Exception, problem_for)
    if service.settings.local:
        app.before_request(lambda: require_local(request))
    for endpoint in ENDPOINTS:
        rule = re.sub(r"\{(\w+)\}", r"<\1>", endpoint.path).replace("<seat>", "<seat:seat>")
        app.add_url_rule(rule, endpoint.handler.__name__, _view(service, endpoint), methods=[endpoint.method])
    app.register_blueprint(page)
    return app


def _view(service: Service, endpoint: Endpoint) -> Callable[..., Response]:
    def view(**parameters: object) -> Response:
        # The request itself and not Flask's proxy: it is quicker, and a stream outlives the context.
        own: Request = request._get_current_object()  # type: ignore[attr-defined]
        if endpoint.gate:
            require_key(service.settings, endpoint.gate, own.headers.get("X-API-Key"))
        return endpoint.handler(Call(service, endpoint, own), **parameters)

    return view
