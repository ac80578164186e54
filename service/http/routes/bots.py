"""Registering and managing bots."""

from flask import Response

from schemas import bots as shapes
from schemas.commands import Nothing
from schemas.queries import Waiting
from service.bots import owners
from service.bots.registry import Bot
from service.bots.turns import pull
from service.http.call import Call
from service.http.endpoint import Routes
from service.http.replies import SECRET, empty_reply, json_reply

route = Routes("Bots")


@route("POST /v1/bots", {201: shapes.RegisteredBot}, body=shapes.NewBot, gate="bots")
def register_bot(call: Call) -> Response:
    """Register a bot."""
    bot = owners.register(call.service, call.body(), call.attempt())
    return json_reply(bot, 201, {**SECRET, "Location": f"/v1/bots/{bot['id']}"})


@route("GET /v1/bots/{bot_id}", {200: shapes.Bot}, token="required")
def get_bot(call: Call, bot_id: str) -> Response:
    """Read a bot."""
    return json_reply(owners.shown(_owned(call, bot_id)))


@route("PATCH /v1/bots/{bot_id}", {200: shapes.Bot}, body=shapes.BotChanges, token="required")
def change_bot(call: Call, bot_id: str) -> Response:
    """Change a bot.

    A new URL must first answer a `ping`.
    """
    return json_reply(owners.change(call.service, _owned(call, bot_id), call.body()))


@route("DELETE /v1/bots/{bot_id}", {204: "The bot is gone"}, token="required")
def delete_bot(call: Call, bot_id: str) -> Response:
    """Delete a bot.

    Its seats run out of time, and its results stay.
    """
    call.service.bots.delete(_owned(call, bot_id).id)
    return empty_reply()


@route(
    "POST /v1/bots/{bot_id}/secret",
    {200: shapes.BotSecret},
    body=shapes.NewSecret,
    body_required=False,
    token="required",
)
def replace_bot_secret(call: Call, bot_id: str) -> Response:
    """Replace the secret that a bot's calls are signed with."""
    bot = owners.replace_secret(call.service, _owned(call, bot_id), call.body()["secret"], call.attempt())
    return json_reply(bot, headers=SECRET)


@route(
    "POST /v1/bots/{bot_id}/invite",
    {200: shapes.BotInvite},
    body=Nothing,
    body_required=False,
    token="required",
)
def replace_bot_invite(call: Call, bot_id: str) -> Response:
    """Replace a bot's invite.

    The old one seats it no more. Its present seats stay.
    """
    bot = _owned(call, bot_id)
    call.body()
    return json_reply(owners.replace_invite(call.service, bot, call.attempt()), headers=SECRET)


@route("GET /v1/bots/{bot_id}/turns", {200: shapes.Turns}, query=Waiting, token="required")
def pull_turns(call: Call, bot_id: str) -> Response:
    """Get the decisions that a bot without a URL owes, most urgent first.

    It waits only while there is none.
    """
    turns = pull(call.service, _owned(call, bot_id).id, call.query["wait"], call.query["text"])
    return json_reply({"turns": turns})


@route("GET /v1/bots/{bot_id}/deliveries", {200: shapes.Deliveries}, token="required")
def list_deliveries(call: Call, bot_id: str) -> Response:
    """See how the latest calls to a bot went."""
    return json_reply({"deliveries": call.service.deliveries.latest(_owned(call, bot_id).id)})


def _owned(call: Call, bot: str) -> Bot:
    return call.service.bots.owned(bot, call.token)
