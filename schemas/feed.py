"""The feed of every game's changes, and subscriptions to it."""

from typing import Any

from marshmallow import ValidationError, fields, validate

from schemas.bots import NewSubscription, Subscription
from schemas.changes import Change
from schemas.creation import MOST_TAGS, tag
from schemas.fields import AnyField, Boolean, Either, List, ObjectSchema, String, about, kind_name
from schemas.queries import Count, PagedQuery, Repeated, Wait
from treering.games import KINDS
from treering.table.log import event_types

_MOST_TYPES = 64
_TAG = about("Only games that have each of these tags")
_TYPE = about("Only changes with an event of any of these types, or that are `asked`, `rematch` or `deleted`")


def _check_type(name: str) -> None:
    if name not in ("asked", "rematch", "deleted") and not any(
        name in event_types(rules) for rules in KINDS.values()
    ):
        raise ValidationError("Must be a type of event, such as game_finished, or asked, rematch or deleted.")


def _type() -> String:
    return String(validate=[validate.Length(1, 100), _check_type])


def _one_or_more(field: AnyField, most: int, **kwargs: Any) -> Either:
    return Either({str: field, list: List(field, validate=validate.Length(max=most))}, **kwargs)


class FeedQuery(PagedQuery):
    after = String(
        load_default=None,
        metadata=about("The `next` of an earlier page, or `now`. By default, the oldest change kept"),
    )
    limit = Count(1, 1000, load_default=100)
    wait = Wait(load_default=0)
    kind = kind_name(load_default=None)
    tag = Repeated(tag(), MOST_TAGS, metadata=_TAG)
    type = Repeated(_type(), _MOST_TYPES, metadata=_TYPE)


class FeedPage(ObjectSchema):
    """The next changes, in order within each game."""

    changes = fields.List(fields.Nested(Change), required=True)
    next = fields.String(
        required=True, metadata=about("The `after` to ask with next. Keep it even with no changes")
    )
    more = Boolean(required=True, metadata=about("Whether there is more to look through at once"))


class NewFeedSubscription(NewSubscription):
    """Where to send the feed, and which of its changes."""

    class Meta:
        exclude = ("rematch",)

    after = String(  # type: ignore[assignment]
        load_default=None,
        validate=validate.Length(1, 2000),
        metadata=about("A cursor of the feed. By default, `now`"),
    )
    kind = kind_name(load_default=None)
    tag = _one_or_more(tag(), MOST_TAGS, metadata=_TAG)
    type = _one_or_more(_type(), _MOST_TYPES, metadata=_TYPE)


class FeedSubscription(Subscription):
    """A subscription to the feed, and how far it has come."""

    class Meta:
        exclude = ("rematch",)

    delivered = fields.String(
        required=True, metadata=about("The cursor after the last change that was received")
    )  # type: ignore[assignment]
    kind = fields.String(required=True, allow_none=True)
    tag = fields.List(fields.String(), required=True)
    type = fields.List(fields.String(), required=True)


class CreatedFeedSubscription(FeedSubscription):
    """A new subscription to the feed, and the secret that its calls are signed with."""

    secret = fields.String(required=True)


class FeedSubscriptions(ObjectSchema):
    """Every subscription to the feed, oldest first."""

    subscriptions = fields.List(fields.Nested(FeedSubscription), required=True)
