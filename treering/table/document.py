"""The game document and its events, as one viewer sees them. Every channel renders through here."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from treering.games.records import Value
from treering.games.viewer import Viewer, seen_by
from treering.games.voice import Language
from treering.table import words
from treering.table.log import Entry, Json, to_json
from treering.table.table import Table
from treering.table.times import rfc3339

Visibility = Literal["public", "unlisted", "private"]


class Origin(Value, frozen=True):
    """What a game came from."""

    type: Literal["fork", "import", "rematch"]
    game: Annotated[str | None, Meta(description="The id of the earlier game, if it is known")] = None
    at: Annotated[int | None, Meta(description="How many of its events were copied")] = None


class Heading(Struct, frozen=True):
    """What is known of a game beside its log, and so is not copied by a fork or an export."""

    id: str
    created_at: int
    visibility: Visibility = "unlisted"
    origin: Origin | None = None
    verified: bool = True
    """False if the log was imported with a move that today's rules would not give."""
    rematch: str | None = None

    @property
    def is_copy(self) -> bool:
        """A fork or an import, which counts for no rating whatever its log says."""
        return self.origin is not None and self.origin.type != "rematch"


def document(heading: Heading, table: Table, viewer: Viewer, language: Language | None = None) -> Json:
    """The game for one viewer. It holds records as well as plain data: encode it with msgspec."""
    setup, rules = table.setup, table.rules
    view = rules.view(table.state, viewer)
    shown: Json = {
        "id": heading.id,
        "kind": setup.kind,
        "status": table.status,
        "version": table.version,
        "created_at": rfc3339(heading.created_at),
        "origin": heading.origin,
        "verified": heading.verified,
        "rematch": heading.rematch,
        "visibility": heading.visibility,
        "seeded": table.seeded,
        "rated": table.rated and not heading.is_copy,
        "hints": setup.hints,
        "first_seat": setup.first_seat,
        "move_seconds": setup.move_seconds,
        "on_timeout": setup.on_timeout,
        "ai_delay_ms": setup.ai_delay_ms,
        "options": rules.options,
        "seats": seats_of(table),
        "to_move": table.to_move,
        "state": view,
        "you": None if viewer.seat is None else _you(table, viewer.seat),
        "result": table.result,
    }
    if language:
        voice = words.voice_of(table, language)
        shown["text"] = f"{rules.tell_view(view, voice)}\n{words.tell_status(table, voice)}"
        if viewer.seat is not None:
            moves = shown["you"]["legal_moves"]
            shown["you"]["move_texts"] = [rules.tell_move(view, viewer.seat, move, voice) for move in moves]
    return shown


def shown_event(entry: Entry, table: Table, viewer: Viewer, language: Language | None = None) -> Json:
    """An entry of this table's log for one viewer."""
    shown = to_json(entry, viewer)
    if language:
        shown["text"] = words.tell_event(table, seen_by(viewer, entry.event), words.voice_of(table, language))
    return shown


def seats_of(table: Table) -> list[Json]:
    seats = []
    for number, chair in enumerate(table.chairs):
        deadline = table.deadline(number)
        seats.append(
            {
                "seat": number,
                "type": chair.seat.type,
                "name": chair.seat.name,
                "level": chair.seat.level,
                "bot": chair.seat.bot,
                "host_issued": chair.seat.host_issued,
                "move_seconds": table.move_seconds(number),
                "deadline": None if deadline is None else rfc3339(deadline),
                "resigned": chair.resigned,
            }
        )
    return seats


def _you(table: Table, seat: int) -> Json:
    chair = table.chairs[seat]
    if chair.resigned:
        return {"seat": seat, "decision": None, "legal_moves": []}
    decision = str(chair.decision) if seat in table.to_move else None
    return {"seat": seat, "decision": decision, "legal_moves": table.legal_moves(seat)}
