"""The small records that are stored beside the logs. Their field names are part of the stored format."""

from enum import StrEnum
from typing import Any, Literal, NamedTuple

from msgspec import Struct


class JobType(StrEnum):
    """The values are stored. `workers/handlers.py` has the function that does each."""

    PLAY = "play"
    """Move for a built-in AI below `hard`."""
    THINK = "think"
    """Move for `hard`."""
    HINT = "hint"
    ANALYSE = "analyse"
    CLOCK = "clock"
    """Time a seat out at its deadline."""
    ASK = "ask"
    """Ask a bot for the move that it owes."""
    OFFER = "offer"
    """Offer a bot a move out of turn."""
    TELL_START = "tell_start"
    """Tell a bot that its game has started."""
    TELL_END = "tell_end"
    SUBSCRIPTION = "feed"
    """Send one game's events to a URL. Despite its value, it has nothing to do with the feed."""
    FEED_SUBSCRIPTION = "send_changes"
    """Send the feed to a URL."""
    LOBBY = "lobby"
    RATE = "rate"
    EXPIRE = "expire"
    """Abort a game that has been abandoned."""
    REPORT = "report"
    """Count a game that has ended in its tournament."""
    ADVANCE = "advance"
    """Start a tournament's next games."""
    PROBE = "probe"
    """See whether a bot that a ladder has rested answers again."""
    DELETE_PLAYER = "delete_player"


class Job(NamedTuple):
    """Something that a worker must do. Equal jobs are one job. No field may hold a colon."""

    type: JobType
    game_id: str
    """The id that chooses the job's shard, which is not always a game's.

    It is a tournament's for `ADVANCE` and `PROBE`, a player's for `DELETE_PLAYER`, and a subscription's for
    `FEED_SUBSCRIPTION`.
    """
    seat: int = 0
    subject: str = ""
    """What tells it from other jobs of its type for the seat: a decision, a deadline or a record's id."""

    def encode(self) -> str:
        return f"{self.type}:{self.game_id}:{self.seat}:{self.subject}"

    @classmethod
    def decode(cls, stored: str) -> "Job":
        job_type, game_id, seat, subject = stored.split(":")
        return cls(JobType(job_type), game_id, int(seat), subject)


Schedule = dict[Job, int]
"""Jobs, each with the time at which it is due."""


class Reschedule(NamedTuple):
    """What a handler returns to keep its job in the outbox. It does not put back one that was removed."""

    at: int | None = None
    """When to run it again."""
    if_log_beyond: int | None = None
    """Run again at once if the game's log has grown past this version. Otherwise the job is done."""


class Extension(Struct, frozen=True):
    """The time that is added to a bot's clock, for how long its calls waited in our queues."""

    deadline: int
    """The table's own deadline, which tells this run of the clock from any other."""
    decision: int
    """The latest decision that the bot was called for. One run of a clock can span several."""
    ms: int


class OldSecret(Struct, frozen=True):
    """A secret that has been replaced, and still signs calls for a while."""

    secret: str
    until: int


class Bot(Struct, frozen=True, kw_only=True):
    format: int = 1
    id: str
    name: str
    kinds: tuple[str, ...]
    url: str | None = None
    public: bool = False
    created_at: int
    secret: str
    """Signing needs the secret itself. The token and the invite are kept as hashes."""
    token: str
    invite: str
    closed_at: int = 0
    """When its invite was last replaced, or it ceased to be public."""
    old_secrets: tuple[OldSecret, ...] = ()
    max_games: int | None = None

    def secrets_at(self, time: int) -> list[str]:
        """Return the secrets that sign a call at that time, newest first."""
        return [self.secret, *(old.secret for old in self.old_secrets if time < old.until)]

    def still_accepts(self, seated_at: int) -> bool:
        """Whether someone who could seat the bot at that time still can."""
        return self.public or self.closed_at <= seated_at


class Subscription(Struct, frozen=True, kw_only=True):
    """A cursor on a game's log, and the URL that is sent the events after it."""

    format: int = 1
    id: str
    url: str
    secret: str
    token: str | None
    """The hash of the token whose view it gets, and with which it ends."""
    bot: str | None = None
    player: str | None = None
    seat: int | None = None
    delivered: int = 0
    sending_upto: int | None = None
    """The end of a batch that failed. A retry sends that same batch, under the same `webhook-id`."""
    failing_since: int | None = None
    error: str | None = None
    active: bool = True
    retry_at: int | None = None
    """The time before which its URL asked not to be called again."""
    rematch: bool = False
    """Whether it is also to be told of the game's rematch."""
    rematch_seen_at: int | None = None
    """The `timestamp` of that call, which every attempt keeps."""
    rematch_delivered: bool = False


class Hint(Struct, frozen=True):
    """A seat's legal moves at one version, as the built-in AI ranks them."""

    id: str
    version: int
    status: Literal["pending", "ready", "failed"] = "pending"
    moves: tuple[tuple[dict[str, Any], float], ...] = ()
    slot: str | None = None
    """The id of the idempotency record of the request that asked for it."""
    losses: tuple[float, ...] = ()
    """One for each of `moves`, unless an earlier release ranked them."""


class RatedResult(Struct, frozen=True, kw_only=True):
    """The result of a rated game. It is kept after the game has been deleted."""

    format: int = 1
    game: str
    kind: str
    time: int
    players: tuple[str, ...]
    """The competitor in each seat: `bot:<id>`, `ai:<level>` or `player:<id>`."""
    ranks: tuple[int, ...]
    names: tuple[str, ...] = ()
    """What each was called when the result was rated. A person's name is left out, so it can be erased."""


class Rating(Struct, frozen=True):
    """What the rated results say of one competitor in one kind of game."""

    name: str
    mu: float
    sigma: float
    games: int = 0
    wins: int = 0

    @property
    def ordinal(self) -> float:
        """The skill that the competitor very likely has at least, so that a lucky newcomer does not lead."""
        return self.mu - 3 * self.sigma
