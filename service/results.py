"""The result of a rated game, as it is kept for ever in a stream of its own."""

from msgspec import Struct

from treering.table.seats import Seat
from treering.table.table import Table

FORMAT = 1


class RatedResult(Struct, frozen=True):
    format: int
    game: str
    kind: str
    time: int
    players: tuple[str, ...]
    ranks: tuple[int, ...]
    names: tuple[str, ...] = ()
    """What the players were called when the result was rated."""


def player_of(seat: Seat) -> str:
    """Who is rated for a seat: `bot:<id>` or `ai:<level>`."""
    return f"{seat.type}:{seat.bot or seat.level}"


def of_table(game: str, table: Table) -> RatedResult:
    assert table.result is not None
    players = tuple(player_of(seat_state.occupant) for seat_state in table.seats)
    return RatedResult(FORMAT, game, table.setup.kind, table.time, players, table.result.ranks)
