"""The request and response bodies for players."""

from typing import Any

from marshmallow import fields, validate

from schemas.bots import BotRating
from schemas.derive import field_for
from schemas.fields import Boolean, ObjectSchema, String, about, choice
from schemas.kinds import any_event, any_game
from schemas.queries import Count, PagedQuery, Query, Waiting
from treering.table.seats import Name


def _external_id(description: str, **kwargs: Any) -> String:
    return String(validate=validate.Length(1, 255), metadata=about(description), **kwargs)


class NewPlayer(ObjectSchema):
    """A new player, or with `external_id` a sign-in, which keeps the name of a player who exists."""

    name = field_for(Name, required=True)
    external_id = _external_id("Your app's own id for the user. It needs an admin key", load_default=None)


class PlayerChanges(ObjectSchema):
    """The members to change. Seats that the player holds already keep their names."""

    name = field_for(Name)


class PlayerRating(BotRating):
    """A player's OpenSkill rating in one kind of game, on the same scale as the bots'."""


class Player(ObjectSchema):
    """One person across games."""

    id = fields.String(required=True)
    name = fields.String(required=True, metadata=about("As it was sent"))
    label = fields.String(required=True, metadata=about("The name to show: one line, and never blank"))
    external_id = fields.String(allow_none=True, metadata=about("Only for the player and for an admin"))
    created_at = fields.AwareDateTime(required=True)
    ratings = fields.List(fields.Nested(PlayerRating), required=True)


class SignedInPlayer(Player):
    """A player and a new token of theirs, which is not shown again."""

    token = fields.String(required=True)
    token_id = fields.String(required=True, metadata=about("The id by which to end the token"))


class PlayerPage(ObjectSchema):
    """A page of players, newest first."""

    players = fields.List(fields.Nested(Player), required=True)
    next = fields.String(required=True, allow_none=True, metadata=about("The `cursor` of the next page"))
    more = Boolean(required=True)


class NewPlayerToken(ObjectSchema):
    """A token for another device."""

    name = field_for(Name | None, load_default=None, metadata=about("What to call the device in the list"))


class IssuedPlayerToken(ObjectSchema):
    """A new token, which is not shown again."""

    id = fields.String(required=True)
    token = fields.String(required=True)


class PlayerToken(ObjectSchema):
    """One of a player's tokens, without its secret."""

    id = fields.String(required=True)
    name = fields.String(required=True, allow_none=True)
    created_at = fields.AwareDateTime(required=True)
    current = Boolean(required=True, metadata=about("Whether this request came with it"))


class PlayerTokens(ObjectSchema):
    """All of a player's tokens, oldest first."""

    tokens = fields.List(fields.Nested(PlayerToken), required=True)


class PlayerDecision(ObjectSchema):
    """What a player needs to choose a move."""

    game = any_game(required=True)
    events = fields.List(
        any_event(), required=True, metadata=about("From the start of this seat's last move; 1,000 at most")
    )
    deadline = fields.AwareDateTime(required=True, allow_none=True, metadata=about("Null with no clock"))


class PlayerTurn(ObjectSchema):
    """A decision that a player owes, in the form in which a bot gets one."""

    type = choice("turn.requested", required=True)
    timestamp = fields.AwareDateTime(required=True, metadata=about("When the seat was asked"))
    data = fields.Nested(PlayerDecision, required=True)


class PlayerTurns(ObjectSchema):
    """What a player has to do now."""

    turns = fields.List(fields.Nested(PlayerTurn), required=True, metadata=about("Most urgent first"))
    challenges = fields.List(
        any_game(), required=True, metadata=about("The games that wait for them to join, oldest first")
    )
    next = fields.String(required=True, metadata=about("The `after` with which to wait for a change"))


class PlayersQuery(Query):
    """An empty `external_id` is refused. To ignore it would answer a look-up with another player."""

    external_id = _external_id("Only the player with this one", load_default=None)
    cursor = fields.String(load_default=None, metadata=about("The `next` of the page before"))
    limit = Count(1, 100, load_default=50)


class PlayerTurnsQuery(Waiting, PagedQuery):
    after = fields.String(
        load_default=None, metadata=about("The `next` of an answer. `wait` then lasts until that changes")
    )
