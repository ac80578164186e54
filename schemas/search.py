"""The filters of a list of games, and of the bulk export."""

from typing import get_args

from marshmallow import fields, validate

from schemas.creation import MOST_TAGS, tag
from schemas.fields import String, about, choice, kind_name
from schemas.queries import Count, PagedQuery, Repeated
from schemas.times import Timestamp
from treering.table.table import Status


def _id(description: str) -> String:
    return String(validate=validate.Length(max=64), load_default=None, metadata=about(description))


class GameFilters(PagedQuery):
    kind = kind_name(load_default=None)
    status = choice(*get_args(Status), load_default=None)
    scope = choice("public", "all", load_default="public", metadata=about("`all` needs an admin key"))
    bot = _id("Games with this bot. With its token, all of them, whatever their visibility")
    tournament = _id("The games of this tournament. Those of a private one need its host token")
    player = _id("Games that this player sits in. With their token, all of them")
    tag = Repeated(tag(), MOST_TAGS, metadata=about("Games that have each of these tags"))
    rated = fields.Boolean(load_default=None)
    since = Timestamp(load_default=None, metadata=about("Games created at this time or later (RFC 3339)"))
    until = Timestamp(load_default=None, metadata=about("Games created before this time (RFC 3339)"))


class SearchQuery(GameFilters):
    cursor = fields.String(load_default=None, metadata=about("The `next` of the page before"))
    limit = Count(1, 100, load_default=50)


class BulkExportQuery(GameFilters):
    cursor = fields.String(load_default=None, metadata=about("The `cursor` of the last line that you have"))
