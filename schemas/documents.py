"""The parts of the game document that are the same for every kind."""

from typing import get_args

from marshmallow import fields

from schemas.derive import field_for
from schemas.fields import Boolean, Integer, Number, ObjectSchema, about, choice
from treering.table.document import Origin, Visibility
from treering.table.events import OnTimeout
from treering.table.seats import Level, SeatType, TimeBank
from treering.table.table import Status


class SeatAtTable(ObjectSchema):
    """A seat: who holds it, its clock, and whether it has resigned."""

    seat = Integer(required=True)
    type = choice(*get_args(SeatType), required=True)
    name = fields.String(required=True, allow_none=True, metadata=about("As it was sent"))
    label = fields.String(
        required=True, metadata=about("The name to show: one line, never blank, and unlike the other seats'")
    )
    level = choice(*get_args(Level), required=True, allow_none=True)
    bot = fields.String(required=True, allow_none=True, metadata=about("The id of the bot"))
    player = fields.String(
        required=True, allow_none=True, metadata=about("The id of the player who sits here, or is challenged")
    )
    host_issued = Boolean(required=True, metadata=about("Whether the host was handed this seat's token"))
    move_seconds = Number(required=True, allow_none=True, metadata=about("Its time for each decision"))
    deadline = fields.AwareDateTime(required=True, allow_none=True)
    time_bank = field_for(TimeBank | None, required=True)
    time_left = Number(
        required=True, allow_none=True, metadata=about("The seconds in its bank, as of the latest event")
    )
    bank_deadline = fields.AwareDateTime(
        required=True, allow_none=True, metadata=about("When its bank will be empty, while that is running")
    )
    clock_held = Boolean(
        required=True, metadata=about("Whether its clock waits until it asks for this rematch too, or moves")
    )
    resigned = Boolean(required=True)


class GameSummary(ObjectSchema):
    """A game as the lobby lists it."""

    id = fields.String(required=True)
    status = choice(*get_args(Status), required=True)
    created_at = fields.AwareDateTime(required=True)
    rated = Boolean(required=True)
    move_seconds = Number(required=True, allow_none=True)
    time_bank = field_for(TimeBank | None, required=True)
    paused = Boolean(required=True, metadata=about("Whether the host has stopped the clocks and all moves"))
    seats = fields.List(fields.Nested(SeatAtTable), required=True)


class Document(GameSummary):
    version = Integer(required=True, metadata=about("The `seq` of the last event"))
    origin = field_for(Origin | None, required=True)
    verified = Boolean(required=True, metadata=about("False for an import that today's rules would not give"))
    rematch = fields.String(required=True, allow_none=True, metadata=about("The id of the rematch"))
    visibility = choice(*get_args(Visibility), required=True)
    tags = fields.List(fields.String(), required=True, metadata=about("Those that it was created with"))
    tournament = fields.String(required=True, allow_none=True, metadata=about("The one that made it, if any"))
    seeded = Boolean(required=True, metadata=about("Whether its creator can foresee its chance"))
    hints = Boolean(required=True)
    first_seat = Integer(required=True)
    on_timeout = choice(*get_args(OnTimeout), required=True)
    ai_delay_ms = Integer(required=True)
    to_move = fields.List(Integer(), required=True, metadata=about("The seats that the game waits for"))
    text = fields.String(metadata=about("With `?text=`: the table, drawn as text"))


class You(ObjectSchema):
    seat = Integer(required=True)
    decision = fields.String(
        required=True,
        allow_none=True,
        metadata=about("Changes when this seat moves or is asked anew. Null if paused or not to move"),
    )
    move_texts = fields.List(fields.String(), metadata=about("With `?text=`: a label for each legal move"))
