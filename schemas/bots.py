"""The request and response bodies for bots, subscriptions, ratings and hints."""

from typing import Any

from marshmallow import ValidationError, fields, validate

from schemas.analysis import unit_field
from schemas.derive import field_for
from schemas.fields import (
    MAX_INTEGER,
    Boolean,
    Integer,
    List,
    Number,
    ObjectSchema,
    String,
    Tagged,
    about,
    choice,
    kind_name,
)
from schemas.kinds import any_move
from schemas.webhooks import WEBHOOKS
from treering.client.signing import LONGEST_OVERLAP_SECONDS, BadSecret, key_of
from treering.table.seats import Name


def _check_secret(secret: str) -> None:
    try:
        key_of(secret)
    except BadSecret as error:
        raise ValidationError(str(error)) from None


def _url(**kwargs: Any) -> String:
    return String(validate=validate.Length(1, 2000), **kwargs)


def _secret() -> String:
    metadata = about("`whsec_` and 24 to 64 bytes in base64. By default the server makes one")
    return String(load_default=None, validate=_check_secret, metadata=metadata)


def _kinds(**kwargs: Any) -> List:
    return List(kind_name(), validate=validate.Length(1, 100), **kwargs)


def _max_games(**kwargs: Any) -> Integer:
    metadata = about("The most running games that it sits in, or null for no limit")
    return Integer(allow_none=True, validate=validate.Range(1, 1000), metadata=metadata, **kwargs)


class NewBot(ObjectSchema):
    """A bot. With a `url` it is called, once that has answered a `ping`; without one it pulls its turns."""

    name = field_for(Name, required=True)
    kinds = _kinds(required=True)
    url = _url(load_default=None)
    public = Boolean(load_default=False, metadata=about("Whether anyone may seat it, with no invite"))
    max_games = _max_games(load_default=None)
    secret = _secret()


class BotChanges(ObjectSchema):
    """The members to change. A `url` of null makes it a pull bot."""

    name = field_for(Name)
    kinds = _kinds()
    url = _url(allow_none=True)
    public = Boolean()
    max_games = _max_games()


class NewSecret(ObjectSchema):
    """The secret with which calls are signed from now on."""

    secret = _secret()
    overlap_seconds = Number(
        validate=validate.Range(0, LONGEST_OVERLAP_SECONDS),
        metadata=about("For this long, calls also carry a signature from the secret that it replaces"),
    )


class Bot(ObjectSchema):
    """A registered bot."""

    id = fields.String(required=True)
    name = fields.String(required=True)
    kinds = fields.List(fields.String(), required=True)
    url = fields.String(required=True, allow_none=True)
    public = Boolean(required=True)
    max_games = _max_games(required=True)
    created_at = fields.AwareDateTime(required=True)


class BotSecret(Bot):
    """A bot and the secret that its calls are signed with."""

    secret = fields.String(required=True)


class BotInvite(Bot):
    """A bot and the invite that seats it."""

    invite = fields.String(required=True)


class RegisteredBot(BotSecret, BotInvite):
    """A new bot. Its token plays for it and manages it, and is not shown again."""

    token = fields.String(required=True)


class BotRating(ObjectSchema):
    """A bot's OpenSkill rating in one kind of game."""

    kind = fields.String(required=True)
    rating = Number(required=True, metadata=about("`mu` less three `sigma`"))
    mu = Number(required=True)
    sigma = Number(required=True)
    games = Integer(required=True)
    wins = Integer(required=True)


class ListedBot(Bot):
    """A bot in the list."""

    label = fields.String(required=True, metadata=about("The name to show, unlike any other on this page"))
    url = fields.String(allow_none=True, metadata=about("Only with `scope=all`"))
    last_answered_at = fields.AwareDateTime(
        required=True,
        allow_none=True,
        metadata=about("When it last answered a call or asked for its turns, to within ten seconds"),
    )
    ratings = fields.List(fields.Nested(BotRating), required=True)


class BotPage(ObjectSchema):
    """A page of bots, newest first."""

    bots = fields.List(fields.Nested(ListedBot), required=True)
    next = fields.String(required=True, allow_none=True, metadata=about("The `cursor` of the next page"))
    more = Boolean(required=True)


