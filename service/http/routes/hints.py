"""Asking the built-in AI what it thinks."""

from flask import Response

from schemas import bots as shapes
from schemas.commands import Nothing
from schemas.queries import AsSeat, HintQuery
from service.games.access import Authenticator
from service.games.commands import Games
from service.games.hints import Hints
from service.games.loaded import LoadedGame
from service.http.endpoint import Routes
from service.http.replies import PRIVATE, json_reply
from service.http.request import ApiRequest
from service.storage.records import Hint
from treering.ai.levels import opponent_for
from treering.games.records import parse
from treering.games.viewer import Viewer
from treering.table.log import Json, move_shape
from treering.table.words import voice_of

route = Routes("Playing")


@route(
    "POST /v1/games/{game_id}/hints",
    {202: shapes.Hint},
    body=Nothing,
    body_required=False,
    query=AsSeat,
    token="required",
    admin="unused",
)
def ask_for_hint(request: ApiRequest, game_id: str, *, games: Games, hints: Hints) -> Response:
    """Have a worker rank your legal moves, from your view alone.

    Read the result at the `Location`. A seat has one hint in progress at most.
    """
    game = request.load_game(game_id)
    seat = game.permissions.require_seat()
    request.body()
    hint = hints.ask(game, seat, request.idempotent())
    which_seat = "" if request.query["seat"] is None else f"?seat={seat}"
    headers = {**PRIVATE, "Location": f"/v1/games/{game_id}/hints/{hint.id}{which_seat}"}
    return json_reply(_shown(request, games, game, seat, hint), 202, headers)


@route(
    "GET /v1/games/{game_id}/hints/{hint_id}",
    {200: shapes.Hint},
    query=HintQuery,
    token="required",
    admin="unused",
)
def get_hint(
    request: ApiRequest,
    game_id: str,
    hint_id: str,
    *,
    games: Games,
    hints: Hints,
    authenticator: Authenticator,
) -> Response:
    """Read a hint, or wait until it is ready."""
    game = request.load_game(game_id)
    seat = game.permissions.require_seat()
    hint = hints.wait_for(game_id, seat, hint_id, request.query["wait"])
    authenticator.require_current(game.caller)
    return json_reply(_shown(request, games, game, seat, hint))


def _shown(request: ApiRequest, games: Games, game: LoadedGame, seat: int, hint: Hint) -> Json:
    unit = opponent_for(game.table.rules).unit
    moves: list[Json] = [{"move": move, "estimate": estimate} for move, estimate in hint.moves]
    for ranked, loss in zip(moves, hint.losses, strict=False):
        ranked["loss"] = loss
    if moves and request.query["text"]:
        table = games.load(game.id, at=hint.version).table
        rules, voice = table.rules, voice_of(table, request.query["text"])
        view = rules.view(table.state, Viewer(seat))
        for ranked in moves:
            ranked["text"] = rules.tell_move(
                view, seat, parse(ranked["move"], move_shape(type(rules))), voice
            )
    return {"id": hint.id, "status": hint.status, "version": hint.version, "unit": unit, "moves": moves}
