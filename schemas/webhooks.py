"""The calls that the server makes to bots and subscribers, and what they may answer."""

from collections.abc import Mapping
from typing import NamedTuple

from marshmallow import EXCLUDE, fields

from schemas.changes import ChangeBatch
from schemas.derive import new_schema
from schemas.fields import AnyField, ObjectSchema, about, choice
from schemas.kinds import any_event, any_game, any_move

SIGNATURE_HEADERS = {
    "webhook-id": "The same for each attempt at one message",
    "webhook-timestamp": "Seconds since 1970",
    "webhook-signature": "As in Standard Webhooks: `v1,` and an HMAC-SHA256 in base64, for each secret",
}


class RefusedAnswer(ObjectSchema):
    """Why the bot's last answer was not played."""

    code = fields.String(required=True)
    detail = fields.String(required=True)


class Turn(ObjectSchema):
    """What a bot needs to choose a move."""

    game = any_game(required=True)
    events = fields.List(
        any_event(), required=True, metadata=about("From the start of this seat's last move; 1,000 at most")
    )
    deadline = fields.AwareDateTime(required=True)
    error = fields.Nested(RefusedAnswer)


class Notice(ObjectSchema):
    """The game, as the bot's seat sees it."""

    game = any_game(required=True)


class EventBatch(ObjectSchema):
    """The next events of a game, as the subscriber's token sees them."""

    game_id = fields.String(required=True)
    subscription = fields.String(required=True)
    events = fields.List(any_event(), required=True)


class RematchNotice(ObjectSchema):
    """A game's rematch. The subscriber's token works in it, and can subscribe to it."""

    game_id = fields.String(required=True)
    subscription = fields.String(required=True)
    rematch = fields.String(required=True, metadata=about("The id of the new game"))


class NoData(ObjectSchema):
    """An empty object."""


class BotAnswer(ObjectSchema):
    """One of `you.legal_moves`. Other members are ignored."""

    class Meta:
        unknown = EXCLUDE

    move = any_move(required=True)


def _call(name: str, data: type[ObjectSchema]) -> type[ObjectSchema]:
    members: dict[str, AnyField] = {
        "type": choice(name, required=True),
        "timestamp": fields.AwareDateTime(required=True, metadata=about("When it happened")),
        "data": fields.Nested(data, required=True),
    }
    return new_schema(f"{name.title().replace('.', '')}Call", f"The body of a `{name}` call.", members)


class Webhook(NamedTuple):
    summary: str
    body: type[ObjectSchema]
    answers: Mapping[str, type[ObjectSchema] | str]


_LATER = "The bot will post its move, with its token and the `{}`"
_RECEIVED = {"2XX": "Received"}
_SUBSCRIBER = _RECEIVED | {"410": "Switch it off", "429": "Try again, after `Retry-After` if it is given"}
_DESCRIBED: list[tuple[str, str, type[ObjectSchema], Mapping[str, type[ObjectSchema] | str]]] = [
    (
        "turn.requested",
        "The game waits for a bot",
        Turn,
        {"200": BotAnswer, "202": _LATER.format("decision")},
    ),
    (
        "reaction.offered",
        "A bot may move out of turn",
        Turn,
        {"200": BotAnswer, "202": _LATER.format("expected_version"), "204": "The bot declines"},
    ),
    ("game.started", "A bot's game has started", Notice, _RECEIVED),
    ("game.finished", "A bot's game has finished or was aborted", Notice, _RECEIVED),
    ("game.events", "A subscription has events to deliver", EventBatch, _SUBSCRIBER),
    ("game.rematch", "A subscription's game has a rematch", RematchNotice, _SUBSCRIBER),
    ("feed.changes", "The feed has changes to deliver", ChangeBatch, _SUBSCRIBER),
    ("ping", "A bot's URL is being registered", NoData, _RECEIVED),
]
WEBHOOKS = {name: Webhook(summary, _call(name, data), answers) for name, summary, data, answers in _DESCRIBED}
