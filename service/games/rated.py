"""What a game must be to be rated."""

from collections.abc import Sequence

from service.games.results import competitor_of
from treering.games.protocol import AnyRules
from treering.games.records import plain
from treering.games.refusals import Fault, InvalidRequest
from treering.table.events import GameCreated
from treering.table.seats import Seat
from treering.table.setup import settled_options

LEAST_MOVE_SECONDS = 5
LEAST_BANK_SECONDS = 60

_Demand = tuple[str, str, object]
"""Where in the request, what a rated game does there, and whether this one does not."""


def has_players(seats: Sequence[Seat]) -> bool:
    return any(seat.player for seat in seats)


def require_ratable(setup: GameCreated, rules: type[AnyRules]) -> None:
    seats = setup.seats
    computers = [seat for seat in seats if not seat.player]
    demands: list[_Demand] = [
        ("/rated", "must be competitive", rules.cooperative),
        (
            "/seats",
            "seats only bots and built-in AIs, and players by their ids",
            any(seat.type not in ("ai", "bot") for seat in computers),
        ),
        ("/seats", "seats each bot or level once, and each player", _has_repeats(seats)),
        ("/seats", "has the default clocks", any(seat.move_seconds or seat.time_bank for seat in computers)),
        *(_clocks_of_players(setup) if has_players(seats) else _default_clocks(setup)),
        (
            "/options",
            "has the default options",
            setup.options != plain(settled_options(rules, len(seats), {})),
        ),
        ("/seed", "has no seed", setup.seeded),
        ("/hints", "allows no hints", setup.hints),
        ("/on_timeout", "resigns a seat that runs out of time", setup.on_timeout == "play"),
    ]
    if faults := [Fault(where, f"a rated game {demand}") for where, demand, broken in demands if broken]:
        raise InvalidRequest(*faults)


def _has_repeats(seats: Sequence[Seat]) -> bool:
    return len(set(map(competitor_of, seats))) < len(seats)


def _default_clocks(setup: GameCreated) -> list[_Demand]:
    return [
        ("/move_seconds", "has the default clocks", setup.move_seconds),
        ("/time_bank", "has the default clocks", setup.time_bank),
    ]


def _clocks_of_players(setup: GameCreated) -> list[_Demand]:
    clocks = [
        (seat.move_seconds or setup.move_seconds, seat.time_bank or setup.time_bank)
        for seat in setup.seats
        if seat.player
    ]
    move_seconds, bank = clocks[0]
    return [
        ("/seats", "gives every player the same clock", any(one != clocks[0] for one in clocks)),
        ("/move_seconds", "gives players `move_seconds` or a `time_bank`", not (move_seconds or bank)),
        (
            "/move_seconds",
            f"gives players at least {LEAST_MOVE_SECONDS} seconds a move",
            move_seconds and move_seconds < LEAST_MOVE_SECONDS,
        ),
        (
            "/time_bank",
            f"gives players at least {LEAST_BANK_SECONDS} seconds in the bank",
            bank and bank.seconds < LEAST_BANK_SECONDS,
        ),
    ]
