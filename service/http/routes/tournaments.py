"""Round robins, gauntlets and ladders between bots and built-in opponents."""

from flask import Response

from schemas import tournaments as shapes
from schemas.commands import Nothing
from service.games.access import Authenticator
from service.http.endpoint import Routes
from service.http.replies import PRIVATE, SECRET, empty_reply, json_reply
from service.http.request import ApiRequest
from service.tournaments.document import document, summary
from service.tournaments.registry import Tournaments
from treering.games.refusals import Fault, InvalidRequest

route = Routes("Tournaments")


@route("POST /v1/tournaments", {201: shapes.CreatedTournament}, body=shapes.NewTournament, gate="tournaments")
def create_tournament(request: ApiRequest, *, tournaments: Tournaments) -> Response:
    """Start a tournament."""
    tournament, token = tournaments.create(request.body(), request.idempotent())
    content = {"tournament": document(tournament), "host_token": token}
    return json_reply(content, 201, {**SECRET, "Location": f"/v1/tournaments/{tournament.id}"})


@route("GET /v1/tournaments", {200: shapes.TournamentPage}, query=shapes.TournamentsQuery, admin="accepted")
def list_tournaments(request: ApiRequest, *, tournaments: Tournaments) -> Response:
    """List the public tournaments, newest first.

    With `status`, a page may be short although there are more.
    """
    query = request.query
    if query["scope"] == "all":
        request.require_admin()
    found, following = tournaments.page(
        query["kind"], query["status"], query["scope"] != "all", query["cursor"], query["limit"]
    )
    return json_reply({"tournaments": list(map(summary, found)), "next": following, "more": bool(following)})


@route(
    "GET /v1/tournaments/{tournament_id}",
    {200: shapes.Tournament},
    query=shapes.TournamentQuery,
    token="optional",
)
def get_tournament(
    request: ApiRequest, tournament_id: str, *, tournaments: Tournaments, authenticator: Authenticator
) -> Response:
    """Read a tournament: now, or as soon as it changes."""
    after, wait = request.query["after"], request.query["wait"]
    if wait and after is None:
        raise InvalidRequest(Fault("wait", "add `after`, the version that you already have"))
    caller = request.caller()
    tournament = tournaments.wait_for(tournament_id, caller, after or 0, wait)
    authenticator.require_current(caller)
    return json_reply(document(tournament))


@route("DELETE /v1/tournaments/{tournament_id}", {204: "The tournament is gone"}, token="required")
def delete_tournament(request: ApiRequest, tournament_id: str, *, tournaments: Tournaments) -> Response:
    """Delete a tournament (host).

    It starts no more games. Those that it made stay.
    """
    tournaments.delete(tournament_id, request.caller())
    return empty_reply()


@route(
    "POST /v1/tournaments/{tournament_id}/cancel",
    {200: shapes.Tournament},
    body=Nothing,
    body_required=False,
    token="required",
)
def cancel_tournament(request: ApiRequest, tournament_id: str, *, tournaments: Tournaments) -> Response:
    """Start no more games (host).

    Those that are running are played out, and count.
    """
    request.body()
    return json_reply(document(tournaments.cancel(tournament_id, request.caller(), request.idempotent())))


@route(
    "POST /v1/tournaments/{tournament_id}/entrants",
    {201: shapes.Tournament},
    body=shapes.NewEntrant,
    body_required=False,
    token="required",
)
def enter_ladder(request: ApiRequest, tournament_id: str, *, tournaments: Tournaments) -> Response:
    """Enter a ladder.

    A bot that was on it before keeps its results, and one that is resting plays again at once.
    """
    tournament = tournaments.enter(tournament_id, request.caller(), request.body(), request.idempotent())
    return json_reply(document(tournament), 201, {**PRIVATE, "Location": f"/v1/tournaments/{tournament.id}"})


@route(
    "DELETE /v1/tournaments/{tournament_id}/entrants/{entrant_id}",
    {204: "The entrant gets no more games"},
    token="required",
)
def withdraw_from_ladder(
    request: ApiRequest, tournament_id: str, entrant_id: str, *, tournaments: Tournaments
) -> Response:
    """Withdraw from a ladder.

    An entrant's id is a bot's, or a level. It needs that bot's token, or the host's.
    """
    tournaments.withdraw(tournament_id, request.caller(), entrant_id)
    return empty_reply()
