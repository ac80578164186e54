"""Building answers."""

from collections.abc import Mapping

import msgspec
from flask import Response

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


def json_reply(content: object, status: int = 200, headers: Mapping[str, str] = PRIVATE) -> Response:
    body = msgspec.json.encode(content) + b"\n"
    return Response(body, status, list(headers.items()), content_type="application/json")


def empty_reply(status: int = 204, headers: Mapping[str, str] = PRIVATE) -> Response:
    reply = Response(None, status, list(headers.items()))
    del reply.headers["Content-Type"]
    return reply


def game_of(visit: Visit, viewer: Viewer, language: Language | None) -> msgspec.Raw:
    """The document as JSON. A move's answer and every stream of the same viewer share one rendering."""
    which = (visit.heading, visit.table.version, visit.table.time, viewer, language)
    if which not in _rendered:
        if len(_rendered) >= _RENDERINGS_KEPT:
            del _rendered[next(iter(_rendered))]
        shown = document(visit.heading, visit.table, viewer, language)
        _rendered[which] = msgspec.Raw(msgspec.json.encode(shown))
    return _rendered[which]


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
