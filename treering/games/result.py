"""How a game ended."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from treering.games.records import SeatNumber, Value


class Result(Value, frozen=True):
    """How a game ended. A co-operative game has every seat in `winners`, or none."""

    scores: tuple[int, ...]
    ranks: Annotated[tuple[int, ...], Meta(description="By seat, from 1. Tied seats share a rank")]
    winners: tuple[SeatNumber, ...]
    reason: str


def ranked(scores: Sequence[int], reason: str, merits: Sequence[Any] | None = None) -> Result:
    """Rank seats by `merits`, highest first: by default, their scores."""
    merits = scores if merits is None else merits
    ranks = tuple(1 + sum(other > merit for other in merits) for merit in merits)
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
    return Result(tuple(scores), ranks, winners, reason)
