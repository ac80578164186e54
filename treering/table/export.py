"""Writing a game as JSON Lines: a header, then an event a line. `docs/export-format.md` describes it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from treering.games.records import SeatNumber
from treering.games.viewer import ALL_SEEING, Viewer
from treering.table.log import FORMAT, Entry, to_json
from treering.table.table import Table
from treering.version import __version__

MEDIA_TYPE = "application/x-ndjson"


class Header(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The first line of an export. Readers pass over fields that they do not know."""

    format: Annotated[int, Meta(ge=1)]
    kind: str
    events: Annotated[int, Meta(ge=1)]
    treering: Annotated[str, Meta(max_length=100, description="The release that wrote it")]
    view: Literal["whole", "seat", "spectator"]
    seat: Annotated[SeatNumber | None, Meta(description="Whose view it is, if it is a seat's")] = None
    game: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}$(?!\n)", description="Its id")] | None = None


def exported_to(caller: Viewer, table: Table) -> Viewer:
    """The view that a caller's export holds: the whole game, unless it still has secrets to keep."""
    return ALL_SEEING if table.ended or not table.rules.has_secrets() else caller


def export(
    table: Table, entries: Iterable[Entry], viewer: Viewer = ALL_SEEING, game: str | None = None
) -> Iterator[bytes]:
    """The lines of an export, each with its newline. `entries` is the log up to `table`, from its start."""
    whole = viewer.reveal or not table.rules.has_secrets()
    header = Header(
        format=FORMAT,
        kind=table.setup.kind,
        events=table.version,
        treering=__version__,
        view="whole" if whole else "spectator" if viewer.seat is None else "seat",
        seat=None if whole else viewer.seat,
        game=game,
    )
    yield msgspec.json.encode(header) + b"\n"
    for entry in entries:
        yield msgspec.json.encode(to_json(entry, viewer)) + b"\n"
