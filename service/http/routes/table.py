"""Taking and leaving seats, stopping a game, and playing again."""

from flask import Response

from schemas.answers import AbortAnswer, CommandAnswer, InviteAnswer, RematchAnswer, SeatAnswer
from schemas.commands import JoinRequest, Nothing, computer_seat
from schemas.queries import AsSeat, InWords
from service.api_keys import ApiKeys
from service.bots.registry import Bots
from service.clock import now
from service.games import endings, seating
from service.games.access import Caller, permissions_of
from service.games.commands import CommandResult, Games
from service.games.loaded import LoadedGame
from service.games.new_game import seat_for
from service.games.projections import DamagedGame
from service.games.rematch import rematch_of
from service.games.subscriptions import Subscriptions
from service.http.endpoint import Routes
from service.http.rendering import rendered
from service.http.replies import SECRET, command_reply, json_reply
from service.http.request import ApiRequest
from service.players.registry import Players
from service.refusals import NotFound, Unauthorized
from service.tokens import digest
from treering.games.viewer import SPECTATOR, Viewer
from treering.table import commands
from treering.table.log import to_json
from treering.table.refusals import Forbidden

route = Routes("Table")


@route(
    "POST /v1/games/{game_id}/join",
    {200: SeatAnswer},
    body=JoinRequest,
    body_required=False,
    query=InWords,
    token="optional",
    ignores_unknown_token=True,
)
def join_game(request: ApiRequest, game_id: str, *, games: Games, players: Players) -> Response:
    """Take an open seat, and get its token.

    A player's token seats that player, who gets no other token, and needs no invite for their challenge.
    """
    body = request.body()
    if body["invite"]:
        caller = Caller(digest(body["invite"]), admin=request.admin, player=request.player())
    else:
        caller = request.caller().without_player_token()
    try:
        game = request.load_game(game_id, caller)
    except Unauthorized:
        if body["invite"]:
            raise seating.wrong_invite() from None
        raise
    name = body["name"] or (players.get(caller.player).name if caller.player else None)
    result, token = seating.join(games, game, name, body["seat"], request.idempotent())
    return _seat_reply(request, result, token, Viewer(result.entries[0].seat))


@route(
    "POST /v1/games/{game_id}/leave",
    {200: CommandAnswer},
    body=Nothing,
    body_required=False,
    query=AsSeat,
    token="required",
)
def leave_game(request: ApiRequest, game_id: str, *, games: Games) -> Response:
    """Get up from a game that is still waiting.

    The seat is open again, and its token ends. The answer shows the game as a spectator sees it. A player
    who leaves a challenge, whether or not they have joined it, declines it, and the game is aborted. So is a
    rated game that anyone leaves.
    """
    request.body()
    idempotent = request.idempotent()
    try:
        result = seating.leave(games, request.load_game(game_id), idempotent)
    except (Unauthorized, Forbidden, NotFound):
        first = games.result_if_retry(game_id, idempotent) if idempotent and request.token else None
        if first is None:
            raise
        result = first
    return command_reply(result, request.query["text"], SPECTATOR)


@route("DELETE /v1/games/{game_id}/seats/{seat}", {200: InviteAnswer}, query=InWords, token="required")
def free_seat(request: ApiRequest, game_id: str, seat: int, *, games: Games) -> Response:
    """Open a seat of a waiting game, and get a new invite for it (host).

    The seat's token and its old invite end. It also works on a seat that is open already.
    """
    result, invite = seating.free_seat(games, _hosted(request, game_id, seat), seat)
    game = rendered(result.game, SPECTATOR, request.query["text"])
    return json_reply({"seat": seat, "invite": invite, "game": game}, headers=SECRET)


@route(
    "POST /v1/games/{game_id}/seats/{seat}",
    {200: CommandAnswer},
    body=computer_seat(),
    query=InWords,
    token="required",
)
def fill_seat(request: ApiRequest, game_id: str, seat: int, *, games: Games, bots: Bots) -> Response:
    """Put a built-in AI or a bot in an open seat (host)."""
    game = _hosted(request, game_id, seat)
    occupant = seat_for(request.body(), seat, type(game.table.rules), bots)
    return command_reply(
        seating.fill_seat(games, game, seat, occupant, request.idempotent()), request.query["text"]
    )


@route(
    "POST /v1/games/{game_id}/seats/{seat}/token",
    {200: SeatAnswer},
    body=Nothing,
    body_required=False,
    query=InWords,
    token="required",
)
def replace_seat_token(request: ApiRequest, game_id: str, seat: int, *, games: Games) -> Response:
    """Replace a token that the host was handed at creation, which ends the old one (host).

    With an admin key it also replaces the token of a seat that was joined.
    """
    game = _hosted(request, game_id, seat)
    request.body()
    result, token = seating.replace_token(games, game, seat, request.idempotent())
    return _seat_reply(request, result, token, SPECTATOR)


@route(
    "POST /v1/games/{game_id}/abort",
    {200: AbortAnswer},
    body=Nothing,
    body_required=False,
    query=InWords,
    token="required",
)
def abort_game(request: ApiRequest, game_id: str, *, games: Games) -> Response:
    """End a game with no result (host).

    It also works on a game whose log can no longer be loaded. Only an admin key aborts a rated game that
    has started.
    """
    try:
        game = request.load_game(game_id)
    except DamagedGame as damaged:
        permissions_of(request.caller(), damaged.record, None).require_host()
        request.body()
        entry = endings.abort_damaged(games, damaged.record, request.idempotent())
        return json_reply({"events": [to_json(entry, SPECTATOR)], "game": None})
    game.permissions.require_host()
    request.body()
    admin = bool(request.admin)
    result = games.command(
        game, lambda game: commands.abort(game.table, "host", now(), admin=admin), request.idempotent()
    )
    return command_reply(result, request.query["text"])


@route(
    "POST /v1/games/{game_id}/rematch",
    {200: RematchAnswer},
    body=Nothing,
    body_required=False,
    query=AsSeat,
    token="required",
)
def ask_for_rematch(
    request: ApiRequest,
    game_id: str,
    *,
    games: Games,
    bots: Bots,
    subscriptions: Subscriptions,
    api_keys: ApiKeys,
) -> Response:
    """Play again with the same seats and options, and the next first seat.

    However many ask, there is one rematch. The answer shows it as it began. A person's clock runs only once
    that seat or the host has asked, or the seat has moved. The rematch of a rated game is rated only if the
    first to ask could create a game, which may take a key in `X-API-Key` or a player's token.
    """
    game = request.load_game(game_id)
    game.permissions.require_seat_or_host()
    viewer = Viewer(game.permissions.seat)
    request.body()
    rematch = rematch_of(games, bots, game, api_keys.admits("games", request.header("X-API-Key")))
    subscriptions.announce_rematch(game_id)
    return json_reply({"game": rendered(rematch, viewer, request.query["text"])})


def _hosted(request: ApiRequest, game_id: str, seat: int) -> LoadedGame:
    game = request.load_game(game_id)
    game.permissions.require_host()
    if seat >= len(game.table.seats):
        raise NotFound(f"the seats of this game are 0 to {len(game.table.seats) - 1}")
    return game


def _seat_reply(request: ApiRequest, result: CommandResult, token: str | None, viewer: Viewer) -> Response:
    game = rendered(result.game, viewer, request.query["text"])
    return json_reply({"seat": result.entries[0].seat, "token": token, "game": game}, headers=SECRET)
