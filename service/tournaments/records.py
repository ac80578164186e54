"""What is stored of a tournament: its settings and the events of its log. So these names stay."""

from typing import Literal

from msgspec import Raw, Struct

from treering.table.document import Visibility

Format = Literal["round_robin", "gauntlet", "ladder"]


class Setup(Struct, frozen=True, kw_only=True):
    """The settings, which never change. They are kept beside the log, since a ladder's log is cut."""

    id: str
    created_at: int
    kind: str
    name: str | None
    format: Format
    seats: int
    cooperative: bool
    rounds: int | None
    games_per_hour: float | None
    concurrency: int
    options: Raw
    """As they were sent. They may hold a whole content pack, so they are parsed only to make a game."""
    move_seconds: int | float | None
    visibility: Visibility
    tags: tuple[str, ...]
    rated: bool
    host: str
    """The hash of the host's token."""
    salt: str
    """The secret from which the ids of its games derive."""


class _Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    pass


class TournamentCreated(_Event, frozen=True, tag="tournament_created"):
    pass


class EntrantAdded(_Event, frozen=True, tag="entrant_added"):
    entrant: str
    """`bot:<id>` or `ai:<level>`."""
    name: str
    invited: bool = False
    """It is a bot that the host entered, by its invite or because it was public."""


class EntrantWithdrawn(_Event, frozen=True, tag="entrant_withdrawn"):
    entrant: str


class EntrantRested(_Event, frozen=True, tag="entrant_rested"):
    """A ladder stopped pairing a bot that keeps forfeiting."""

    entrant: str


class EntrantReturned(_Event, frozen=True, tag="entrant_returned"):
    """A resting bot answered again."""

    entrant: str


class GameScheduled(_Event, frozen=True, tag="game_scheduled"):
    """A game is to be made. Its id follows from its number, so making it twice makes one."""

    number: int
    seats: tuple[str, ...]
    """The entrant in each seat."""


class GameCounted(_Event, frozen=True, tag="game_counted"):
    """A game has ended. With no ranks it was aborted or deleted, and counts for nobody."""

    number: int
    seats: tuple[str, ...]
    ranks: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    forfeits: tuple[int, ...] = ()
    """The seats that ran out of time or resigned."""


class TournamentFinished(_Event, frozen=True, tag="tournament_finished"):
    pass


class TournamentCancelled(_Event, frozen=True, tag="tournament_cancelled"):
    pass


Event = (
    TournamentCreated
    | EntrantAdded
    | EntrantWithdrawn
    | EntrantRested
    | EntrantReturned
    | GameScheduled
    | GameCounted
    | TournamentFinished
    | TournamentCancelled
)