class Turns(ObjectSchema):
    """A bot's pending decisions, and each reaction that it has not been offered yet."""

    turns = fields.List(
        Tagged("type", {n: fields.Nested(WEBHOOKS[n].body) for n in ("turn.requested", "reaction.offered")}),
        required=True,
    )


class Delivery(ObjectSchema):
    """One attempt at a call, or with the type `move.posted`, a refused move that the bot posted itself."""

    time = fields.AwareDateTime(required=True)
    type = fields.String(required=True)
    webhook_id = fields.String(required=True, allow_none=True)
    game = fields.String(required=True, allow_none=True)
    seat = Integer(required=True, allow_none=True)
    outcome = choice(
        "played", "deferred", "declined", "delivered", "refused", "failed", "late", required=True
    )
    status = Integer(required=True, allow_none=True, metadata=about("The HTTP status of the answer"))
    latency_ms = Number(required=True, allow_none=True)
    error = fields.String(required=True, allow_none=True, metadata=about("Why it failed or was refused"))
    request = fields.String(required=True, metadata=about("The start of what was sent"))
    response = fields.String(required=True, metadata=about("The start of what came back"))


class Deliveries(ObjectSchema):
    """A bot's latest deliveries, newest first."""

    deliveries = fields.List(fields.Nested(Delivery), required=True)


class NewSubscription(ObjectSchema):
    """Where to send a game's events."""

    url = _url(required=True)
    secret = _secret()
    after = Integer(
        load_default=0, validate=validate.Range(0, MAX_INTEGER), metadata=about("Start after this `seq`")
    )
    rematch = Boolean(load_default=False, metadata=about("Whether to send a `game.rematch` call too"))


class Subscription(ObjectSchema):
    """A subscription, and the last event that was delivered to it."""

    id = fields.String(required=True)
    url = fields.String(required=True)
    rematch = Boolean(required=True, metadata=about("Whether it is told of the game's rematch"))
    active = Boolean(required=True, metadata=about("False once it has been switched off for failing"))
    delivered = Integer(required=True, metadata=about("The `seq` of the last event that was received"))
    failing_since = fields.AwareDateTime(required=True, allow_none=True)
    error = fields.String(required=True, allow_none=True)


class CreatedSubscription(Subscription):
    """A new subscription, and the secret that its calls are signed with."""

    secret = fields.String(required=True)


class Subscriptions(ObjectSchema):
    """The subscriptions of the caller's token."""

    subscriptions = fields.List(fields.Nested(Subscription), required=True)


class Rating(ObjectSchema):
    """The OpenSkill rating of a bot, an AI level or a player."""

    rank = Integer(required=True)
    type = choice("bot", "ai", "player", required=True)
    id = fields.String(required=True, metadata=about("The bot's or the player's id, or the level"))
    name = fields.String(required=True)
    label = fields.String(
        required=True, metadata=about("The name to show, which cannot pass for a level or another bot")
    )
    rating = Number(required=True, metadata=about("`mu` less three `sigma`"))
    mu = Number(required=True)
    sigma = Number(required=True)
    games = Integer(required=True)
    wins = Integer(required=True)


class Leaderboard(ObjectSchema):
    """Ratings, best first. They can lag a moment behind the games."""

    kind = fields.String(required=True)
    ratings = fields.List(fields.Nested(Rating), required=True)


class HintedMove(ObjectSchema):
    """A legal move, and how good it looks."""

    move = any_move(required=True)
    estimate = Number(required=True, metadata=about("From 0 to 1: roughly the chance of winning after it"))
    loss = Number(metadata=about("What it gives up against the best move, in the hint's `unit`"))
    text = fields.String(metadata=about("With `?text=`: a label for the move"))


class Hint(ObjectSchema):
    """A seat's legal moves at one version, best first once it is ready."""

    id = fields.String(required=True)
    status = choice("pending", "ready", "failed", required=True)
    version = Integer(required=True)
    unit = unit_field()
    moves = fields.List(fields.Nested(HintedMove), required=True)
