"""Asking the built-in AI what it thinks."""

import time

from flask import Response

from schemas import bots as shapes
from schemas.commands import Nothing
from schemas.queries import AsSeat, HintQuery
from service.hints import Hint
from service.http.call import Call
from service.http.endpoint import Routes
from service.http.replies import PRIVATE, json_reply
from service.store import keys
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
)
def ask_for_hint(call: Call, game_id: str) -> Response:
    """Have a worker rank your legal moves, from your view alone.

    Read the result at the `Location`. A seat has one hint in progress at most.
    """
    visit = call.visit(game_id)
    seat = visit.standing.require_seat()
    call.body()
    hint = call.service.hints.ask(visit, seat, call.attempt())
    which_seat = "" if call.query["seat"] is None else f"?seat={seat}"
    headers = {**PRIVATE, "Location": f"/v1/games/{game_id}/hints/{hint.id}{which_seat}"}
    return json_reply(_shown(call, game_id, seat, hint), 202, headers)


@route("GET /v1/games/{game_id}/hints/{hint_id}", {200: shapes.Hint}, query=HintQuery, token="required")
def get_hint(call: Call, game_id: str, hint_id: str) -> Response:
    """Read a hint, or wait until it is ready."""
    seat = call.visit(game_id).standing.require_seat()
    until = time.monotonic() + call.query["wait"]
    with call.service.bells.listening(keys.game_channel(game_id)) as ear:
        while True:
            hint, left = call.service.hints.find(game_id, seat, hint_id), until - time.monotonic()
            if hint.status != "pending" or left <= 0 or call.service.bells.dismissed:
                return json_reply(_shown(call, game_id, seat, hint))
            ear.wait(left)


def _shown(call: Call, game: str, seat: int, hint: Hint) -> Json:
    moves: list[Json] = [{"move": move, "estimate": estimate} for move, estimate in hint.moves]
    if moves and call.query["text"]:
        table = call.games.visit(game, at=hint.version).table
        rules, voice = table.rules, voice_of(table, call.query["text"])
        view = rules.view(table.state, Viewer(seat))
        for ranked in moves:
            ranked["text"] = rules.tell_move(
                view, seat, parse(ranked["move"], move_shape(type(rules))), voice
            )
    return {"id": hint.id, "status": hint.status, "version": hint.version, "moves": moves}
