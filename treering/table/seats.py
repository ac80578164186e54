"""Who sits at a table."""

from typing import Annotated, Literal, get_args

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from treering.games.records import Value

Level = Literal["random", "easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
SeatType = Literal["human", "ai", "bot", "open"]

Name = Annotated[str, Meta(min_length=1, max_length=100)]
PlayerId = Annotated[str, Meta(min_length=1, max_length=64)]
Seconds = Annotated[int, Meta(ge=1, le=2_592_000)] | Annotated[float, Meta(ge=0.05, le=2_592_000)]
Increment = Annotated[int, Meta(ge=0, le=2_592_000)] | Annotated[float, Meta(ge=0, le=2_592_000)]

FULLEST_BANK_MS = 2_592_000_000
BOT_MOVE_SECONDS = 5
TIMEOUT_LEVEL: Level = "easy"
TAKEOVER_LEVEL: Level = "medium"


class TimeBank(Value, frozen=True):
    """A seat's time for the whole game. When it runs out, the seat resigns."""

    seconds: Seconds
    increment: Annotated[Increment, Meta(description="Seconds that are added as each turn ends")] = 0


class Seat(Value, frozen=True):
    """Who plays a seat."""

    type: SeatType
    name: Name | None = None
    level: Level | None = None
    bot: Annotated[str, Meta(description="The id of the bot", max_length=64)] | None = None
    host_issued: Annotated[bool, Meta(description="Whether the host was handed this seat's token")] = False
    move_seconds: Annotated[Seconds | None, Meta(description="A clock in place of the game's")] = None
    time_bank: Annotated[TimeBank | UnsetType, Meta(description="A bank in place of the game's")] = UNSET
    player: Annotated[
        PlayerId | UnsetType, Meta(description="Who sits here or, if it is open, is challenged")
    ] = UNSET

    @property
    def holder(self) -> str | None:
        """The id of the bot or the player whose token plays this seat."""
        return self.bot or (self.player if self.type == "human" else None) or None

    @property
    def challenged(self) -> str | None:
        """The id of the only player who may take this open seat."""
        return (self.player if self.type == "open" else None) or None

    def with_clocks_of(self, other: "Seat") -> "Seat":
        """This occupant, with the clocks of `other` wherever it has none of its own."""
        return replace(
            self,
            move_seconds=self.move_seconds or other.move_seconds,
            time_bank=self.time_bank or other.time_bank,
        )


class SeatState(Struct):
    """A seat at one version of a game: who plays it, and its clock. Times are milliseconds since 1970."""

    occupant: Seat
    decision: int | None = None
    """The version at which the seat was last asked to move, while the game waits for it."""
    asked_at: int = 0
    clock_started_at: int = 0
    clock_held: bool = False
    """It has neither asked for this rematch nor moved in it, so its clock does not run."""
    clock_released_at: int = 0
    """The version at which asking for the rematch ended that."""
    last_own_move: int = 0
    """The `seq` at which the last move that no AI made for it began."""
    overdue: bool = False
    """Its clock ran out, and an AI is finishing its turn."""
    stand_in_allowed: bool = False
    """Whether a log may go on with a move by `timeout`. It outlasts `overdue` when an event ends the turn
    and the seat has the next one too, since in logs of the first release the AI played that one as well."""
    timeouts_in_a_row: int = 0
    resigned_at: int | None = None
    """The version at which it resigned."""
    bank_ms: int | None = None
    """What its time bank held at the table's `time`. A move that beats the clock's job can overdraw it."""
    increment_due: bool = False
    """Whether it is in a turn whose end has yet to add to its bank."""
    accepted_challenge: bool = False
    """Whether its player took it in answer to a challenge."""

    def deposit(self, ms: int) -> None:
        if self.bank_ms is not None:
            self.bank_ms = min(self.bank_ms + ms, FULLEST_BANK_MS)

    @property
    def resigned(self) -> bool:
        return self.resigned_at is not None

    @property
    def level(self) -> Level | None:
        """The built-in AI that plays this seat now, if one does."""
        if self.resigned:
            return TAKEOVER_LEVEL
        return TIMEOUT_LEVEL if self.overdue else self.occupant.level
