"""The events that any game's log can hold, beside those of its rules."""

from typing import Annotated, Any, Literal, get_args

from msgspec import UNSET, Meta, UnsetType

from treering.games.records import PublicEvent, SeatNumber
from treering.games.result import Result
from treering.table.seats import FULLEST_BANK_MS, Name, Seat, Seconds, TimeBank

OnTimeout = Literal["play", "resign"]
AbortReason = Literal["host", "too_many_events", "abandoned", "declined"]
DelayMs = Annotated[int, Meta(ge=0, le=60_000)]


class GameCreated(PublicEvent, frozen=True):
    """The first event of every log. It holds all that the rules need, a whole content pack included."""

    kind: str
    options: dict[str, Any]
    seats: tuple[Seat, ...]
    first_seat: SeatNumber = 0
    seeded: bool = False
    move_seconds: Seconds | None = None
    on_timeout: OnTimeout = "play"
    ai_delay_ms: DelayMs = 0
    hints: bool = True
    rated: bool = False
    time_bank: TimeBank | UnsetType = UNSET


class SeatFilled(PublicEvent, frozen=True):
    """Someone joined an open seat, or the host put an AI or a bot in it."""

    seat: SeatNumber
    player: Seat


class SeatVacated(PublicEvent, frozen=True):
    """A seat of a waiting game is open: its occupant left, or the host freed it and got a new invite."""

    seat: SeatNumber
    reason: Literal["left", "freed"]
    name: Annotated[Name | None, Meta(description="The name of whoever sat there")] = None


class SeatsAssigned(PublicEvent, frozen=True):
    """A fork or an import got its own seats. From here on it is neither seeded nor rated."""

    seats: tuple[Seat, ...]


class TokenReplaced(PublicEvent, frozen=True):
    """The host replaced a seat's token, which ended the old one."""

    seat: SeatNumber


class GameStarted(PublicEvent, frozen=True):
    """No seat is open any more, so play begins, or goes on in a fork."""


class GamePaused(PublicEvent, frozen=True):
    """The host stopped the clocks. Nobody moves until the game is resumed."""


class GameResumed(PublicEvent, frozen=True):
    """The host ended a pause. Each seat that is to move has a new decision."""


class MoveUndone(PublicEvent, frozen=True):
    """A seat took back its last move. The game is again as it was before these events."""

    seat: SeatNumber
    events: Annotated[tuple[int, ...], Meta(description="The `seq` of each event that is cancelled")]


class ClockExpired(PublicEvent, frozen=True):
    """A seat's deadline passed. Unless it resigns for that, the `easy` AI finishes its turn."""

    seat: SeatNumber


class ClockRestarted(PublicEvent, frozen=True):
    """A seat got its whole time again: the service was down, or another seat's move spoiled its answer."""

    seat: SeatNumber
    reason: Literal["outage", "overtaken"]


class TimeRefunded(PublicEvent, frozen=True):
    """A seat's bank got back the time for which the service was down, or its call waited in a queue."""

    seat: SeatNumber
    ms: Annotated[int, Meta(ge=1, le=FULLEST_BANK_MS)]
    reason: Literal["outage", "queue"]


class ClockHeld(PublicEvent, frozen=True):
    """A person did not ask for this rematch, so their clock waits until they do, or move."""

    seat: SeatNumber


class ClockReleased(PublicEvent, frozen=True):
    """A seat whose clock was held asked for the rematch too, or the host did."""

    seat: SeatNumber


class SeatResigned(PublicEvent, frozen=True):
    """A seat gave up. If the game goes on, a built-in AI plays in its place."""

    seat: SeatNumber
    reason: Literal["resignation", "timeout"]


class GameFinished(PublicEvent, frozen=True):
    """The game came to its end."""

    result: Result


class GameAborted(PublicEvent, frozen=True):
    """The game was stopped with no result: by its host, for its length, left idle, or declined."""

    reason: AbortReason


TableEvent = (
    GameCreated
    | SeatFilled
    | SeatVacated
    | SeatsAssigned
    | TokenReplaced
    | GameStarted
    | GamePaused
    | GameResumed
    | MoveUndone
    | ClockExpired
    | ClockRestarted
    | ClockHeld
    | ClockReleased
    | TimeRefunded
    | SeatResigned
    | GameFinished
    | GameAborted
)
TABLE_EVENT_TYPES: tuple[type[PublicEvent], ...] = get_args(TableEvent)
TABLE_REASONS = ("resignation", "timeout")
"""How any game can end, beside the reasons of its rules."""
