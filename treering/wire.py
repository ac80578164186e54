"""The JSON of the API, as types. At run time each is a plain `dict`.

The source of these shapes is the `schemas` package, and `tests/schemas/test_wire.py` holds them to it.
"""

from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]

Move = dict[str, Any]
"""A move. Each game has its own.

>>> from treering import Game
>>> Game("photosynthesis").play({"type": "place", "cell": [3, 0]})
"""

ANSWERS = 3
"""How many answers a bot may give to one decision: a refused one is asked for again twice."""


class Result(TypedDict):
    """How a game ended. A co-operative game has every seat in `winners`, or none."""

    scores: list[int]
    ranks: list[int]
    winners: list[int]
    reason: str


class Event(TypedDict):
    """An event in a game's log, without the secrets of other seats."""

    seq: int
    commit: int
    time: str
    type: str
    seat: int | None
    data: Json
    move: NotRequired[Move]
    by: NotRequired[Literal["player", "timeout", "takeover"]]
    to_move: NotRequired[list[int]]
    text: NotRequired[str]


class You(TypedDict):
    """The viewer's seat, and the moves open to it."""

    seat: int
    decision: str | None
    legal_moves: list[Move]
    move_texts: NotRequired[list[str]]


class DocumentBase(TypedDict):
    """The members of a game document other than `you`."""

    id: str
    kind: str
    status: Literal["waiting", "running", "finished", "aborted"]
    paused: bool
    version: int
    created_at: str
    origin: Json | None
    verified: bool
    rematch: str | None
    visibility: Literal["public", "unlisted", "private"]
    tags: list[str]
    tournament: str | None
    seeded: bool
    rated: bool
    hints: bool
    first_seat: int
    move_seconds: float | None
    time_bank: Json | None
    on_timeout: Literal["play", "resign"]
    ai_delay_ms: int
    options: Json
    seats: list[Json]
    to_move: list[int]
    state: Json
    result: Result | None
    text: NotRequired[str]


class Document(DocumentBase):
    """A game as one viewer sees it. `you` is None for a spectator."""

    you: You | None


class SeatDocument(DocumentBase):
    """A game as one of its seats sees it."""

    you: You


class Turn(TypedDict):
    """What a bot is given to decide on. Out of turn, `game["you"]["decision"]` is None."""

    game: SeatDocument
    events: list[Event]
    """Every event so far, as this seat saw it."""
    deadline: str | None
    error: NotRequired[Json]
    """Why the last answer was refused, if it was."""


class CreatedGame(TypedDict):
    """A new game. Tokens and invites are keyed by seat, as text: `seat_tokens["0"]`."""

    game: Document
    host_token: str
    seat_tokens: dict[str, str]
    invites: dict[str, str]


class SeatAnswer(TypedDict):
    """A seat and its token. A player's seat has none, since the player's own token plays it."""

    seat: int
    token: str | None
    game: Document


class InviteAnswer(TypedDict):
    """A seat that the host has freed, and the one invite that now opens it."""

    seat: int
    invite: str
    game: Document


class CommandAnswer(TypedDict):
    """What a command added to the log, and the game after it."""

    events: list[Event]
    game: Document


class FeedPage(TypedDict):
    """The next changes of the feed, and the cursor after them."""

    changes: list[Json]
    next: str
    more: bool


class RegisteredBot(TypedDict):
    """A new bot. The server does not show its `token` again."""

    id: str
    name: str
    kinds: list[str]
    url: str | None
    public: bool
    max_games: int | None
    created_at: str
    token: str
    invite: str
    secret: str
