"""Reading the arguments that start a game in memory: a kind with its seats and options, or a bot's turn."""

import random
from collections.abc import Mapping
from typing import Any

import msgspec

from treering.arguments import for_parsing, integer, json_data, refuse, seat_number
from treering.games.refusals import Fault, InvalidRequest
from treering.offline.playthrough import Playthrough, set_up
from treering.table.events import GameCreated
from treering.table.refusals import GameNotRunning
from treering.table.seats import Seat
from treering.table.setup import rules_named
from treering.wire import Turn

ANYONE = Seat("human")


def setup_for(kind: str, seats: int, options: Mapping[str, Any] | None) -> GameCreated:
    """Check the arguments that say which game to play, and return its first event."""
    if not isinstance(kind, str):
        refuse("kind", "a string", kind)
    if isinstance(seats, list | tuple):
        raise InvalidRequest(Fault("/seats", "give the number of seats"))
    # Any count beyond the largest table is refused alike, so there is no need to build it.
    players = [ANYONE] * max(min(integer(seats, "seats"), 100), 0)
    return set_up(str(kind), players, for_parsing(options) or {})


def sample(turn: Turn, seed: int | None) -> Playthrough:
    """A game that fits the turn, with all that its seat cannot see dealt at random."""
    try:
        shown = turn["game"]
        seats = (ANYONE,) * len(shown["seats"])
        seat = seat_number(shown["you"]["seat"], len(seats), "/game/you/seat")
        first_seat = seat_number(shown["first_seat"], len(seats), "/game/first_seat")
        options = json_data(shown["options"], "game/options")
        setup = GameCreated(str(shown["kind"]), options, seats, first_seat)
        view, version = shown["state"], integer(shown["version"], "game/version")
        waiting = str(shown["status"]) == "running" and len(shown["to_move"]) > 0
    except (LookupError, TypeError):
        detail = 'a turn is {"game": document}, where the document is read with a seat\'s token'
        raise InvalidRequest(Fault("", detail)) from None
    if not waiting:
        raise GameNotRunning("only a game that is waiting for a move can be sampled")
    rules_named(setup.kind)
    if not isinstance(seed, float | str | bytes | bytearray):
        seed = random.getrandbits(64) if seed is None else integer(seed, "seed")
    rng = random.Random(seed)
    try:
        return Playthrough.sample(setup, version, view, seat, rng)
    except msgspec.ValidationError as error:
        detail = f"this release of Treering cannot read the game ({error}); install the server's release"
        raise InvalidRequest(Fault("/game", detail)) from None
