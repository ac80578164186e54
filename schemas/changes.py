"""A change to a game, as the feed and its webhook give it."""

from marshmallow import fields

from schemas.fields import Boolean, Integer, ObjectSchema, about
from schemas.kinds import any_event


class AskedSeat(ObjectSchema):
    """A seat whose turn a change starts."""

    seat = Integer(required=True)
    player = fields.String(required=True, allow_none=True, metadata=about("The id of the player in it"))
    bot = fields.String(required=True, allow_none=True, metadata=about("The id of the bot in it"))
    deadline = fields.AwareDateTime(required=True, allow_none=True)


class Change(ObjectSchema):
    """One command of a game, or its rematch, or its deletion."""

    id = fields.String(required=True, metadata=about("The same whenever this change is read or sent"))
    game_id = fields.String(required=True)
    kind = fields.String(required=True, allow_none=True, metadata=about("Null if the game's log is damaged"))
    tags = fields.List(fields.String(), required=True)
    version = Integer(required=True, metadata=about("The game's version after the change"))
    events = fields.List(any_event(), required=True, metadata=about("As a spectator sees them"))
    asked = fields.List(
        fields.Nested(AskedSeat), required=True, metadata=about("Not those that were to move already")
    )
    rematch = fields.String(
        required=True, allow_none=True, metadata=about("The id of the rematch that was made")
    )
    deleted = Boolean(required=True)
    damaged = Boolean(metadata=about("True if the game's log cannot be read, so that `events` is empty"))


class ChangeBatch(ObjectSchema):
    """The next changes of the feed."""

    subscription = fields.String(required=True)
    changes = fields.List(fields.Nested(Change), required=True)
    gap = Boolean(
        metadata=about("True if the subscription's cursor had expired, so changes may have been missed")
    )
