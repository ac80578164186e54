"""The game document and its events, as one viewer sees them. Every channel renders through here."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from treering.games.records import Value
from treering.games.viewer import Viewer, seen_by
from treering.games.voice import Language
from treering.table import words
from treering.table.labels import seat_labels
from treering.table.log import Entry, Json, to_json
from treering.table.table import Table
from treering.table.times import rfc3339

Visibility = Literal["public", "unlisted", "private"]


class Origin(Value, frozen=True):
    """What a game came from."""

    type: Literal["fork", "import", "rematch"]
    game: Annotated[str | None, Meta(description="The id of the earlier game, if it is known")] = None
    at: Annotated[int | None, Meta(description="How many of its events were copied")] = None


class GameMetadata(Struct, frozen=True, omit_defaults=True):
    """The facts about a game that are not events, so a fork or an export does not copy them."""

    id: str
    created_at: int
    visibility: Visibility = "unlisted"
    origin: Origin | None = None
    verified: bool = True
    """False if the log was imported with a move that today's rules would not give."""
    rematch: str | None = None
    tags: tuple[str, ...] = ()
    tournament: str | None = None
    created_by: str | None = None
    """The player whose token stood in for an API key. The game counts against their allowance."""
    hosted_by: str | None = None
    """The player who got the host token in that way. A rematch keeps that token, and so keeps this too."""

    @property
    def is_copy(self) -> bool:
        """A fork or an import, which counts for no rating whatever its log says."""
        return self.origin is not None and self.origin.type != "rematch"

    def was_played_elsewhere(self, version: int) -> bool:
        """Whether a log of this length was copied whole, so that its seats are only names."""
        return self.origin is not None and self.origin.at == version


def document(metadata: GameMetadata, table: Table, viewer: Viewer, language: Language | None = None) -> Json:
    """The game for one viewer. It holds records as well as plain data: encode it with msgspec."""
    setup, rules = table.setup, table.rules
    view = rules.view(table.state, viewer)
    shown: Json = {
        "id": metadata.id,
        "kind": setup.kind,
        "status": table.status,
        "paused": table.paused,
        "version": table.version,
        "created_at": rfc3339(metadata.created_at),
        "origin": metadata.origin,
        "verified": metadata.verified,
        "rematch": metadata.rematch,
        "visibility": metadata.visibility,
        "tags": metadata.tags,
        "tournament": metadata.tournament,
        "seeded": table.seeded,
        "rated": table.rated and not metadata.is_copy,
        "hints": setup.hints,
        "first_seat": setup.first_seat,
        "move_seconds": setup.move_seconds,
        "time_bank": setup.time_bank or None,
        "on_timeout": setup.on_timeout,
        "ai_delay_ms": setup.ai_delay_ms,
        "options": rules.options,
        "seats": seats_of(table, language or "en"),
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


def seats_of(table: Table, language: Language = "en") -> list[Json]:
    labels = seat_labels([seat_state.occupant.name for seat_state in table.seats], language)
    seats = []
    for number, seat_state in enumerate(table.seats):
        deadline, empty_at, bank_ms = table.deadline(number), table.bank_deadline(number), seat_state.bank_ms
        seats.append(
            {
                "seat": number,
                "type": seat_state.occupant.type,
                "name": seat_state.occupant.name,
                "label": labels[number],
                "level": seat_state.occupant.level,
                "bot": seat_state.occupant.bot,
                "player": seat_state.occupant.player or None,
                "host_issued": seat_state.occupant.host_issued,
                "move_seconds": table.move_seconds(number),
                "deadline": None if deadline is None else rfc3339(deadline),
                "time_bank": table.time_bank(number),
                "time_left": None if bank_ms is None else max(bank_ms, 0) / 1000,
                "bank_deadline": None if empty_at is None else rfc3339(empty_at),
                "clock_held": seat_state.clock_held,
                "resigned": seat_state.resigned,
            }
        )
    return seats


def _you(table: Table, seat: int) -> Json:
    seat_state = table.seats[seat]
    if seat_state.resigned or table.paused:
        return {"seat": seat, "decision": None, "legal_moves": []}
    decision = str(seat_state.decision) if seat in table.to_move else None
    return {"seat": seat, "decision": decision, "legal_moves": table.legal_moves(seat)}
