"""The parts of a request for a new game that every kind shares, such as seats and clocks."""

from typing import Any, get_args

from marshmallow import ValidationError, fields, validate

from schemas.derive import field_for
from schemas.fields import Boolean, Either, Integer, List, ObjectSchema, String, Tagged, about, choice
from treering.table.document import Visibility
from treering.table.events import DelayMs, OnTimeout
from treering.table.seats import Level, Name, PlayerId, Seconds, TimeBank


class HumanSeat(ObjectSchema):
    """A seat whose token goes to the creator, or with `player` one that the player's own token plays."""

    type = choice("human", required=True)
    player = field_for(PlayerId | None, metadata=about("It needs that player's token, or an admin key"))
    name = field_for(Name | None)
    move_seconds = field_for(Seconds | None)
    time_bank = field_for(TimeBank | None)


class AiSeat(ObjectSchema):
    """A built-in opponent."""

    type = choice("ai", required=True)
    level = choice(*get_args(Level), load_default="medium")
    name = field_for(Name | None)


class BotSeat(ObjectSchema):
    """A registered bot. It needs its invite unless it is public."""

    type = choice("bot", required=True)
    bot = String(required=True, validate=validate.Length(1, 64))
    invite = String(allow_none=True, validate=validate.Length(1, 200))
    name = field_for(Name | None)
    move_seconds = field_for(Seconds | None)
    time_bank = field_for(TimeBank | None)


class OpenSeat(ObjectSchema):
    """A seat for whoever joins, or with `player` a challenge."""

    type = choice("open", required=True)
    player = field_for(PlayerId | None, metadata=about("Only this player can join, and needs no invite"))
    move_seconds = field_for(Seconds | None)
    time_bank = field_for(TimeBank | None)


COMPUTER_SEATS = {"ai": fields.Nested(AiSeat), "bot": fields.Nested(BotSeat)}
_SEATS = {"human": fields.Nested(HumanSeat), **COMPUTER_SEATS, "open": fields.Nested(OpenSeat)}


def seats(counts: range, **kwargs: Any) -> List:
    how_many = validate.Length(counts[0], counts[-1], error="This game takes {min} to {max} seats.")
    return List(Tagged("type", _SEATS, "NewSeat"), validate=how_many, **kwargs)


MOST_TAGS = 16


def _check_tag(text: str) -> None:
    if "\0" in text:  # PostgreSQL has no such character.
        raise ValidationError("Must not hold the character U+0000.")


def tag() -> String:
    return String(validate=[validate.Length(1, 128), _check_tag])


def tags() -> List:
    metadata = about("Labels of your own, to find the game by. They never change, and pass to a rematch")
    return List(tag(), validate=validate.Length(max=MOST_TAGS), metadata=metadata)


class NewGame(ObjectSchema):
    seed = Integer(
        allow_none=True,
        validate=validate.Range(-(2**63), 2**64 - 1),
        metadata=about("Makes chance repeatable. The game then shows `seeded`"),
    )
    first_seat = Either({int: Integer(validate=validate.Range(0, 15)), str: choice("random")}, load_default=0)
    visibility = choice(
        *get_args(Visibility),
        load_default="unlisted",
        metadata=about("Listed in the lobby, watched by id, or a 404 without one of its tokens or invites"),
    )
    tags = tags()
    move_seconds = field_for(
        Seconds | None, metadata=about("The clock for each decision; a bot with no bank has 5 without")
    )
    time_bank = field_for(TimeBank | None, metadata=about("Each person's and bot's time for the whole game"))
    on_timeout = choice(
        *get_args(OnTimeout),
        metadata=about("`play`, the default: the `easy` AI finishes the turn, and a third time resigns"),
    )
    ai_delay_ms = field_for(DelayMs, load_default=0, metadata=about("The least that a built-in AI waits"))
    hints = Boolean(
        metadata=about("Whether seats may ask for hints. By default they may, unless it is rated")
    )
    rated = Boolean(
        load_default=False,
        metadata=about(
            "Needs distinct bots, AI levels or players, default options and no seed. Only players have a "
            "clock of your choice, and with them the first seat is random"
        ),
    )
