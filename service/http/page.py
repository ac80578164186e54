"""The web page and the API reference: static files, which use the API as any other client does."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

page = Blueprint("page", __name__)

_STATIC = Path(__file__).with_name("static")
_SWAGGER_UI = Path(str(files("flask_swagger_ui") / "dist"))

_OWN_FILES_ONLY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# With Trusted Types the browser refuses to parse any string as markup, so a name cannot become any.
_PAGE_POLICY = f"{_OWN_FILES_ONLY}; require-trusted-types-for 'script'"
# Swagger UI has pictures inside its stylesheet, and aligns with style attributes.
_DOCS_POLICY = f"{_OWN_FILES_ONLY}; img-src 'self' data:; style-src-attr 'unsafe-inline'"

# Python takes these from the system's tables, and a browser refuses a module of the wrong type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@page.get("/")
@page.get("/play/<game_id>")
@page.get("/replay/<game_id>")
def show_page(game_id: str | None = None) -> Response:
    return _send(_STATIC, "index.html")


@page.get("/static/<path:name>")
def send_page_file(name: str) -> Response:
    return _send(_STATIC, name)


@page.get("/docs")
def show_docs() -> Response:
    return _send(_STATIC, "docs/index.html", _DOCS_POLICY)


@page.get("/docs/<any('swagger-ui-bundle.js', 'swagger-ui.css'):name>")
def send_swagger_file(name: str) -> Response:
    return _send(_SWAGGER_UI, name)


def _send(folder: Path, name: str, policy: str = _PAGE_POLICY) -> Response:
    reply = send_from_directory(folder, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix))
    reply.headers["Content-Security-Policy"] = policy
    reply.headers["X-Content-Type-Options"] = "nosniff"
    reply.headers["Referrer-Policy"] = "same-origin"
    return reply
