"""Players, their tokens and their turns."""

from flask import Response

from schemas import players as shapes
from service.http.endpoint import Routes
from service.http.replies import SECRET, empty_reply, json_reply
from service.http.request import ApiRequest
from service.players.registry import Players, not_a_players_token
from service.players.turns import PlayerTurns
from service.read_models.player_list import PlayerList
from treering.table.refusals import Forbidden
from treering.table.times import rfc3339

route = Routes("Players")

_ONE = "/v1/players/{player_id}"


@route(
    "POST /v1/players",
    {201: shapes.SignedInPlayer, 200: shapes.SignedInPlayer},
    body=shapes.NewPlayer,
    gate="players",
)
def create_player(request: ApiRequest, *, players: Players, player_list: PlayerList) -> Response:
    """Make a player, or sign one in by your app's own user id.

    With `external_id`, which needs an admin key, the first call is a 201. Each later one is a 200 with the
    same player and a further token.
    """
    body = request.body()
    if body["external_id"] is not None:
        request.require_admin()
    grant = players.sign_in(body["name"], body["external_id"], request.idempotent())
    (shown,) = player_list.documents([grant.player], with_external_ids=True)
    content = shown | {"token": grant.token, "token_id": grant.token_id}
    if not grant.created:
        return json_reply(content, headers=SECRET)
    return json_reply(content, 201, {**SECRET, "Location": _ONE.format(player_id=grant.player.id)})


@route("GET /v1/players", {200: shapes.PlayerPage}, query=shapes.PlayersQuery, admin="required")
def list_players(request: ApiRequest, *, player_list: PlayerList) -> Response:
    """List the players, newest first, or find one by `external_id`."""
    return json_reply(player_list.page(**request.query))


@route(f"GET {_ONE}", {200: shapes.Player}, token="optional")
def get_player(request: ApiRequest, player_id: str, *, players: Players, player_list: PlayerList) -> Response:
    """Read a player's name and ratings."""
    player, caller = players.get(player_id), request.caller()
    if caller.token_hash and not caller.holder:
        raise not_a_players_token()
    (shown,) = player_list.documents([player], bool(caller.admin) or caller.player == player_id)
    return json_reply(shown)


@route(f"PATCH {_ONE}", {200: shapes.Player}, body=shapes.PlayerChanges, token="required")
def change_player(
    request: ApiRequest, player_id: str, *, players: Players, player_list: PlayerList
) -> Response:
    """Rename a player."""
    player = players.owned(player_id, request.caller())
    if name := request.body().get("name"):
        player = players.rename(player, name)
    (shown,) = player_list.documents([player], with_external_ids=True)
    return json_reply(shown)


@route(f"DELETE {_ONE}", {204: "The player is gone"}, token="required")
def delete_player(request: ApiRequest, player_id: str, *, players: Players) -> Response:
    """Delete a player.

    Their tokens and `external_id` end at once. Within moments they resign their running games and leave the
    waiting ones. The logs keep their id, the names of their seats and their moves.
    """
    players.delete(players.owned(player_id, request.caller()))
    return empty_reply()


@route(f"GET {_ONE}/tokens", {200: shapes.PlayerTokens}, token="required")
def list_player_tokens(request: ApiRequest, player_id: str, *, players: Players) -> Response:
    """List a player's tokens, without their secrets."""
    caller = request.caller()
    tokens = [
        {"id": token.id, "name": token.name, "created_at": rfc3339(token.created_at)}
        | {"current": token.hash == caller.token_hash}
        for token in players.owned(player_id, caller).tokens
    ]
    return json_reply({"tokens": tokens})


@route(
    f"POST {_ONE}/tokens",
    {201: shapes.IssuedPlayerToken},
    body=shapes.NewPlayerToken,
    body_required=False,
    token="required",
)
def add_player_token(request: ApiRequest, player_id: str, *, players: Players) -> Response:
    """Get a token for another device."""
    player = players.owned(player_id, request.caller())
    grant = players.add_token(player, request.body()["name"], request.idempotent())
    location = f"{_ONE.format(player_id=player_id)}/tokens/{grant.token_id}"
    return json_reply({"id": grant.token_id, "token": grant.token}, 201, {**SECRET, "Location": location})


@route(f"DELETE {_ONE}/tokens/{{token_id}}", {204: "The token has ended"}, token="required")
def end_player_token(request: ApiRequest, player_id: str, token_id: str, *, players: Players) -> Response:
    """End one of a player's tokens, with its streams and subscriptions."""
    players.end_token(players.owned(player_id, request.caller()), token_id)
    return empty_reply()


@route(
    f"GET {_ONE}/turns",
    {200: shapes.PlayerTurns},
    query=shapes.PlayerTurnsQuery,
    token="required",
    admin="unused",
)
def pull_player_turns(request: ApiRequest, player_id: str, *, player_turns: PlayerTurns) -> Response:
    """Get the decisions that a player owes, most urgent first, and the games that wait for them to join.

    It waits only while there is neither, or with `after`, while nothing has changed.
    """
    caller, query = request.caller(), request.query
    if caller.admin and caller.token_hash is None:
        raise Forbidden(
            "this shows what the player's seats see, so it needs their token; an admin key is not enough"
        )
    return json_reply(player_turns.pull(player_id, caller, query["after"], query["wait"], query["text"]))
