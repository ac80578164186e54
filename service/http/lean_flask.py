"""Flask without the steps that this service has no use for: sessions, request hooks, signals and coroutines.

Each method here is one that Flask's manual invites an application to replace.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, Response, request
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import Map, MapAdapter, Rule

_NO_SESSION = NullSession()


class _NoSessions(SessionInterface):
    def open_session(self, app: Flask, request: Request) -> NullSession:
        return _NO_SESSION


class _ApiRoutes(MapAdapter):
    """Remembers the routes of recent paths, since a game's clients send the same few again and again."""

    def match(self, path_info: str | None = None, method: str | None = None, *_: Any, **__: Any) -> Any:
        """To answer OPTIONS, Werkzeug asks for a `method` that no route has, and reads the refusal."""
        return _route_of(self.map, method or self.default_method, path_info or self.path_info)


@lru_cache(maxsize=2048)
def _route_of(routes: Map, method: str, path: str) -> tuple[Rule, Mapping[str, Any]]:
    return MapAdapter(routes, "", "/", "", "http", path, method).match(return_rule=True)


class LeanFlask(Flask):
    """`guard` may refuse any request by raising. Hooks such as `before_request` are never called."""

    session_interface = _NoSessions()

    def __init__(self, name: str, guard: Callable[[WSGIEnvironment], None] | None) -> None:
        super().__init__(name, static_folder=None)
        self._guard = guard

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """The API never redirects or builds a whole URL, so its routes are matched without the host."""
        if request is None or not request.environ["PATH_INFO"].startswith("/v1/"):
            return super().create_url_adapter(request)
        return _ApiRoutes(self.url_map, "", "/", "", "http", request.path, request.method)

    def full_dispatch_request(self) -> Response:
        try:
            if self._guard:
                self._guard(request.environ)
            answer: Any = self.dispatch_request()
        except Exception as error:
            answer = self.handle_user_exception(error)
        return answer if isinstance(answer, Response) else self.make_response(answer)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func

    def do_teardown_request(self, exc: BaseException | None = None) -> None:
        pass

    def do_teardown_appcontext(self, exc: BaseException | None = None) -> None:
        pass
