"""What a log makes possible: fork, export and import."""

from flask import Response

from schemas.answers import CreatedGame
from schemas.copies import ExportQuery, ForkRequest, ImportQuery
from schemas.queries import InWords
from service import copies, creation
from service.http.call import Call
from service.http.endpoint import Media, Routes
from service.http.replies import PRIVATE, created_reply
from service.http.routes.games import viewer_of
from service.refusals import UnsupportedMediaType
from treering.table.export import MEDIA_TYPE, exported_to
from treering.table.reading import Limits

route = Routes("Copies")

_EXPORT = Media(MEDIA_TYPE, "JSON Lines: a header, then an `Event` on each line")
# JSON Lines has no registered media type, and these are all in use.
_JSON_LINES = (MEDIA_TYPE, "application/ndjson", "application/jsonl", "application/jsonlines")


@route(
    "POST /v1/games/{game_id}/fork",
    {201: CreatedGame},
    body=ForkRequest,
    body_required=False,
    query=InWords,
    token="optional",
    gate="games",
)
def fork_game(call: Call, game_id: str) -> Response:
    """Make a new game from the first events of this one.

    The fork draws its own chance from then on, and outlives its parent. A running game with secrets cannot
    be forked.
    """
    request = call.body()

    def draft() -> creation.Draft:
        return copies.fork(call.games, call.service.bots, call.games.visit(game_id, call.caller()), request)

    return created_reply(creation.create(call.games, draft, call.attempt()), call.query["text"])


@route("GET /v1/games/{game_id}/export", {200: _EXPORT}, query=ExportQuery, token="optional")
def export_game(call: Call, game_id: str) -> Response:
    """Export a game as JSON Lines.

    It is whole once the game has ended, and always for a game without secrets. Otherwise it holds the
    caller's view.
    """
    visit = call.visit(game_id)
    viewer = viewer_of(call, visit)
    if call.query["view_as"] is None:
        viewer = exported_to(viewer, visit.table)
    saved_as = f'attachment; filename="{visit.table.setup.kind}-{visit.id}.jsonl"'
    headers = {**PRIVATE, "Content-Disposition": saved_as}
    return Response(copies.exported(call.games, visit, viewer), headers=headers, content_type=MEDIA_TYPE)


@route("POST /v1/games/import", {201: CreatedGame}, body=_EXPORT, query=ImportQuery, gate="games")
def import_game(call: Call) -> Response:
    """Import a whole export, finished or not, as a new game.

    It may have 64 MiB and 250,000 events, unless the operator has set other limits. It is `verified` if
    today's rules give every one of them.
    """
    if call.request.mimetype not in _JSON_LINES:
        raise UnsupportedMediaType(f"send the export as it is, with the header `Content-Type: {MEDIA_TYPE}`")
    limits = Limits(call.service.settings.max_import_bytes, call.service.settings.max_import_events)
    data = call.read(limits.bytes)
    created = creation.create(
        call.games, lambda: copies.imported(data, call.query["visibility"], limits), call.attempt()
    )
    return created_reply(created, call.query["text"])
