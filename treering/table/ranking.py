"""The result of a game at a table, where the seats that resigned rank last."""

from typing import Any

from msgspec.structs import replace

from treering.games.records import Event
from treering.games.result import Result, ranked
from treering.table.events import GameFinished
from treering.table.table import Table


def ending(table: Table, state: Any) -> list[Event]:
    """Return `GameFinished` in a list if the game is over in `state`, and otherwise an empty list."""
    result = table.rules.result(state)
    if result is None:
        return []
    if resigned_seats := resigned_in_order(table):
        reranked = with_resigned_last(result, resigned_seats)
        result = replace(reranked, winners=result.winners) if table.rules.cooperative else reranked
    return [GameFinished(result)]


def resigned_in_order(table: Table) -> list[int]:
    """The seats that resigned, earliest first."""
    when = {
        seat: seat_state.resigned_at for seat, seat_state in enumerate(table.seats) if seat_state.resigned_at
    }
    return sorted(when, key=when.__getitem__)


def with_resigned_last(result: Result, resigned_seats: list[int]) -> Result:
    merits = [
        (False, resigned_seats.index(seat)) if seat in resigned_seats else (True, -rank)
        for seat, rank in enumerate(result.ranks)
    ]
    return ranked(result.scores, result.reason, merits)
