"""Making, finding, reading and deleting games."""

from flask import Response

from schemas.answers import CreatedGame, LobbyPage
from schemas.kinds import any_game, any_new_game
from schemas.queries import GameQuery, InWords, LobbyQuery
from service import creation, endings
from service.access import viewer_for
from service.games import Visit
from service.http.call import Call
from service.http.endpoint import Routes
from service.http.replies import PRIVATE, created_reply, empty_reply, game_of, json_reply
from service.new_game import draft_of
from service.watching import wait_for_version
from treering.games.refusals import Fault, InvalidRequest
from treering.games.viewer import Viewer
from treering.table.times import milliseconds_of

route = Routes("Games")


@route("POST /v1/games", {201: CreatedGame}, body=any_new_game(), query=InWords, gate="games")
def create_game(call: Call) -> Response:
    """Create a game.

    It starts once no seat is open.
    """
    request = call.body()
    created = creation.create(call.games, lambda: draft_of(request, call.service.bots), call.attempt())
    return created_reply(created, call.query["text"])


@route("GET /v1/games", {200: LobbyPage}, query=LobbyQuery)
def list_games(call: Call) -> Response:
    """List public games: the lobby."""
    return json_reply(call.service.lobby.page(**call.query)._asdict())


@route(
    "GET /v1/games/{game_id}",
    {200: any_game(), 304: "The game is still as `If-None-Match` says"},
    query=GameQuery,
    token="optional",
)
def get_game(call: Call, game_id: str) -> Response:
    """Read a game: now, at any earlier point, or as soon as it changes."""
    visit = _point_asked_for(call, game_id)
    viewer = viewer_of(call, visit)
    parts = (
        visit.table.version,
        viewer.seat,
        viewer.reveal and "all",
        call.query["text"],
        visit.metadata.rematch,
    )
    tag = "-".join(str(part) for part in parts if part is not None and part is not False)
    headers = {**PRIVATE, "ETag": f'"{tag}"'}
    if call.request.if_none_match.contains_weak(tag):
        return empty_reply(304, headers)
    return json_reply(game_of(visit, viewer, call.query["text"]), headers=headers)


@route("DELETE /v1/games/{game_id}", {204: "The game is gone"}, token="required")
def delete_game(call: Call, game_id: str) -> Response:
    """Delete a game that has ended (host)."""
    endings.delete(call.games, call.service.lobby, game_id, call.caller())
    return empty_reply()


def viewer_of(call: Call, visit: Visit) -> Viewer:
    return viewer_for(visit.standing, visit.head, visit.table, call.query["view_as"], call.query["reveal"])


def _point_asked_for(call: Call, game: str) -> Visit:
    query, caller = call.query, call.caller()
    given = [name for name in ("at", "at_time", "after") if query[name] is not None]
    if len(given) > 1:
        raise InvalidRequest(Fault(given[1], f"this cannot be used together with {given[0]}"))
    if query["after"] is not None:
        return wait_for_version(call.games, call.service.bells, game, caller, query["after"], query["wait"])
    if query["wait"]:
        raise InvalidRequest(Fault("wait", "add `after`, the version that you already have"))
    at_time = query["at_time"] and milliseconds_of(query["at_time"])
    return call.games.visit(game, caller, at=query["at"], at_time=at_time)
