"""From a checked request for a new game to the first entries of its log."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import UNSET

from service.bots.registry import Bots
from service.clock import now
from service.games.creation import Draft, fresh_seed
from service.games.rated import has_players, require_ratable
from treering.games.chance import Chance
from treering.games.protocol import AnyRules
from treering.games.records import plain
from treering.games.refusals import Fault, InvalidRequest
from treering.table import commands
from treering.table.events import GameCreated
from treering.table.log import Entry
from treering.table.seats import Seat
from treering.table.setup import named, rules_named, settled_options
from treering.table.table import Table

Body = Mapping[str, Any]
"""A request's body, or a part of it, as its schema loaded it."""


def draft_of(body: Body, bots: Bots) -> Draft:
    rules = rules_named(body["kind"])
    options = settled_options(rules, len(body["seats"]), body.get("options", {}))
    seats = seats_for(body["seats"], rules, bots)
    seeded, rated = body.get("seed") is not None, body["rated"]
    seed = commands.seed_bytes(body["seed"]) if seeded else fresh_seed()

    first_seat = body["first_seat"]
    if first_seat == "random" or (rated and has_players(seats)):
        first_seat = Chance(hashlib.sha256(b"first seat:" + seed).digest()).pick(range(len(seats)))
    if first_seat >= len(seats):
        raise InvalidRequest(Fault("/first_seat", f"the seats of this game are 0 to {len(seats) - 1}"))

    setup = GameCreated(
        kind=rules.kind,
        options=plain(options),
        seats=seats,
        first_seat=first_seat,
        seeded=seeded,
        move_seconds=body.get("move_seconds"),
        time_bank=body.get("time_bank") or UNSET,
        on_timeout=body.get("on_timeout", "resign" if rated else "play"),
        ai_delay_ms=body["ai_delay_ms"],
        hints=body.get("hints", not rated),
        rated=rated,
    )
    if rated:
        require_ratable(setup, rules)
    return Draft(
        entries=opening(setup, seed), seed=seed, visibility=body["visibility"], tags=body.get("tags", ())
    )


def opening(setup: GameCreated, seed: bytes) -> list[Entry]:
    return commands.create(setup, commands.next_chance(Table.blank(setup), seed), now()).entries


def seats_for(asked: Sequence[Body], rules: type[AnyRules], bots: Bots) -> tuple[Seat, ...]:
    return tuple(seat_for(seat, n, rules, bots, f"/seats/{n}") for n, seat in enumerate(asked))


def seat_for(body: Body, number: int, rules: type[AnyRules], bots: Bots, where: str = "") -> Seat:
    """Return the seat that a request describes. An invite is checked here, and goes no further."""
    name = body.get("name")
    if body["type"] == "bot":
        try:
            bot = bots.invited(body["bot"], body.get("invite"), rules.kind)
        except InvalidRequest as refusal:
            raise refusal.under(where) from None
        name = name or bot.name
    seat = Seat(
        type=body["type"],
        name=name,
        level=body.get("level"),
        bot=body.get("bot"),
        host_issued=body["type"] == "human" and not body.get("player"),
        move_seconds=body.get("move_seconds"),
        time_bank=body.get("time_bank") or UNSET,
        player=body.get("player") or UNSET,
    )
    return named(rules, number, seat)
