"""Building answers."""

from collections.abc import Mapping
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Response
from werkzeug.datastructures import Headers

from service.creation import Created
from service.games import Outcome, Visit
from treering.games.viewer import SPECTATOR, Viewer
from treering.games.voice import Language
from treering.table.document import document, shown_event

PRIVATE = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}
"""For answers about a game, which depend on who asks."""

SECRET = {"Cache-Control": "private, no-store", "Vary": "Authorization"}
"""For answers that hold tokens."""

_RENDERINGS_KEPT = 128
_rendered: dict[object, msgspec.Raw] = {}


class _JsonReply(Response):
    """It has a body and a length, so Werkzeug need not copy its headers in search of any to mend."""

    def get_wsgi_headers(self, environ: WSGIEnvironment) -> Headers:
        return self.headers


def json_reply(content: object, status: int = 200, headers: Mapping[str, str] = PRIVATE) -> Response:
    body = msgspec.json.encode(content) + b"\n"
    described = [*headers.items(), ("Content-Type", "application/json"), ("Content-Length", str(len(body)))]
    return _JsonReply([body], status, described)


def empty_reply(status: int = 204, headers: Mapping[str, str] = PRIVATE) -> Response:
    reply = Response(None, status, list(headers.items()))
    del reply.headers["Content-Type"]
    return reply


def game_of(visit: Visit, viewer: Viewer, language: Language | None) -> msgspec.Raw:
    """The document as JSON. A move's answer and every stream of the same viewer share one rendering."""
    metadata, table = visit.metadata, visit.table
    which = (metadata, table.version, table.time, viewer, language)
    if (rendered := _rendered.get(which)) is None:
        if len(_rendered) >= _RENDERINGS_KEPT:
            del _rendered[next(iter(_rendered))]
        shown = document(metadata, table, viewer, language)
        rendered = _rendered[which] = msgspec.Raw(msgspec.json.encode(shown))
    return rendered


def command_reply(outcome: Outcome, language: Language | None) -> Response:
    visit = outcome.visit
    viewer = Viewer(visit.standing.seat)
    events = [shown_event(entry, visit.table, viewer, language) for entry in outcome.entries]
    return json_reply({"events": events, "game": game_of(visit, viewer, language)})


def created_reply(created: Created, language: Language | None) -> Response:
    visit, secrets = created
    content = {
        "game": game_of(visit, SPECTATOR, language),
        "host_token": next(token for role, token in secrets.items() if role.type == "host"),
        "seat_tokens": {str(role.seat): token for role, token in secrets.items() if role.type == "seat"},
        "invites": {str(role.seat): token for role, token in secrets.items() if role.type == "invite"},
    }
    return json_reply(content, 201, {**SECRET, "Location": f"/v1/games/{visit.id}"})
