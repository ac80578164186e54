"""Finding out where a game was won and lost."""

from flask import Response

from schemas.analysis import Analysis
from schemas.commands import Nothing
from schemas.queries import InWords, Waiting
from service.analysis.analyses import Analyses
from service.api_keys import ApiKeys
from service.games.access import Authenticator
from service.http.endpoint import Routes
from service.http.middleware import CLIENT
from service.http.origins import subscriber_of
from service.http.replies import PRIVATE, json_reply
from service.http.request import ApiRequest
from service.tokens import digest

route = Routes("Analysis")


@route(
    "POST /v1/games/{game_id}/analysis",
    {202: Analysis},
    body=Nothing,
    body_required=False,
    query=InWords,
    token="optional",
    gate="games",
    token_opens_gate=True,
    errors=(409,),
)
def ask_for_analysis(request: ApiRequest, game_id: str, *, analyses: Analyses, api_keys: ApiKeys) -> Response:
    """Have a worker judge every move of a game that has ended.

    It takes one of the game's tokens, or else what creating a game takes. Read the result at the `Location`.
    A game is analysed once: asking again gives the same analysis, unless that has failed.
    """
    game, key = request.load_game(game_id), request.header("X-API-Key")
    if not game.permissions.authenticated:
        api_keys.require("games", key)
    request.body()
    # Each game has tokens of its own, so a limit for each token would be none.
    caller = key if key and api_keys.holds(key) else subscriber_of(request.flask.environ[CLIENT])
    analyses.ask(game, digest(caller))
    headers = {**PRIVATE, "Location": f"/v1/games/{game_id}/analysis"}
    return json_reply(analyses.read(game, 0, request.query["text"]), 202, headers)


@route("GET /v1/games/{game_id}/analysis", {200: Analysis}, query=Waiting, token="optional")
def get_analysis(
    request: ApiRequest, game_id: str, *, analyses: Analyses, authenticator: Authenticator
) -> Response:
    """Read a game's analysis, or wait until it is ready. It is a 404 until somebody has asked for it."""
    game = request.load_game(game_id)
    analysis = analyses.read(game, request.query["wait"], request.query["text"])
    authenticator.require_current(game.caller)
    return json_reply(analysis)
