"""What a seat does: move, take a move back, or give up."""

from flask import Response

from schemas.answers import CommandAnswer
from schemas.commands import MoveRequest, Nothing, Precondition
from schemas.kinds import load_move
from schemas.queries import AsSeat
from service.bots.deliveries import Deliveries
from service.clock import now
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.games.time_banks import TimeBanks
from service.http.endpoint import Routes
from service.http.replies import command_reply
from service.http.request import ApiRequest
from treering.games.refusals import Refusal
from treering.table import commands

route = Routes("Playing")


@route(
    "POST /v1/games/{game_id}/moves",
    {200: CommandAnswer},
    body=MoveRequest,
    query=AsSeat,
    token="required",
    admin="unused",
)
def make_move(
    request: ApiRequest, game_id: str, *, games: Games, deliveries: Deliveries, time_banks: TimeBanks
) -> Response:
    """Make a move.

    It is checked in this order: token, shape, idempotency key, status, version, decision, turn, rules.
    """
    game = request.note_game(games.load_for_command(game_id, request.caller(), request.idempotency_id()))
    seat = game.permissions.require_seat()

    def decide(game: LoadedGame) -> commands.Commit:
        seat_now = game.permissions.require_seat()  # A player may have changed seats since the first load.
        # `move` and `body` are read below, where a bot's refused post is logged.
        commit = commands.play(game.table, seat_now, move, game.chance(), now(), **body)
        return time_banks.with_refunds(game, commit)

    try:
        body = request.body()
        move = load_move(type(game.table.rules), body.pop("move"))
        result = games.command(game, decide, request.idempotent())
    except Refusal as refusal:
        if game.caller.bot:
            deliveries.log_refused_post(game.caller.bot, game_id, seat, request.content, refusal)
        raise
    return command_reply(result, request.query["text"])


@route(
    "POST /v1/games/{game_id}/undo",
    {200: CommandAnswer},
    body=Precondition,
    body_required=False,
    query=AsSeat,
    token="required",
    admin="unused",
)
def undo_move(request: ApiRequest, game_id: str, *, games: Games) -> Response:
    """Take back your last move.

    It needs a game without clocks, and is refused once another seat has moved, or if the move drew, rolled
    or revealed anything.
    """
    game = request.load_game(game_id)
    seat = game.permissions.require_seat()
    expected = request.body()["expected_version"]
    result = games.command(
        game, lambda game: commands.undo(game.table, seat, now(), expected), request.idempotent()
    )
    return command_reply(result, request.query["text"])


@route(
    "POST /v1/games/{game_id}/resign",
    {200: CommandAnswer},
    body=Nothing,
    body_required=False,
    query=AsSeat,
    token="required",
    admin="unused",
)
def resign(request: ApiRequest, game_id: str, *, games: Games) -> Response:
    """Resign.

    If that leaves one competing seat, it wins. Otherwise a built-in AI takes over.
    """
    game = request.load_game(game_id)
    seat = game.permissions.require_seat()
    request.body()
    result = games.command(game, lambda game: commands.resign(game.table, seat, now()), request.idempotent())
    return command_reply(result, request.query["text"])
