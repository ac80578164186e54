"""The response bodies of the routes about games and kinds."""

from typing import get_args

from marshmallow import fields

from schemas.derive import field_for
from schemas.documents import GameSummary
from schemas.fields import Boolean, Integer, ObjectSchema, about, choice
from schemas.kinds import any_event, any_game
from treering.games.result import Result
from treering.table.document import Visibility


class CreatedGame(ObjectSchema):
    """A new game as a spectator sees it, with its tokens and invites. The server keeps only their hashes."""

    game = any_game(required=True)
    host_token = fields.String(required=True)
    seat_tokens = fields.Dict(fields.String(), fields.String(), required=True, metadata=about("By seat"))
    invites = fields.Dict(fields.String(), fields.String(), required=True, metadata=about("By open seat"))


class CommandAnswer(ObjectSchema):
    """The events of a command, and the game after them."""

    events = fields.List(any_event(), required=True)
    game = any_game(required=True)


class AbortAnswer(ObjectSchema):
    """The last event, and the game unless its log cannot be loaded."""

    events = fields.List(any_event(), required=True)
    game = any_game(required=True, allow_none=True)


class SeatAnswer(ObjectSchema):
    """A seat and its token."""

    seat = Integer(required=True)
    token = fields.String(required=True, allow_none=True, metadata=about("Null for a player's seat"))
    game = any_game(required=True)


class InviteAnswer(ObjectSchema):
    """An open seat, and the one invite that now opens it."""

    seat = Integer(required=True)
    invite = fields.String(required=True)
    game = any_game(required=True)


class RematchAnswer(ObjectSchema):
    """The rematch, in which the old tokens work."""

    game = any_game(required=True)


class EventPage(ObjectSchema):
    """Part of a log."""

    kind = fields.String(required=True, metadata=about("The game's, which tells what its events hold"))
    events = fields.List(any_event(), required=True)
    next = Integer(required=True, metadata=about("The `after` to ask with next"))
    more = Boolean(required=True)


class ScoreChange(ObjectSchema):
    """Each seat's points, had the game stopped after this event."""

    seq = Integer(required=True)
    scores = fields.List(Integer(), required=True)


class ScoreHistory(ObjectSchema):
    """The scores after a game's first command, and after each later one that changed them."""

    version = Integer(required=True)
    changes = fields.List(fields.Nested(ScoreChange), required=True)


class ListedGame(GameSummary):
    """A game in a list, which can lag two seconds behind it."""

    kind = fields.String(required=True)
    visibility = choice(*get_args(Visibility), required=True)
    tags = fields.List(fields.String(), required=True)
    result = field_for(Result | None, required=True)
    ended_at = fields.AwareDateTime(required=True, allow_none=True)


class LobbyPage(ObjectSchema):
    """Games, newest first."""

    games = fields.List(fields.Nested(ListedGame), required=True)
    next = fields.String(required=True, allow_none=True, metadata=about("The `cursor` to ask with next"))
    more = Boolean(required=True)


class SeatCounts(ObjectSchema):
    """How many seats a game takes."""

    min = Integer(required=True)
    max = Integer(required=True)


class KindSummary(ObjectSchema):
    """A game that this server hosts."""

    kind = fields.String(required=True)
    title = fields.String(required=True)
    seats = fields.Nested(SeatCounts, required=True)
    cooperative = Boolean(required=True)
    has_secrets = Boolean(required=True)
    levels = fields.List(fields.String(), required=True)
    options = fields.Dict(required=True, metadata=about("The default of each option"))
    packs = fields.List(fields.String(), required=True, metadata=about("The ids of its built-in packs"))
    rules = fields.String(required=True, metadata=about("The rules in brief"))


class KindList(ObjectSchema):
    """Every game that this server hosts."""

    kinds = fields.List(fields.Nested(KindSummary), required=True)


class KindJsonSchemas(ObjectSchema):
    """Self-contained JSON Schemas."""

    options = fields.Dict(required=True)
    move = fields.Dict(required=True)
    state = fields.Dict(required=True)
    event = fields.Dict(required=True)


class Kind(KindSummary):
    """A game that this server hosts, with its schemas."""

    schemas = fields.Nested(KindJsonSchemas, required=True)


class Health(ObjectSchema):
    """The result of a health check that passed."""

    status = fields.String(required=True)
