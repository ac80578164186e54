"""The requests that fork, export or import a game."""

from typing import get_args

from marshmallow import validate

from schemas.creation import seats, tags
from schemas.fields import MAX_INTEGER, Integer, ObjectSchema, about, choice
from schemas.queries import InWords, ViewQuery
from treering.table.document import Visibility


class ForkRequest(ObjectSchema):
    """Where to fork a game, and who plays on."""

    at = Integer(
        load_default=None,
        validate=validate.Range(1, MAX_INTEGER),
        metadata=about("How many events to copy, rounded down to a whole command. By default, all"),
    )
    seats = seats(
        range(1, 17),
        load_default=None,
        metadata=about("One for each of the game's. By default the same, but a bot's seat becomes `human`"),
    )
    visibility = choice(
        *get_args(Visibility),
        load_default=None,
        metadata=about("By default `unlisted`, or `private` for a fork of a private game"),
    )
    tags = tags()


class ExportQuery(ViewQuery):
    class Meta(ViewQuery.Meta):
        exclude = ("text",)


class ImportQuery(InWords):
    visibility = choice(*get_args(Visibility), load_default="unlisted")
