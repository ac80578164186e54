"""Finding games, and exporting many at once."""

import zlib
from collections.abc import Iterator

from flask import Response

from schemas.answers import LobbyPage
from schemas.search import BulkExportQuery, SearchQuery
from service.games.access import Authenticator, Caller
from service.http.endpoint import Media, Routes
from service.http.replies import PRIVATE, json_reply
from service.http.request import ApiRequest
from service.read_models.bulk_export import BulkExport
from service.read_models.listing import term
from service.read_models.search import Search
from service.refusals import Unauthorized
from service.storage.index_records import GameFilter
from service.tournaments.registry import Tournaments
from treering.table.export import MEDIA_TYPE
from treering.table.times import milliseconds_of

route = Routes("Games")

_LINES = Media(
    MEDIA_TYPE, "JSON Lines: a game on each line, with its `format`, `game`, `events` and `cursor`"
)
_GZIP = 16 + zlib.MAX_WBITS


@route(
    "GET /v1/games",
    {200: LobbyPage},
    query=SearchQuery,
    token="optional",
    ignores_unknown_token=True,
    errors=(501,),
)
def list_games(request: ApiRequest, *, search: Search, tournaments: Tournaments) -> Response:
    """List games, newest first: the public ones, unless a key or a token opens more.

    All filters combine. Those other than `kind` and `status` need a database.
    """
    page = search.page(_filter_of(request, tournaments), request.query["cursor"], request.query["limit"])
    return json_reply(page._asdict())


@route(
    "GET /v1/games/export",
    {200: _LINES},
    query=BulkExportQuery,
    token="optional",
    ignores_unknown_token=True,
    errors=(501,),
)
def export_games(
    request: ApiRequest, *, bulk_export: BulkExport, tournaments: Tournaments, authenticator: Authenticator
) -> Response:
    """Export every matching game that has ended, with its secrets.

    Games come in the order in which they were indexed as ended, so a line's `cursor` resumes after it, also
    on a later day. There is no closing line: a failure breaks the connection.
    """
    wanted = _filter_of(request, tournaments)
    lines = bulk_export.lines(wanted, request.query["cursor"])
    if not wanted.public_only:
        lines = _while_current(lines, request.caller(), authenticator)
    headers = {**PRIVATE, "Vary": "Authorization, Accept-Encoding", "X-Accel-Buffering": "no"}
    if request.flask.accept_encodings["gzip"]:
        lines, headers["Content-Encoding"] = _gzipped(lines), "gzip"
    return Response(lines, headers=headers, content_type=MEDIA_TYPE)


def _filter_of(request: ApiRequest, tournaments: Tournaments) -> GameFilter:
    query = request.query
    if query["scope"] == "all":
        request.require_admin()
    since, until = (query[name] and milliseconds_of(query[name]) for name in ("since", "until"))
    terms = [term(name, query[name]) for name in ("player", "tournament", "bot") if query[name]]
    whole_tournament = query["tournament"] and tournaments.shows_games(query["tournament"], request.caller())
    return GameFilter(
        public_only=not (query["scope"] == "all" or whole_tournament or _asks_for_own_games(request)),
        kind=query["kind"],
        status=query["status"],
        rated=query["rated"],
        since=since,
        until=until,
        terms=(*terms, *(term("tag", tag) for tag in query["tag"])),
    )


def _asks_for_own_games(request: ApiRequest) -> bool:
    """Whether the list is of a bot's or a player's games, and the caller has their token or an admin key."""
    bot, player = request.query["bot"], request.query["player"]
    if not (bot or player):
        return False
    caller = request.caller()
    if caller.token_hash and not caller.holder:
        raise Unauthorized("this is not a bot's or a player's token; without one, the list has public games")
    return bool(caller.admin or (bot and caller.bot == bot) or (player and caller.player == player))


def _while_current(lines: Iterator[bytes], caller: Caller, authenticator: Authenticator) -> Iterator[bytes]:
    """Fail once the caller's token or key has ended. A clean end would pass for a whole export."""
    for line in lines:
        authenticator.require_current(caller)
        yield line


def _gzipped(lines: Iterator[bytes]) -> Iterator[bytes]:
    """Flush after each line, so that a reader who is cut off has every line that was sent."""
    packer = zlib.compressobj(1, wbits=_GZIP)
    for line in lines:
        for start in range(0, len(line), 1 << 18):
            yield packer.compress(line[start : start + (1 << 18)]) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()
