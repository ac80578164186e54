"""What a seat does: move, take a move back, or give up."""

from flask import Response

from schemas.answers import CommandAnswer
from schemas.commands import MoveRequest, Nothing, Precondition
from schemas.kinds import load_move
from schemas.queries import AsSeat
from service.clock import now
from service.games import Visit
from service.http.call import Call
from service.http.endpoint import Routes
from service.http.replies import command_reply
from treering.games.refusals import Refusal
from treering.table import commands
from treering.table.log import Entry

route = Routes("Playing")


@route(
    "POST /v1/games/{game_id}/moves", {200: CommandAnswer}, body=MoveRequest, query=AsSeat, token="required"
)
def make_move(call: Call, game_id: str) -> Response:
    """Make a move.

    It is checked in this order: token, shape, idempotency key, status, version, decision, turn, rules.
    """
    visit = call.games.visit_to_command(game_id, call.caller(), call.slot())
    seat = visit.standing.require_seat()

    def decide(visit: Visit) -> list[Entry]:
        return commands.play(visit.table, seat, move, visit.chance(), now(), **request)

    try:
        request = call.body()
        move = load_move(type(visit.table.rules), request.pop("move"))
        outcome = call.games.command(visit, decide, call.attempt())
    except Refusal as refusal:
        if visit.caller.bot:
            call.service.deliveries.note_refused_post(visit.caller.bot, game_id, seat, call.content, refusal)
        raise
    return command_reply(outcome, call.query["text"])


@route(
    "POST /v1/games/{game_id}/undo",
    {200: CommandAnswer},
    body=Precondition,
    body_required=False,
    query=AsSeat,
    token="required",
)
def undo_move(call: Call, game_id: str) -> Response:
    """Take back your last move.

    It needs a game without clocks, and is refused once another seat has moved, or if the move drew, rolled
    or revealed anything.
    """
    visit = call.visit(game_id)
    seat = visit.standing.require_seat()
    expected = call.body()["expected_version"]
    outcome = call.games.command(
        visit, lambda v: commands.undo(v.table, seat, now(), expected), call.attempt()
    )
    return command_reply(outcome, call.query["text"])


@route(
    "POST /v1/games/{game_id}/resign",
    {200: CommandAnswer},
    body=Nothing,
    body_required=False,
    query=AsSeat,
    token="required",
)
def resign(call: Call, game_id: str) -> Response:
    """Resign.

    If that leaves one competing seat, it wins. Otherwise a built-in AI takes over.
    """
    visit = call.visit(game_id)
    seat = visit.standing.require_seat()
    call.body()
    outcome = call.games.command(visit, lambda v: commands.resign(v.table, seat, now()), call.attempt())
    return command_reply(outcome, call.query["text"])
