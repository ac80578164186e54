"""Registering and managing bots."""

from flask import Response

from schemas import bots as shapes
from schemas.commands import Nothing
from schemas.queries import BotsQuery, Waiting
from service.bots.deliveries import Deliveries
from service.bots.registry import Bots, bot_document
from service.games.turns import Turns
from service.http.endpoint import Routes
from service.http.replies import SECRET, empty_reply, json_reply
from service.http.request import ApiRequest
from service.read_models.bot_list import BotList
from service.storage.records import Bot
from treering.table.refusals import Forbidden

route = Routes("Bots")


@route("POST /v1/bots", {201: shapes.RegisteredBot}, body=shapes.NewBot, gate="bots")
def register_bot(request: ApiRequest, *, bots: Bots) -> Response:
    """Register a bot."""
    bot = bots.register(request.body(), request.idempotent())
    return json_reply(bot, 201, {**SECRET, "Location": f"/v1/bots/{bot['id']}"})


@route("GET /v1/bots", {200: shapes.BotPage}, query=BotsQuery, admin="accepted")
def list_bots(request: ApiRequest, *, bot_list: BotList) -> Response:
    """List the public bots, newest first, with their ratings."""
    query = request.query
    if query["scope"] == "all":
        request.require_admin()
    return json_reply(bot_list.page(query["kind"], query["scope"] != "all", query["cursor"], query["limit"]))


@route("GET /v1/bots/{bot_id}", {200: shapes.Bot}, token="required")
def get_bot(request: ApiRequest, bot_id: str, *, bots: Bots) -> Response:
    """Read a bot."""
    return json_reply(bot_document(_owned(request, bots, bot_id)))


@route("PATCH /v1/bots/{bot_id}", {200: shapes.Bot}, body=shapes.BotChanges, token="required")
def change_bot(request: ApiRequest, bot_id: str, *, bots: Bots, turns: Turns) -> Response:
    """Change a bot.

    A new URL must first answer a `ping`.
    """
    bot = _owned(request, bots, bot_id)
    changed = bots.change(bot, request.body())
    if changed.url and changed.url != bot.url:
        turns.ask_again(bot.id)
    return json_reply(bot_document(changed))


@route("DELETE /v1/bots/{bot_id}", {204: "The bot is gone"}, token="required")
def delete_bot(request: ApiRequest, bot_id: str, *, bots: Bots) -> Response:
    """Delete a bot.

    Its seats run out of time. It leaves the leaderboards, and others' ratings stay.
    """
    bots.delete(_owned(request, bots, bot_id))
    return empty_reply()


@route(
    "POST /v1/bots/{bot_id}/secret",
    {200: shapes.BotSecret},
    body=shapes.NewSecret,
    body_required=False,
    token="required",
)
def replace_bot_secret(request: ApiRequest, bot_id: str, *, bots: Bots) -> Response:
    """Replace the secret that a bot's calls are signed with."""
    bot = bots.replace_secret(_owned(request, bots, bot_id), request.body(), request.idempotent())
    return json_reply(bot, headers=SECRET)


@route(
    "POST /v1/bots/{bot_id}/invite",
    {200: shapes.BotInvite},
    body=Nothing,
    body_required=False,
    token="required",
)
def replace_bot_invite(request: ApiRequest, bot_id: str, *, bots: Bots) -> Response:
    """Replace a bot's invite.

    The old one seats it no more. Its present seats stay.
    """
    bot = _owned(request, bots, bot_id)
    request.body()
    return json_reply(bots.replace_invite(bot, request.idempotent()), headers=SECRET)


@route("GET /v1/bots/{bot_id}/turns", {200: shapes.Turns}, query=Waiting, token="required", admin="unused")
def pull_turns(
    request: ApiRequest, bot_id: str, *, bots: Bots, turns: Turns, deliveries: Deliveries
) -> Response:
    """Get the decisions that a bot without a URL owes, most urgent first.

    It waits only while there is none.
    """
    bot = _with_its_own_token(request, bots, bot_id)
    deliveries.note_answer(bot.id)
    return json_reply({"turns": turns.pull(bot.id, request.query["wait"], request.query["text"])})


@route("GET /v1/bots/{bot_id}/deliveries", {200: shapes.Deliveries}, token="required", admin="unused")
def list_deliveries(request: ApiRequest, bot_id: str, *, bots: Bots, deliveries: Deliveries) -> Response:
    """See how the latest calls to a bot went."""
    return json_reply({"deliveries": deliveries.latest(_with_its_own_token(request, bots, bot_id).id)})


def _owned(request: ApiRequest, bots: Bots, bot_id: str) -> Bot:
    return bots.owned(bot_id, request.token, admin=bool(request.admin))


def _with_its_own_token(request: ApiRequest, bots: Bots, bot_id: str) -> Bot:
    bot = _owned(request, bots, bot_id)
    if request.token is None:
        raise Forbidden(
            "this shows what the bot's seats see, so it needs its token; an admin key is not enough"
        )
    return bot
