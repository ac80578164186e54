"""Life at the table: taking seats, stopping a game, and playing again."""

from flask import Response

from schemas.answers import AbortAnswer, CommandAnswer, RematchAnswer, SeatAnswer
from schemas.commands import JoinRequest, Nothing, computer_seat
from schemas.queries import AsSeat, InWords
from service import endings, seating
from service.access import standing_of
from service.clock import now
from service.games import Outcome, Visit
from service.http.call import Call
from service.http.endpoint import Routes
from service.http.replies import SECRET, command_reply, game_of, json_reply
from service.new_game import seat_for
from service.projections import Unloadable
from service.refusals import NotFound, Unauthorized
from treering.games.viewer import SPECTATOR, Viewer
from treering.table import commands
from treering.table.log import to_json

route = Routes("Table")


@route(
    "POST /v1/games/{game_id}/join",
    {200: SeatAnswer},
    body=JoinRequest,
    body_required=False,
    query=InWords,
    token="optional",
)
def join_game(call: Call, game_id: str) -> Response:
    """Take an open seat, and get its token."""
    request = call.body()
    try:
        visit = call.visit(game_id, token=request["invite"])
    except Unauthorized:
        if request["invite"]:
            raise seating.wrong_invite() from None
        raise
    outcome, token = seating.join(call.games, visit, request["name"], request["seat"], call.attempt())
    return _seat_reply(call, outcome, token, Viewer(outcome.entries[0].seat))


@route(
    "POST /v1/games/{game_id}/seats/{seat}",
    {200: CommandAnswer},
    body=computer_seat(),
    query=InWords,
    token="required",
)
def fill_seat(call: Call, game_id: str, seat: int) -> Response:
    """Put a built-in AI or a bot in an open seat (host)."""
    visit = _hosted(call, game_id, seat)
    player = seat_for(call.body(), seat, type(visit.table.rules), call.service.bots)
    return command_reply(
        seating.fill_seat(call.games, visit, seat, player, call.attempt()), call.query["text"]
    )


@route(
    "POST /v1/games/{game_id}/seats/{seat}/token",
    {200: SeatAnswer},
    body=Nothing,
    body_required=False,
    query=InWords,
    token="required",
)
def replace_seat_token(call: Call, game_id: str, seat: int) -> Response:
    """Replace a token that the host was handed at creation, which ends the old one (host)."""
    visit = _hosted(call, game_id, seat)
    call.body()
    outcome, token = seating.replace_token(call.games, visit, seat, call.attempt())
    return _seat_reply(call, outcome, token, SPECTATOR)


@route(
    "POST /v1/games/{game_id}/abort",
    {200: AbortAnswer},
    body=Nothing,
    body_required=False,
    query=InWords,
    token="required",
)
def abort_game(call: Call, game_id: str) -> Response:
    """End a game with no result (host).

    It also works on a game whose log can no longer be loaded.
    """
    try:
        visit = call.visit(game_id)
    except Unloadable as refusal:
        standing_of(call.caller(), refusal.head, None).require_host()
        call.body()
        entry = endings.abort_unloadable(call.games, refusal.head, call.attempt())
        return json_reply({"events": [to_json(entry, SPECTATOR)], "game": None})
    visit.standing.require_host()
    call.body()
    outcome = call.games.command(visit, lambda v: commands.abort(v.table, "host", now()), call.attempt())
    return command_reply(outcome, call.query["text"])


@route(
    "POST /v1/games/{game_id}/rematch",
    {200: RematchAnswer},
    body=Nothing,
    body_required=False,
    query=AsSeat,
    token="required",
)
def ask_for_rematch(call: Call, game_id: str) -> Response:
    """Play again with the same seats and options, and the next first seat.

    However many ask, there is one rematch. The answer shows it as it began.
    """
    visit = call.visit(game_id)
    visit.standing.require_player_or_host()
    viewer = Viewer(visit.standing.seat)
    call.body()
    rematch = endings.rematch(call.games, call.service.bots, visit)
    return json_reply({"game": game_of(rematch, viewer, call.query["text"])})


def _hosted(call: Call, game: str, seat: int) -> Visit:
    visit = call.visit(game)
    visit.standing.require_host()
    if seat >= len(visit.table.seats):
        raise NotFound(f"the seats of this game are 0 to {len(visit.table.seats) - 1}")
    return visit


def _seat_reply(call: Call, outcome: Outcome, token: str, viewer: Viewer) -> Response:
    game = game_of(outcome.visit, viewer, call.query["text"])
    return json_reply({"seat": outcome.entries[0].seat, "token": token, "game": game}, headers=SECRET)
