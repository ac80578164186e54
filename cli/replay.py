"""`treering replay`: an exported game as text, with no server."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO, get_args

import click

from cli.rules import rules_option
from cli.terminal import echo_json, echo_lines
from treering.games.refusals import Refusal
from treering.games.viewer import ALL_SEEING, Viewer, seen_by
from treering.games.voice import Language, Voice
from treering.table import words
from treering.table.document import GameMetadata, document
from treering.table.events import SeatFilled, SeatsAssigned
from treering.table.importing import checked
from treering.table.labels import seat_labels
from treering.table.log import Entry, to_json
from treering.table.reading import MAX_BYTES, Export, read_export
from treering.table.seats import Seat
from treering.table.soundness import cause_of
from treering.table.table import Table, fold_log


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--at", type=int, metavar="N", help="Stop at this event.  [default: the last]")
@click.option("--view-as", type=int, metavar="SEAT", help="See only what this seat saw.  [default: all]")
@click.option("--story", is_flag=True, help="Tell what happened, move by move.")
@click.option("--json", "as_json", is_flag=True, help="Print the game document, or with --story the events.")
@click.option("--language", type=click.Choice(get_args(Language)), default="en", show_default=True)
@rules_option
def replay(
    file: BinaryIO, at: int | None, view_as: int | None, story: bool, as_json: bool, language: Language
) -> None:
    """Show an exported game at any event, or move by move.

    FILE is an export from a server or the arena, or - for standard input.
    """
    try:
        log = read_export(file.read(MAX_BYTES + 1))
        entries, viewer = _up_to(log, at), _viewer(log, view_as)
        whole = log.header.view == "whole"
        verified = whole and checked(log).verified
        if whole and not verified:
            click.echo("Note: this log holds events that today's rules would not give.", err=True)
        if not whole and not story:
            click.echo("Note: this is a partial view, so the table cannot be rebuilt. Its story:", err=True)

        if whole and not story:
            metadata = GameMetadata(log.header.game or "replay", entries[0].time, verified=verified)
            table = fold_log(entries)
            if as_json:
                echo_json(document(metadata, table, viewer))
            else:
                echo_lines(_table(log, table, viewer, language))
        elif as_json:
            sentences = _sentences(log, entries, viewer, language)
            echo_json({"events": [to_json(entry, viewer) | {"text": text} for entry, text in sentences]})
        else:
            echo_lines(_story(log, entries, viewer, language))
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None


def _up_to(log: Export, at: int | None) -> list[Entry]:
    if at is not None and not 1 <= at <= len(log.entries):
        raise click.BadParameter(f"this log has events 1 to {len(log.entries)}", param_hint="--at")
    return log.entries[:at]


def _viewer(log: Export, seat: int | None) -> Viewer:
    if seat is None:
        return ALL_SEEING
    if not 0 <= seat < len(log.setup.seats):
        raise click.BadParameter(
            f"this game has seats 0 to {len(log.setup.seats) - 1}", param_hint="--view-as"
        )
    if log.header.view != "whole" and seat != log.header.seat:
        raise click.BadParameter(
            f"this partial view does not hold what seat {seat} saw", param_hint="--view-as"
        )
    return Viewer(seat)


def _table(log: Export, table: Table, viewer: Viewer, language: Language) -> list[str]:
    voice = _voice([seat_state.occupant for seat_state in table.seats], language)
    title, at, length = table.rules.title, table.version, len(log.entries)
    return [
        voice.say(f"{title}, event {at} of {length}", f"{title}, événement {at} sur {length}"),
        words.tell_event(table, seen_by(viewer, log.entries[at - 1].event), voice),
        "",
        *table.rules.tell_view(table.rules.view(table.state, viewer), voice).split("\n"),
        words.tell_status(table, voice),
    ]


def _story(log: Export, entries: list[Entry], viewer: Viewer, language: Language) -> list[str]:
    """Return a line for each event, indenting the later events of a command."""
    lines, commit, width = [], 0, len(str(len(entries)))
    for entry, text in _sentences(log, entries, viewer, language):
        lines.append(f"{entry.seq:>{width}}  {'  ' if entry.commit == commit else ''}{text}")
        commit = entry.commit
    return lines


def _sentences(
    log: Export, entries: list[Entry], viewer: Viewer, language: Language
) -> Iterator[tuple[Entry, str]]:
    """Yield each entry with its sentence. That needs no state, so it works on a partial view too."""
    table, seats = Table.blank(log.setup), list(log.setup.seats)
    for entry in entries:
        event = seen_by(viewer, entry.event)
        try:
            if isinstance(event, SeatFilled):
                seats[event.seat] = event.player
            elif isinstance(event, SeatsAssigned):
                seats = list(event.seats)
            text = words.tell_event(table, event, _voice(seats, language))
        except Exception as error:
            # A partial view cannot be folded, so nothing has checked its events against the game.
            raise log.refusal(entry, f"the event does not fit the game ({cause_of(error)})") from None
        yield entry, text


def _voice(seats: Sequence[Seat], language: Language) -> Voice:
    return Voice(language, seat_labels([seat.name for seat in seats], language))
