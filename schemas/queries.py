"""Query strings. Their values are text, so here `"3"` is an integer."""

import re
from typing import Any, get_args

from marshmallow import EXCLUDE, fields, pre_load, validate

from schemas.fields import MAX_INTEGER, AnyField, List, ObjectSchema, about, choice, kind_name
from schemas.times import Timestamp
from treering.games.voice import Language

MAX_WAIT_SECONDS = 60


class Count(fields.Integer):
    """An integer in plain digits. `int` alone would also take `1_0`, `+1` and other scripts' digits."""

    def __init__(self, least: int = 0, most: int = MAX_INTEGER, **kwargs: Any) -> None:
        super().__init__(validate=validate.Range(least, most), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,30}", value):
            raise self.make_error("invalid")
        return int(value)


class Wait(fields.Float):
    """Seconds. A longer wait than the server allows is cut short, which a long poll must expect anyway."""

    def __init__(self, **kwargs: Any) -> None:
        metadata = about(f"The most seconds to wait. The server waits {MAX_WAIT_SECONDS} at most")
        super().__init__(validate=validate.Range(0), metadata=metadata, **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        return min(super()._deserialize(value, attr, data, **kwargs), MAX_WAIT_SECONDS)


class Repeated(List):
    """A parameter that may be given several times, as in `tag=a&tag=b`. Empty values are ignored."""

    def __init__(self, inner: AnyField, most: int, **kwargs: Any) -> None:
        super().__init__(inner, validate=validate.Length(max=most), load_default=(), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        return super()._deserialize([one for one in value if one], attr, data, **kwargs)


class Query(ObjectSchema):
    class Meta:
        unknown = EXCLUDE


class PagedQuery(Query):
    """Ignores empty parameters, since a paging loop or a form sends `cursor=` before it has a value."""

    @pre_load
    def _without_blanks(self, query: dict[str, str], **_: object) -> dict[str, str]:
        return {name: value for name, value in query.items() if value}


class InWords(Query):
    text = choice(*get_args(Language), load_default=None, metadata=about("Adds words in this language"))


class AsSeat(InWords):
    seat = Count(0, 15, load_default=None, metadata=about("Which of a bot's or a player's seats"))


class ViewQuery(AsSeat):
    view_as = Count(0, 15, load_default=None, metadata=about("Once the game has ended: as this seat saw it"))
    reveal = fields.Boolean(load_default=False, metadata=about("Once the game has ended: with every secret"))


class GameQuery(ViewQuery):
    at = Count(1, load_default=None, metadata=about("The game as it stood at this event"))
    at_time = Timestamp(load_default=None, metadata=about("The game as it stood at this time (RFC 3339)"))
    after = Count(load_default=None, metadata=about("With `wait`: wait for a version above this one"))
    wait = Wait(load_default=0)


class EventsQuery(ViewQuery, PagedQuery):
    after = Count(load_default=0, metadata=about("Start after this `seq`"))
    limit = Count(1, 1000, load_default=1000)


class StreamQuery(ViewQuery):
    after = Count(load_default=0, metadata=about("Start after this `seq`, unless `Last-Event-ID` is sent"))
    include = choice("game", load_default=None, metadata=about("Also send the document when caught up"))


class BotsQuery(PagedQuery):
    kind = kind_name(load_default=None)
    scope = choice("public", "all", load_default="public", metadata=about("`all` needs an admin key"))
    cursor = fields.String(load_default=None, metadata=about("The `next` of the page before"))
    limit = Count(1, 100, load_default=50)


class Waiting(InWords):
    wait = Wait(load_default=0)


class HintQuery(AsSeat):
    wait = Wait(load_default=0)


class LeaderboardQuery(Query):
    limit = Count(1, 1000, load_default=100)
    include = choice("players", load_default=None, metadata=about("Also list players"))
