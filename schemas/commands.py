"""The bodies of commands to a game."""

from marshmallow import validate

from schemas.creation import COMPUTER_SEATS
from schemas.derive import field_for
from schemas.fields import MAX_INTEGER, Integer, ObjectSchema, String, Tagged, about
from schemas.kinds import any_move
from treering.games.records import SeatNumber
from treering.table.seats import Name


class Nothing(ObjectSchema):
    """No body, or an empty object."""


class Precondition(ObjectSchema):
    """A command with an optional check of the version that the caller last saw."""

    expected_version = Integer(
        load_default=None,
        validate=validate.Range(0, MAX_INTEGER),
        metadata=about("Refuse unless the game is at this version"),
    )


class MoveRequest(Precondition):
    """A move. Without a precondition it is judged against the latest state."""

    move = any_move(required=True)
    decision = String(load_default=None, metadata=about("Refuse unless `you.decision` is still this"))


class JoinRequest(ObjectSchema):
    """Taking an open seat. A public game needs no invite."""

    invite = String(load_default=None, validate=validate.Length(1, 200))
    name = field_for(Name | None, load_default=None)
    seat = field_for(SeatNumber | None, load_default=None, metadata=about("By default, the first open one"))


def computer_seat() -> Tagged:
    return Tagged("type", COMPUTER_SEATS, "ComputerSeat")
