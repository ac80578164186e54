"""Checking the kind, seats and options of a new game."""

from msgspec import Struct
from msgspec.structs import replace

from treering.games import KINDS
from treering.games.protocol import AnyRules
from treering.games.records import parse
from treering.games.refusals import Fault, InvalidRequest
from treering.table.seats import Seat


def rules_named(kind: str) -> type[AnyRules]:
    if kind not in KINDS:
        detail = f"there is no such game as {kind[:50]!r} here; choose one of {', '.join(KINDS)}"
        raise InvalidRequest(Fault("/kind", detail))
    return KINDS[kind]


def settled_options(rules: type[AnyRules], seats: int, options: object) -> Struct:
    """The options, given as a record or as JSON data, checked and with every default filled in."""
    counts = rules.seat_counts
    if seats not in counts:
        allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise InvalidRequest(Fault("/seats", f"{rules.title} takes {allowed} seats"))
    try:
        settled: Struct = rules.resolve_options(parse(options, rules.options_type), seats)
    except InvalidRequest as refusal:
        raise refusal.under("/options") from None
    return settled


def named(rules: type[AnyRules], number: int, seat: Seat) -> Seat:
    """The seat, with a name from the game if it is a built-in AI that was given none."""
    if seat.type != "ai" or seat.name or number >= len(rules.ai_names):
        return seat
    return replace(seat, name=rules.ai_names[number])
