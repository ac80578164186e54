"""Following every game of the server, by polling or by webhook."""

from flask import Response

from schemas import feed as shapes
from schemas.commands import Nothing
from service.feed import cursors
from service.feed.reading import Feed, filter_of
from service.feed.subscriptions import FeedSubscriptions, subscription_document
from service.http.endpoint import Routes
from service.http.replies import SECRET, empty_reply, json_reply
from service.http.request import ApiRequest
from service.http.routes.subscriptions import require_callable
from service.webhooks.sender import Sender

route = Routes("Feed")

_ONE = "/v1/subscriptions/{subscription_id}"


@route("GET /v1/feed", {200: shapes.FeedPage}, query=shapes.FeedQuery, admin="required", errors=(410, 501))
def read_feed(request: ApiRequest, *, feed: Feed) -> Response:
    """Read the changes to all games: each command once, and in order within its game.

    With `wait`, the request is held until there is a change.
    """
    query = request.query
    page = feed.page(feed.start(query["after"]), filter_of(query), query["limit"], query["wait"])
    request.require_admin()  # The key may have been withdrawn during the wait.
    return json_reply(
        {"changes": page.changes, "next": cursors.encode(page.next), "more": page.more}, headers=SECRET
    )


@route(
    "POST /v1/subscriptions",
    {201: shapes.CreatedFeedSubscription},
    body=shapes.NewFeedSubscription,
    admin="required",
    errors=(410, 501),
)
def subscribe_to_feed(
    request: ApiRequest, *, sender: Sender, feed_subscriptions: FeedSubscriptions
) -> Response:
    """Have the feed sent to a URL: signed, in order and at least once."""
    body = request.body()
    require_callable(sender, body["url"])
    added = feed_subscriptions.add(body, request.idempotent())
    headers = {**SECRET, "Location": _ONE.format(subscription_id=added.id)}
    return json_reply(subscription_document(added) | {"secret": added.secret}, 201, headers)


@route("GET /v1/subscriptions", {200: shapes.FeedSubscriptions}, admin="required")
def list_feed_subscriptions(request: ApiRequest, *, feed_subscriptions: FeedSubscriptions) -> Response:
    """List the subscriptions to the feed."""
    return json_reply(
        {"subscriptions": list(map(subscription_document, feed_subscriptions.all()))}, headers=SECRET
    )


@route(
    f"POST {_ONE}/revive", {200: shapes.FeedSubscription}, body=Nothing, body_required=False, admin="required"
)
def revive_feed_subscription(
    request: ApiRequest, subscription_id: str, *, feed_subscriptions: FeedSubscriptions
) -> Response:
    """Switch a subscription to the feed on again. It goes on from where it stopped."""
    request.body()
    return json_reply(subscription_document(feed_subscriptions.revive(subscription_id)))


@route(f"DELETE {_ONE}", {204: "The subscription is gone"}, admin="required")
def unsubscribe_from_feed(
    request: ApiRequest, subscription_id: str, *, feed_subscriptions: FeedSubscriptions
) -> Response:
    """Delete a subscription to the feed."""
    feed_subscriptions.delete(subscription_id)
    return empty_reply()
