"""Pausing a game, and resuming it."""

from flask import Response

from schemas.answers import CommandAnswer
from schemas.commands import Nothing
from schemas.queries import InWords
from service.clock import now
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.games.time_banks import TimeBanks
from service.http.endpoint import Routes
from service.http.replies import command_reply
from service.http.request import ApiRequest
from treering.table import commands

route = Routes("Pausing")


@route(
    "POST /v1/games/{game_id}/pause",
    {200: CommandAnswer},
    body=Nothing,
    body_required=False,
    query=InWords,
    token="required",
)
def pause_game(request: ApiRequest, game_id: str, *, games: Games, time_banks: TimeBanks) -> Response:
    """Stop the clocks, the built-in AIs and the calls to bots (host).

    The game stays `running`, with `paused` true and no legal move. A rated game cannot be paused, nor
    can one with a bot that has `max_games`.
    """
    game = request.load_game(game_id)
    game.permissions.require_host()
    request.body()

    def decide(game: LoadedGame) -> commands.Commit:
        return time_banks.with_refunds(game, commands.pause(game.table, now()))

    return command_reply(games.command(game, decide, request.idempotent()), request.query["text"])


@route(
    "POST /v1/games/{game_id}/resume",
    {200: CommandAnswer},
    body=Nothing,
    body_required=False,
    query=InWords,
    token="required",
)
def resume_game(request: ApiRequest, game_id: str, *, games: Games) -> Response:
    """End a pause (host).

    Each seat that is to move gets a new `decision`.
    """
    game = request.load_game(game_id)
    game.permissions.require_host()
    request.body()
    result = games.command(game, lambda game: commands.resume(game.table, now()), request.idempotent())
    return command_reply(result, request.query["text"])
