"""The web page and the API reference: static files, which use the API as any other client does."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory
from werkzeug.exceptions import NotFound

from service.http.problems import problem_for
from treering.games import KINDS
from treering.games.declarations import board_of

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

_EVERY_BOARD = ("game.js", "style.css", "cover.svg")
_BOARD_FILES = {*_MEDIA_TYPES, ".json", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".woff2", ".mp3", ".ogg"}


@page.get("/")
@page.get("/play/<game_id>", strict_slashes=False)
@page.get("/replay/<game_id>", strict_slashes=False)
@page.get("/bots", strict_slashes=False)
@page.get("/bots/<kind>", strict_slashes=False)
@page.get("/tournaments/<tournament_id>", strict_slashes=False)
@page.get("/players/<player_id>", strict_slashes=False)
def show_page(**_: str) -> Response:
    return _send(_STATIC, "index.html")


@page.get("/static/<path:name>")
def send_page_file(name: str) -> Response:
    return _send(_STATIC, name)


@page.get("/static/games/<kind>/<path:name>")
def send_board_file(kind: str, name: str) -> Response:
    """A file of a game's own board. What every board needs and this one lacks comes from the plain one."""
    own = _STATIC / "games" / kind if kind.isidentifier() else None
    if kind in KINDS and (brought := board_of(KINDS[kind])):
        # A plugin's folder may hold its Python source too.
        own = brought if Path(name).suffix.lower() in _BOARD_FILES else None
    if own is None:
        raise NotFound
    lacking = kind in KINDS and name in _EVERY_BOARD and not (own / name).is_file()
    return _send(_STATIC / "games" / "plain" if lacking else own, name)


@page.get("/docs", strict_slashes=False)
def show_docs() -> Response:
    return _send(_STATIC, "docs/index.html", _DOCS_POLICY)


@page.get("/docs/<any('swagger-ui-bundle.js', 'swagger-ui.css'):name>")
def send_swagger_file(name: str) -> Response:
    return _send(_SWAGGER_UI, name)


@page.app_errorhandler(NotFound)
def show_not_found(error: NotFound) -> Response:
    """Give a browser the page. Under `/v1/` all get a problem: some HTTP libraries ask for HTML too."""
    wanted = request.accept_mimetypes.best_match(["application/problem+json", "text/html"])
    if wanted != "text/html" or request.path.startswith("/v1/"):
        return problem_for(error)
    reply = Response((_STATIC / "index.html").read_bytes(), 404, mimetype="text/html")
    reply.headers["Cache-Control"] = "no-store"
    return _secured(reply, _PAGE_POLICY)


def _send(folder: Path, name: str, policy: str = _PAGE_POLICY) -> Response:
    return _secured(send_from_directory(folder, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix)), policy)


def _secured(reply: Response, policy: str) -> Response:
    reply.headers["Content-Security-Policy"] = policy
    reply.headers["X-Content-Type-Options"] = "nosniff"
    reply.headers["Referrer-Policy"] = "same-origin"
    return reply
