"""Building answers."""

from collections.abc import Callable, Mapping
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Response
from werkzeug.datastructures import Headers

from service.games.commands import CommandResult
from service.games.creation import CreatedGame
from service.http.large_answers import PIECE_BYTES, in_pieces
from service.http.rendering import rendered
from treering.games.viewer import SPECTATOR, Viewer
from treering.games.voice import Language
from treering.table.document import shown_event

PRIVATE = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}
"""For answers about a game, which depend on who asks."""

SECRET = {"Cache-Control": "private, no-store", "Vary": "Authorization"}
"""For answers that hold tokens."""


class BytesReply(Response):
    """Its body is bytes and its headers are complete, so Werkzeug need not wrap the one or mend the other."""

    def get_wsgi_headers(self, environ: WSGIEnvironment) -> Headers:
        return self.headers

    def call_on_close(self, func: Callable[[], object]) -> Callable[[], object]:
        self.direct_passthrough = False
        return super().call_on_close(func)


def json_reply(content: object, status: int = 200, headers: Mapping[str, str] = PRIVATE) -> Response:
    body = b"".join((content if isinstance(content, msgspec.Raw) else msgspec.json.encode(content), b"\n"))
    pieces, whole = in_pieces(body), len(body) <= PIECE_BYTES
    described = [*headers.items(), ("Content-Length", str(len(body)))]
    return BytesReply(pieces, status, described, content_type="application/json", direct_passthrough=whole)


def empty_reply(status: int = 204, headers: Mapping[str, str] = PRIVATE) -> Response:
    reply = Response(None, status, list(headers.items()))
    del reply.headers["Content-Type"]
    return reply


def command_reply(result: CommandResult, language: Language | None, viewer: Viewer | None = None) -> Response:
    game = result.game
    viewer = viewer or Viewer(game.permissions.seat)
    events = [shown_event(entry, game.table, viewer, language) for entry in result.entries]
    return json_reply({"events": events, "game": rendered(game, viewer, language)})


def created_reply(created: CreatedGame, language: Language | None) -> Response:
    game, tokens = created
    content = {
        "game": rendered(game, SPECTATOR, language),
        "host_token": next(token for role, token in tokens.items() if role.type == "host"),
        "seat_tokens": {str(role.seat): token for role, token in tokens.items() if role.type == "seat"},
        "invites": {str(role.seat): token for role, token in tokens.items() if role.type == "invite"},
    }
    return json_reply(content, 201, {**SECRET, "Location": f"/v1/games/{game.id}"})
