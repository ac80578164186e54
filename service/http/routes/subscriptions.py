"""Having a game's events sent to a URL."""

from flask import Response

from schemas import bots as shapes
from schemas.commands import Nothing
from schemas.queries import AsSeat
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.games.subscriptions import Subscriptions, subscription_document
from service.http.endpoint import Routes
from service.http.replies import SECRET, empty_reply, json_reply
from service.http.request import ApiRequest
from service.tokens import HOST
from service.webhooks.addresses import BadAddress
from service.webhooks.sender import Sender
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
def subscribe(
    request: ApiRequest, game_id: str, *, games: Games, sender: Sender, subscriptions: Subscriptions
) -> Response:
    """Have what this token may see of a game sent to a URL: signed, in order and at least once."""
    game = _load(request, games, game_id)
    body = request.body()
    require_callable(sender, body["url"])
    added = subscriptions.add(game, body, request.idempotent())
    location = _ONE.format(game_id=game_id, subscription_id=added.id)
    return json_reply(
        subscription_document(added) | {"secret": added.secret}, 201, {**SECRET, "Location": location}
    )


@route(f"GET {_ALL}", {200: shapes.Subscriptions}, token="required")
def list_subscriptions(
    request: ApiRequest, game_id: str, *, games: Games, subscriptions: Subscriptions
) -> Response:
    """List this token's subscriptions."""
    owned = subscriptions.owned(_load(request, games, game_id))
    return json_reply({"subscriptions": [subscription_document(one) for one in owned]})


@route(f"POST {_ONE}/revive", {200: shapes.Subscription}, body=Nothing, body_required=False, token="required")
def revive_subscription(
    request: ApiRequest, game_id: str, subscription_id: str, *, games: Games, subscriptions: Subscriptions
) -> Response:
    """Switch a subscription on again. It goes on from where it stopped."""
    game = _load(request, games, game_id)
    request.body()
    return json_reply(subscription_document(subscriptions.revive(game, subscription_id)))


@route(f"DELETE {_ONE}", {204: "The subscription is gone"}, token="required")
def unsubscribe(
    request: ApiRequest, game_id: str, subscription_id: str, *, games: Games, subscriptions: Subscriptions
) -> Response:
    """Delete a subscription."""
    subscriptions.delete(_load(request, games, game_id), subscription_id)
    return empty_reply()


def require_callable(sender: Sender, url: str) -> None:
    try:
        sender.guard.check(url)
    except BadAddress as error:
        raise InvalidRequest(Fault("/url", str(error))) from None


def _load(request: ApiRequest, games: Games, game_id: str) -> LoadedGame:
    game = request.load_game(game_id)
    game.permissions.require_seat_or_host()
    if game.caller.admin and not game.permissions.seats:
        # A subscription belongs to a token, and an admin acts as the host.
        host = next((token for token, role in games.logs.tokens(game_id).items() if role == HOST), None)
        return games.load(game_id, game.caller._replace(token_hash=host, player=None))
    return game
