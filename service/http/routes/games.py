"""Making, finding, reading and deleting games."""

from flask import Response

from schemas.answers import CreatedGame
from schemas.kinds import any_game, any_new_game
from schemas.queries import GameQuery, InWords
from service.bots.registry import Bots
from service.games import creation, endings
from service.games.access import Authenticator, viewer_for
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.games.new_game import draft_of
from service.games.watching import wait_for_version
from service.http.endpoint import Routes
from service.http.rendering import rendered
from service.http.replies import PRIVATE, created_reply, empty_reply, json_reply
from service.http.request import ApiRequest
from service.players.creators import draft_by
from service.storage.redis.feed import FeedStore
from service.storage.redis.lobby import LobbyStore
from service.storage.redis.notifier import Notifier
from service.storage.redis.players import PlayerStore
from treering.games.refusals import Fault, InvalidRequest
from treering.games.viewer import Viewer
from treering.table.times import milliseconds_of

route = Routes("Games")


@route(
    "POST /v1/games",
    {201: CreatedGame},
    body=any_new_game(),
    query=InWords,
    gate="games",
    token_opens_gate=True,
)
def create_game(request: ApiRequest, *, games: Games, bots: Bots, player_store: PlayerStore) -> Response:
    """Create a game.

    It starts once no seat is open. A player's token stands in for an API key, for a game that they sit in.
    """
    creator, body = request.creator(), request.body()

    def draft() -> creation.Draft:
        return draft_by(creator, body, player_store, lambda body: draft_of(body, bots))

    return created_reply(creation.create(games, draft, request.idempotent()), request.query["text"])


@route(
    "GET /v1/games/{game_id}",
    {200: any_game(), 304: "The game is still as `If-None-Match` says"},
    query=GameQuery,
    token="optional",
)
def get_game(
    request: ApiRequest, game_id: str, *, games: Games, notifier: Notifier, authenticator: Authenticator
) -> Response:
    """Read a game: now, at any earlier point, or as soon as it changes."""
    game = _point_asked_for(request, game_id, games, notifier, authenticator)
    viewer = viewer_of(request, game)
    parts = (
        game.table.version,
        game.table.time,  # After a restore or a failover, a version can stand for other events.
        viewer.seat,
        viewer.reveal and "all",
        request.query["text"],
        game.metadata.rematch,
    )
    tag = "-".join(str(part) for part in parts if part is not None and part is not False)
    headers = {**PRIVATE, "ETag": f'"{tag}"'}
    if request.flask.if_none_match.contains_weak(tag):
        return empty_reply(304, headers)
    return json_reply(rendered(game, viewer, request.query["text"]), headers=headers)


@route("DELETE /v1/games/{game_id}", {204: "The game is gone"}, token="required")
def delete_game(
    request: ApiRequest, game_id: str, *, games: Games, lobby_store: LobbyStore, feed_store: FeedStore
) -> Response:
    """Delete a game that has ended (host)."""
    endings.delete(games, lobby_store, feed_store, game_id, request.caller())
    return empty_reply()


def viewer_of(request: ApiRequest, game: LoadedGame) -> Viewer:
    return viewer_for(
        game.permissions, game.record, game.table, request.query["view_as"], request.query["reveal"]
    )


def _point_asked_for(
    request: ApiRequest, game_id: str, games: Games, notifier: Notifier, authenticator: Authenticator
) -> LoadedGame:
    query, caller = request.query, request.caller()
    given = [name for name in ("at", "at_time", "after") if query[name] is not None]
    if len(given) > 1:
        raise InvalidRequest(Fault(given[1], f"this cannot be used together with {given[0]}"))
    if query["after"] is not None:
        return wait_for_version(
            games, notifier, authenticator, game_id, caller, query["after"], query["wait"]
        )
    if query["wait"]:
        raise InvalidRequest(Fault("wait", "add `after`, the version that you already have"))
    at_time = query["at_time"] and milliseconds_of(query["at_time"])
    return games.load(game_id, caller, at=query["at"], at_time=at_time)
