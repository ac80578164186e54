"""The result of a rated game, as the ratings need it."""

from service.storage.records import RatedResult
from treering.table.seats import Seat
from treering.table.table import Table


def competitor_of(seat: Seat) -> str:
    """Return who is rated for a seat: `bot:<id>`, `player:<id>` or `ai:<level>`."""
    return f"player:{seat.player}" if seat.player else f"{seat.type}:{seat.bot or seat.level}"


def rated_result(game_id: str, table: Table) -> RatedResult:
    assert table.result is not None
    players = tuple(competitor_of(seat_state.occupant) for seat_state in table.seats)
    return RatedResult(
        game=game_id, kind=table.setup.kind, time=table.time, players=players, ranks=table.result.ranks
    )
