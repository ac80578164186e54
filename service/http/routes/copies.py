"""What a log makes possible: fork, export and import."""

from functools import partial

from flask import Response

from schemas.answers import CreatedGame
from schemas.copies import ExportQuery, ForkRequest, ImportQuery
from schemas.queries import InWords
from service.bots.registry import Bots
from service.games import copies, creation
from service.games.commands import Games
from service.http.endpoint import BYTES, Media, Routes
from service.http.replies import PRIVATE, created_reply
from service.http.request import ApiRequest
from service.http.routes.games import viewer_of
from service.players.creators import draft_by
from service.refusals import UnsupportedMediaType
from service.settings import Settings
from service.storage.redis.players import PlayerStore
from treering.table.export import MEDIA_TYPE, exported_to
from treering.table.reading import Limits

route = Routes("Copies")

_EXPORT = Media(MEDIA_TYPE, "JSON Lines: a header, then an `Event` on each line")
# JSON Lines has no registered media type, and these are all in use.
_JSON_LINES = (MEDIA_TYPE, "application/ndjson", "application/jsonl", "application/jsonlines", BYTES)


@route(
    "POST /v1/games/{game_id}/fork",
    {201: CreatedGame},
    body=ForkRequest,
    body_required=False,
    query=InWords,
    token="optional",
    gate="games",
    token_opens_gate=True,
)
def fork_game(
    request: ApiRequest, game_id: str, *, games: Games, bots: Bots, player_store: PlayerStore
) -> Response:
    """Make a new game from the first events of this one.

    The fork draws its own chance from then on, and outlives its parent. A running game with secrets cannot
    be forked. A player's token stands in for an API key if they sit in this game or in the fork.
    """
    creator, body = request.creator(), request.body()

    def draft() -> creation.Draft:
        parent = games.load(game_id, request.caller().without_player_token())
        fork = partial(copies.fork, games, bots, parent)
        return draft_by(creator, body, player_store, fork, sat_in_parent=bool(parent.permissions.seats))

    return created_reply(creation.create(games, draft, request.idempotent()), request.query["text"])


@route("GET /v1/games/{game_id}/export", {200: _EXPORT}, query=ExportQuery, token="optional")
def export_game(request: ApiRequest, game_id: str, *, games: Games) -> Response:
    """Export a game as JSON Lines.

    It is whole once the game has ended, and always for a game without secrets. Otherwise it holds the
    caller's view.
    """
    game = request.load_game(game_id)
    viewer = viewer_of(request, game)
    if request.query["view_as"] is None:
        viewer = exported_to(viewer, game.table)
    saved_as = f'attachment; filename="{game.table.setup.kind}-{game.id}.jsonl"'
    headers = {**PRIVATE, "Content-Disposition": saved_as}
    return Response(copies.exported(games, game, viewer), headers=headers, content_type=MEDIA_TYPE)


@route("POST /v1/games/import", {201: CreatedGame}, body=_EXPORT, query=ImportQuery, gate="games")
def import_game(request: ApiRequest, *, games: Games, settings: Settings) -> Response:
    """Import a whole export, finished or not, as a new game.

    It may have 64 MiB and 250,000 events, unless the operator has set other limits. It is `verified` if
    today's rules give every one of them.
    """
    if request.flask.mimetype not in _JSON_LINES:
        raise UnsupportedMediaType(f"send the export as it is, with the header `Content-Type: {MEDIA_TYPE}`")
    limits = Limits(settings.max_import_bytes, settings.max_import_events)
    data = request.read(limits.bytes)
    created = creation.create(
        games, lambda: copies.imported(data, request.query["visibility"], limits), request.idempotent()
    )
    return created_reply(created, request.query["text"])
