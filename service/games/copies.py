"""Copies of a log: a fork of a game here, an export to take away, and an import from elsewhere."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO

from msgspec import UNSET
from msgspec.structs import replace

from service.bots.registry import Bots
from service.clock import now
from service.games.commands import Games
from service.games.creation import Draft, fresh_seed
from service.games.loaded import LoadedGame
from service.games.new_game import Body, opening, seats_for
from service.pacing import Pacer
from treering.games.refusals import Fault, InvalidRequest, Reason
from treering.games.viewer import Viewer
from treering.table import commands
from treering.table.document import Origin, Visibility
from treering.table.export import export
from treering.table.importing import import_log
from treering.table.log import Entry
from treering.table.preconditions import require_seat_count
from treering.table.reading import Limits
from treering.table.refusals import GameHasSecrets, InvalidLog
from treering.table.seats import Seat
from treering.table.soundness import fault_ahead
from treering.table.table import Table

_SPOOLED_IN_MEMORY = 1 << 20
_CHUNK_BYTES = 1 << 16


def fork(games: Games, bots: Bots, parent: LoadedGame, body: Body) -> Draft:
    """Return a new game with the parent's first `at` events, rounded down to a whole command."""
    latest, seed = parent.table, fresh_seed()
    if latest.rules.has_secrets() and latest.begun and not latest.ended:
        raise GameHasSecrets(
            Reason(
                "a fork would give away the secrets of this game; fork it once it has ended",
                fr="une copie dévoilerait les secrets de cette partie ; attendez qu’elle soit terminée",
            )
        )
    entries = _whole_commands(games, parent, body["at"] or latest.version)
    table = games.load(parent.id, at=len(entries)).table if entries else Table.blank(latest.setup)
    seats = _asked_for(body["seats"], table, bots) if body["seats"] else _inherited(table)
    verified = parent.metadata.verified or not entries
    if not verified and (fault := fault_ahead(table, Pacer())):
        raise InvalidLog(
            Reason(
                f"this imported game could not be played on from event {table.version}: {fault}",
                fr=f"cette partie importée ne peut pas reprendre à l’événement {table.version}",
            )
        )

    origin = Origin("fork", parent.id, len(entries))
    if entries:
        entries += _seating(table, seats, seed)
    else:
        entries = opening(replace(table.setup, seats=seats, seeded=False, rated=False), seed)
    # Whoever makes a fork chooses to list it, and does not open a private game to all by accident.
    usual: Visibility = "private" if parent.metadata.visibility == "private" else "unlisted"
    visibility = body["visibility"] or usual
    tags = body.get("tags", ())
    return Draft(
        entries=entries, seed=seed, visibility=visibility, origin=origin, verified=verified, tags=tags
    )


def imported(data: bytes, visibility: Visibility, limits: Limits) -> Draft:
    header, entries, table, verified = import_log(data, Pacer(), now(), limits)
    seed, origin = fresh_seed(), Origin("import", header.game, len(entries))
    entries += _seating(table, _inherited(table), seed)
    return Draft(entries=entries, seed=seed, visibility=visibility, origin=origin, verified=verified)


def exported(games: Games, game: LoadedGame, viewer: Viewer) -> Iterator[bytes]:
    """Return the export in chunks. It is all read first, so that damage is found before an answer begins."""
    lines, pause = export(game.table, games.entries(game), viewer, game.id), Pacer()
    with ExitStack() as stack:
        spool = stack.enter_context(SpooledTemporaryFile(_SPOOLED_IN_MEMORY))
        for line in lines:
            spool.write(line)
            pause()
        stack.pop_all()
    return _chunks_of(spool)


def _chunks_of(spool: IO[bytes]) -> Iterator[bytes]:
    with spool:
        spool.seek(0)
        pause = Pacer()
        while chunk := spool.read(_CHUNK_BYTES):
            yield chunk
            pause()


def _whole_commands(games: Games, game: LoadedGame, at: int) -> list[Entry]:
    if at > game.table.version:
        raise InvalidRequest(Fault("/at", f"the events of this game are 1 to {game.table.version}"))
    entries, pause = [], Pacer()
    for entry in games.entries(game, upto=at):
        if entry.commit <= at:
            entries.append(entry)
        pause()
    return entries


def _asked_for(asked: Sequence[Body], table: Table, bots: Bots) -> tuple[Seat, ...]:
    if table.ended:
        raise InvalidRequest(
            Fault("/at", "the game has ended there, so it has no seats to give; go back further")
        )
    require_seat_count(table, len(asked))
    return seats_for(asked, type(table.rules), bots)


def _inherited(table: Table) -> tuple[Seat, ...]:
    """Return the seats of a copy. No person or bot agreed to play in it, so its host gets their seats."""

    def inherit(seat: Seat) -> Seat:
        if seat.type == "bot":
            return Seat("human", seat.name, host_issued=True)
        name = None if seat.challenged else seat.name
        return replace(seat, name=name, player=UNSET, host_issued=seat.type == "human")

    return tuple(inherit(seat_state.occupant) for seat_state in table.seats)


def _seating(table: Table, seats: tuple[Seat, ...], seed: bytes) -> list[Entry]:
    if table.ended:
        return []
    return commands.assign_seats(table, seats, commands.next_chance(table, seed), now()).entries
