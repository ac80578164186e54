"""Having a game's events sent to a URL."""

from flask import Response

from schemas import bots as shapes
from schemas.commands import Nothing
from schemas.queries import AsSeat
from service.games import Visit
from service.http.call import Call
from service.http.endpoint import Routes
from service.http.replies import SECRET, empty_reply, json_reply
from service.webhooks.addresses import BadAddress
from treering.games.refusals import Fault, InvalidRequest

route = Routes("Subscriptions")

_ALL = "/v1/games/{game_id}/subscriptions"
_ONE = _ALL + "/{subscription_id}"


@route(
    f"POST {_ALL}",
    {201: shapes.CreatedSubscription},
    body=shapes.NewSubscription,
    query=AsSeat,
    token="required",
    gate="subscriptions",
)
def subscribe(call: Call, game_id: str) -> Response:
    """Have what this token may see of a game sent to a URL: signed, in order and at least once."""
    visit = _visit(call, game_id)
    request = call.body()
    try:
        call.service.sender.guard.check(request["url"])
    except BadAddress as error:
        raise InvalidRequest(Fault("/url", str(error))) from None
    added = call.service.subscriptions.add(visit, request, call.attempt())
    return json_reply(added.shown() | {"secret": added.secret}, 201, SECRET)


@route(f"GET {_ALL}", {200: shapes.Subscriptions}, token="required")
def list_subscriptions(call: Call, game_id: str) -> Response:
    """List this token's subscriptions."""
    owned = call.service.subscriptions.owned(_visit(call, game_id))
    return json_reply({"subscriptions": [subscription.shown() for subscription in owned]})


@route(f"POST {_ONE}/revive", {200: shapes.Subscription}, body=Nothing, body_required=False, token="required")
def revive_subscription(call: Call, game_id: str, subscription_id: str) -> Response:
    """Switch a subscription on again. It goes on from where it stopped."""
    visit = _visit(call, game_id)
    call.body()
    return json_reply(call.service.subscriptions.revive(visit, subscription_id).shown())


@route(f"DELETE {_ONE}", {204: "The subscription is gone"}, token="required")
def unsubscribe(call: Call, game_id: str, subscription_id: str) -> Response:
    """Delete a subscription."""
    call.service.subscriptions.delete(_visit(call, game_id), subscription_id)
    return empty_reply()


def _visit(call: Call, game: str) -> Visit:
    visit = call.visit(game)
    visit.standing.require_player_or_host()
    return visit
