"""The settings of a batch. They are plain data, since every worker process gets a copy."""

import hashlib
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from msgspec import Struct

from treering.games import KINDS
from treering.table.events import GameCreated
from treering.table.labels import seat_labels
from treering.table.seats import LEVELS, Seat
from treering.tournaments.pairing import Schedule, rotated


class CannotPlay(Exception):
    """The batch cannot go on: a seat is unknown, does not load, or does not answer a ping."""


class Entrant(Struct, frozen=True):
    """A competitor, given as one `--seat`. It changes seat from one game to the next."""

    name: str
    type: Literal["level", "function", "url"]

    @classmethod
    def named(cls, name: str) -> "Entrant":
        if name in LEVELS:
            return cls(name, "level")
        if name.lower().startswith(("http://", "https://")):
            if not _has_host_and_port(name):
                raise CannotPlay(f"{name!r} is not a bot's URL, such as http://127.0.0.1:9000")
            return cls(name, "url")
        if ":" in name:
            return cls(name, "function")
        raise CannotPlay(
            f"{name!r} is not a seat: give a level ({', '.join(LEVELS)}), module:function or an http:// URL"
        )

    def seat(self, number: int, move_seconds: float) -> Seat:
        if self.name in LEVELS:
            return Seat("ai", self.name, level=self.name)
        # Other seats read the name, and a URL may hold a password or a secret path.
        name = self.name[-100:] if self.type == "function" else f"Bot {number + 1}"
        return Seat("bot", name, bot=f"arena-{number + 1}", move_seconds=move_seconds)


def _has_host_and_port(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return bool(parts.hostname and parts.hostname.encode("idna")) and parts.port != 0
    except ValueError:
        return False


class Plan(Struct, frozen=True, kw_only=True):
    setup: GameCreated
    """With the entrants seated in the order in which they were given."""
    entrants: tuple[Entrant, ...]
    games: int
    seed: int
    think_ms: int
    iterations: int | None
    move_seconds: float
    secret: str
    save: Path | None = None
    duplicate: bool = False
    """Each deal is played from every seat."""
    margin: float | None = None
    """If set, the batch compares its first two entrants until that is decided."""

    @property
    def apart(self) -> bool:
        """Whether each entrant has games of its own. Seats that win together cannot be compared otherwise."""
        return self.margin is not None and KINDS[self.setup.kind].cooperative

    @property
    def cycle(self) -> int:
        """After how many games the entrants have had the same chances."""
        count = len(self.entrants)
        return count if self.margin is None or count == 2 or self.apart else 2 * count

    def deal(self, game: int) -> int:
        return game // self.cycle if self.duplicate else game

    @property
    def labels(self) -> tuple[str, ...]:
        """The entrants' names as they are shown, so that two of one name can be told apart."""
        return seat_labels([entrant.name for entrant in self.entrants])

    def seed_for(self, game: int, purpose: str) -> bytes:
        """Derive a seed for one game, the same whichever process plays it and whatever it played before."""
        return hashlib.sha256(f"{self.seed}:{self.deal(game)}:{purpose}".encode()).digest()[:16]

    def file_name(self, game: int) -> str:
        return f"{self.setup.kind}-{self.seed}-{game + 1:04}.jsonl"

    def seating(self, game: int) -> tuple[int, ...]:
        """Return the entrant in each seat. All move up one seat from a game to the next."""
        count = len(self.entrants)
        if self.apart:
            return Schedule(entrants=count, seats=count, rounds=1, cooperative=True).seating(game)
        # It matters whom one plays after, so the two that are compared also change places.
        swapped = game % self.cycle >= count
        return rotated([1, 0, *range(2, count)] if swapped else range(count), game)
