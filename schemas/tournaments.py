"""The request and response bodies for tournaments."""

from typing import Any, get_args

from marshmallow import fields, validate

from schemas.creation import tags
from schemas.derive import field_for
from schemas.fields import (
    Boolean,
    Integer,
    List,
    Map,
    Number,
    ObjectSchema,
    String,
    Tagged,
    about,
    choice,
    kind_name,
)
from schemas.queries import BotsQuery, Count, InWords, Wait
from treering.table.document import Visibility
from treering.table.seats import LEVELS, Name, Seconds

MOST_ENTRANTS, MOST_GAMES, MOST_AT_ONCE = 100, 100_000, 64
GAMES_PER_HOUR, MOST_GAMES_PER_HOUR = 60, 36_000

_FORMATS = ("round_robin", "gauntlet", "ladder")
_STATUSES = ("running", "finished", "cancelled")


def _bot(**kwargs: Any) -> String:
    return String(validate=validate.Length(1, 64), **kwargs)


def _invite() -> String:
    return String(allow_none=True, validate=validate.Length(1, 200))


class AiEntrant(ObjectSchema):
    """A built-in opponent."""

    type = choice("ai", required=True)
    level = choice(*LEVELS, load_default="medium")


class BotEntrant(ObjectSchema):
    """A registered bot. It needs its invite unless it is public."""

    type = choice("bot", required=True)
    bot = _bot(required=True)
    invite = _invite()


class NewTournament(ObjectSchema):
    """A round robin, a gauntlet or a ladder."""

    kind = kind_name(required=True)
    name = field_for(Name | None)
    format = choice(*_FORMATS, load_default="round_robin")
    entrants = List(
        Tagged("type", {"ai": fields.Nested(AiEntrant), "bot": fields.Nested(BotEntrant)}, "Entrant"),
        validate=validate.Length(max=MOST_ENTRANTS),
        metadata=about("Each once. A gauntlet is the first one's, and a ladder may start with none"),
    )
    seats = Integer(validate=validate.Range(1, 16), metadata=about("At each game; by default the fewest"))
    rounds = Integer(
        validate=validate.Range(1),
        metadata=about(f"Not for a ladder; by default 1. A schedule has {MOST_GAMES:,} games at most"),
    )
    games_per_hour = Number(
        validate=validate.Range(0.1, MOST_GAMES_PER_HOUR),
        metadata=about(f"Only for a ladder; by default {GAMES_PER_HOUR}"),
    )
    concurrency = Integer(
        load_default=8, validate=validate.Range(1, MOST_AT_ONCE), metadata=about("The most games at once")
    )
    options = Map(validate=validate.Length(max=100), metadata=about("As for a game of that kind"))
    move_seconds = field_for(Seconds | None, metadata=about("A bot's clock for each decision; 5 without"))
    visibility = choice(
        *get_args(Visibility), load_default="unlisted", metadata=about("Of the tournament and of its games")
    )
    tags = tags()
    rated = Boolean(load_default=False, metadata=about("Needs the default options and clocks"))


class NewEntrant(ObjectSchema):
    """A bot enters with its own token and no members. The host names a bot, or a level."""

    type = choice("bot", "ai", load_default="bot")
    bot = _bot()
    invite = _invite()
    level = choice(*LEVELS, load_default="medium")


class TournamentQuery(InWords):
    after = Count(load_default=None, metadata=about("With `wait`: wait for a version above this one"))
    wait = Wait(load_default=0)


class TournamentsQuery(BotsQuery):
    status = choice(*_STATUSES, load_default=None)


class GameCounts(ObjectSchema):
    """How far a tournament has got."""

    total = Integer(required=True, allow_none=True, metadata=about("Null for a ladder, which has no end"))
    running = Integer(required=True)
    finished = Integer(required=True, metadata=about("Those that have ended, in any way"))
    aborted = Integer(required=True, metadata=about("Of the finished, those that count for nobody"))


class Standing(ObjectSchema):
    """An entrant's results."""

    rank = Integer(
        required=True, metadata=about("By points, a gauntlet's by points a game, a ladder's by rating")
    )
    type = choice("bot", "ai", required=True)
    id = fields.String(required=True, metadata=about("The bot's id, or the level"))
    label = fields.String(required=True, metadata=about("The name to show, which cannot pass for another's"))
    games = Integer(required=True)
    wins = Integer(required=True, metadata=about("A shared win counts for each winner"))
    points = Number(required=True, metadata=about("A game gives one, split between its winners"))
    forfeits = Integer(required=True)
    win_rate = Number(required=True)
    interval = fields.List(Number(), required=True, metadata=about("The 95% Wilson interval of the win rate"))
    rating = Number(required=True, allow_none=True, metadata=about("On a ladder: from its own games alone"))
    resting = Boolean(required=True, metadata=about("On a ladder: it has no games until it answers again"))


class HeadToHead(ObjectSchema):
    """A row's entrant against a column's."""

    games = Integer(required=True)
    points = Number(
        required=True, metadata=about("1 for each game in which it ranked higher, half for a tie")
    )


class TournamentGame(ObjectSchema):
    """One of a tournament's games."""

    id = fields.String(required=True)
    status = choice("running", "finished", "aborted", required=True)
    seats = fields.List(fields.String(), required=True, metadata=about("The label of each seat's entrant"))
    winners = fields.List(Integer(), required=True)


class ListedTournament(ObjectSchema):
    """A tournament's settings, progress and standings."""

    id = fields.String(required=True)
    kind = fields.String(required=True)
    name = fields.String(required=True, allow_none=True)
    format = choice(*_FORMATS, required=True)
    status = choice(*_STATUSES, required=True)
    version = Integer(required=True, metadata=about("The length of its log"))
    created_at = fields.AwareDateTime(required=True)
    ended_at = fields.AwareDateTime(required=True, allow_none=True)
    seats = Integer(required=True)
    rounds = Integer(required=True, allow_none=True)
    games_per_hour = Number(required=True, allow_none=True)
    concurrency = Integer(required=True)
    move_seconds = Number(required=True, allow_none=True)
    visibility = choice(*get_args(Visibility), required=True)
    tags = fields.List(fields.String(), required=True)
    rated = Boolean(required=True)
    games = fields.Nested(GameCounts, required=True)
    standings = fields.List(fields.Nested(Standing), required=True, metadata=about("Best first"))


class Tournament(ListedTournament):
    """A tournament, with its crosstable and its latest games."""

    options = fields.Dict(required=True, metadata=about("As they were sent"))
    crosstable = fields.List(
        fields.List(fields.Nested(HeadToHead, allow_none=True)),
        required=True,
        metadata=about("Rows and columns are in the order of `standings`. Null where two have not met"),
    )
    latest_games = fields.List(
        fields.Nested(TournamentGame),
        required=True,
        metadata=about("The running ones, and the last 20 to end"),
    )


class CreatedTournament(ObjectSchema):
    """A new tournament. Its host token is also that of its games, and is not shown again."""

    tournament = fields.Nested(Tournament, required=True)
    host_token = fields.String(required=True)


class TournamentPage(ObjectSchema):
    """Tournaments, newest first."""

    tournaments = fields.List(fields.Nested(ListedTournament), required=True)
    next = fields.String(required=True, allow_none=True, metadata=about("The `cursor` of the next page"))
    more = Boolean(required=True)
