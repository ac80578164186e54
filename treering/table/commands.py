"""The commands that a table takes. Each raises a `Refusal` or returns a `Commit`, and stores nothing."""

import hashlib
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from treering.games.chance import Chance
from treering.games.protocol import AnyRules
from treering.games.records import Event, Move
from treering.games.refusals import NotYourTurn, Reason, seat_names
from treering.games.result import ranked
from treering.table.events import (
    AbortReason,
    ClockExpired,
    ClockRestarted,
    GameAborted,
    GameCreated,
    GameFinished,
    GamePaused,
    GameResumed,
    GameStarted,
    MoveUndone,
    SeatFilled,
    SeatResigned,
    SeatsAssigned,
    SeatVacated,
    TimeRefunded,
    TokenReplaced,
)
from treering.table.log import By, Entry
from treering.table.preconditions import (
    require_in_play,
    require_not_ended,
    require_running,
    require_seat_count,
    require_version,
    require_waiting,
)
from treering.table.ranking import ending, resigned_in_order, with_resigned_last
from treering.table.refusals import (
    Forbidden,
    GameNotPaused,
    SeatTaken,
    StaleDecision,
    UndoNotAllowed,
)
from treering.table.seats import Seat
from treering.table.table import Table

TIMEOUTS_TO_RESIGN = 3


class Commit(NamedTuple):
    """The entries that a command adds to the log, and the table after them."""

    entries: list[Entry]
    table: Table


def seed_bytes(seed: int) -> bytes:
    """Turn a seed that a user chose into 16 bytes, like those of a random one."""
    return hashlib.sha256(b"%d" % seed).digest()[:16]


def next_chance(table: Table, seed: bytes) -> Chance:
    """Return the next command's source of chance.

    Moves that use no chance do not change it, so undoing one cannot get a player another card.
    """
    return chance_after(table.commands_with_chance, seed)


def chance_after(commands_with_chance: int, seed: bytes) -> Chance:
    return Chance(hashlib.sha256(b"%d:%b" % (commands_with_chance, seed)).digest())


def create(setup: GameCreated, chance: Chance, now: int, rules: AnyRules | None = None) -> Commit:
    return _change_seats(Table.blank(setup, rules), setup, setup.seats, chance, now)


def fill_seat(table: Table, seat: int, player: Seat, chance: Chance, now: int) -> Commit:
    require_not_ended(table)
    seats = [seat_state.occupant for seat_state in table.seats]
    if seats[seat].type != "open":
        raise SeatTaken(
            Reason(
                f"seat {seat} is already taken",
                en="that seat is already taken",
                fr="cette place est déjà prise",
            )
        )
    if seats[seat].challenged not in (None, player.holder):
        raise Forbidden(
            Reason(
                f"seat {seat} is a challenge, which only its player can take; the host can free the seat",
                en="that seat is kept for the player who was challenged",
                fr="cette place est réservée au joueur qui a été défié",
            )
        )
    seats[seat] = player
    return _change_seats(table, SeatFilled(seat, player), seats, chance, now)


def vacate_seat(table: Table, seat: int, reason: Literal["left", "freed"], now: int) -> Commit:
    """Open a seat of a waiting game. The host may free one that is open already, to get a new invite."""
    require_waiting(table)
    occupant = table.seats[seat].occupant
    if table.rated:
        raise Forbidden(
            Reason(
                "the seats of a rated game cannot change; abort it while it is waiting",
                fr="les places d’une partie classée ne changent pas ; arrêtez-la avant qu’elle commence",
            )
        )
    if reason == "left" and occupant.type in ("open", "ai"):
        raise Forbidden(f"nobody who could leave sits in seat {seat}")
    return table_commit(table, [SeatVacated(seat, reason, occupant.name)], (), now)


def leave(table: Table, seat: int, now: int) -> Commit:
    """Get up from a waiting game. To leave a challenge or a rated game is to decline it, which ends it."""
    require_waiting(table)
    seat_state = table.seats[seat]
    if table.rated or seat_state.accepted_challenge or seat_state.occupant.challenged:
        return abort(table, "declined", now)
    return vacate_seat(table, seat, "left", now)


def assign_seats(table: Table, seats: tuple[Seat, ...], chance: Chance, now: int) -> Commit:
    """Give a fork or an import its own seats."""
    require_not_ended(table)
    require_seat_count(table, len(seats))
    return _change_seats(table, SeatsAssigned(seats), seats, chance, now)


def replace_token(table: Table, seat: int, now: int, *, admin: bool = False) -> Commit:
    """A host replaces only the tokens that it was handed. An admin also replaces that of a joined seat."""
    require_not_ended(table)
    occupant = table.seats[seat].occupant
    if admin and occupant.player:
        raise Forbidden(f"seat {seat} is a player's; POST /v1/players/{{id}}/tokens gives them a token")
    if admin and occupant.type != "human":
        raise Forbidden(f"seat {seat} has no token, since no person sits in it")
    if not (admin or occupant.host_issued):
        raise Forbidden(
            Reason(
                f"seat {seat} has no token that was handed to the host",
                en="the host was not given the token of {who}",
                fr="l’hôte n’a pas reçu le jeton d’accès de {who}",
                who=seat_names(seat),
            )
        )
    return table_commit(table, [TokenReplaced(seat)], table.to_move, now)


def play(
    table: Table,
    seat: int,
    move: Move,
    chance: Chance,
    now: int,
    *,
    by: By = "player",
    decision: str | None = None,
    expected_version: int | None = None,
) -> Commit:
    require_in_play(table)
    require_version(table, expected_version)
    seat_state = table.seats[seat]
    if decision is not None and (seat_state.decision is None or decision != str(seat_state.decision)):
        raise StaleDecision(
            Reason(
                "that decision has passed; read the game again and use its `you.decision`",
                en="the game has moved on since you chose that move",
                fr="la partie a avancé depuis que vous avez choisi ce coup",
            )
        )
    if seat_state.resigned and by == "player":
        raise NotYourTurn(
            Reason(
                "you have resigned, and a built-in AI plays your seat",
                fr="vous avez abandonné, et l’ordinateur joue à votre place",
            )
        )
    rules = table.rules
    rules.check(table.state, seat, move)

    state = rules.copy(table.state)
    events: list[Event] = rules.play(state, seat, move, chance)
    entries = _entries(table, events + ending(table, state), rules.to_move(state), now)
    entries[0] = replace(entries[0], move=move, by=by)
    return _commit_position(table, entries, state)


def undo(table: Table, seat: int, now: int, expected_version: int | None = None) -> Commit:
    require_in_play(table)
    require_version(table, expected_version)
    if any(table.move_seconds(other) or table.time_bank(other) for other in range(len(table.seats))):
        raise UndoNotAllowed(
            Reason(
                "moves cannot be taken back in a game with clocks",
                fr="on n’annule pas de coup dans une partie à la pendule",
            )
        )
    if table.seats[seat].resigned:
        raise UndoNotAllowed(Reason("you have resigned", fr="vous avez abandonné"))
    if not table.undoable:
        raise UndoNotAllowed(
            Reason(
                "there is no move to take back: one that drew, rolled or revealed something stands, "
                "as do all before it and all before another seat's move",
                fr="il n’y a aucun coup à annuler : une pioche, un jet de dé ou une révélation sont "
                "définitifs, comme tout ce qui les précède ou précède le coup d’un autre joueur",
            )
        )
    last = table.undoable[-1]
    if last.seat != seat:
        raise UndoNotAllowed(
            Reason(
                f"the last move was made by seat {last.seat}; you can only take back your own",
                en="{who} made the last move; you can only take back your own",
                fr="le dernier coup est celui de {who} ; vous ne pouvez annuler que les vôtres",
                who=seat_names(last.seat),
            )
        )
    undone = MoveUndone(seat, tuple(range(last.first, last.last + 1)))
    return table_commit(table, [undone], table.rules.to_move(last.before), now)


def resign(table: Table, seat: int, now: int) -> Commit:
    require_running(table)
    if table.seats[seat].resigned:
        raise Forbidden(Reason("you have already resigned", fr="vous avez déjà abandonné"))
    return _resignation(table, [], SeatResigned(seat, "resignation"), now)


def expire_clock(table: Table, seat: int, now: int) -> Commit:
    _require_player_awaited(table, seat)
    expired = ClockExpired(seat)
    too_many = table.seats[seat].timeouts_in_a_row + 1 >= TIMEOUTS_TO_RESIGN
    empty_at = table.bank_deadline(seat)
    bank_is_empty = empty_at is not None and empty_at == table.deadline(seat)
    if table.setup.on_timeout == "resign" or too_many or bank_is_empty:
        return _resignation(table, [expired], SeatResigned(seat, "timeout"), now)
    return table_commit(table, [expired], table.to_move, now)


def restart_clock(table: Table, seat: int, reason: Literal["outage", "overtaken"], now: int) -> Commit:
    _require_player_awaited(table, seat)
    return table_commit(table, [ClockRestarted(seat, reason)], table.to_move, now)


def refund_time(table: Table, seat: int, ms: int, reason: Literal["outage", "queue"], now: int) -> Commit:
    require_running(table)
    if table.time_bank(seat) is None:
        raise Forbidden(f"seat {seat} has no time bank")
    return table_commit(table, [TimeRefunded(seat, ms, reason)], table.to_move, now)


def pause(table: Table, now: int) -> Commit:
    require_in_play(table)
    if table.rated:
        raise Forbidden(
            Reason("a rated game cannot be paused", fr="une partie classée ne peut pas être mise en pause")
        )
    return table_commit(table, [GamePaused()], table.to_move, now)


def resume(table: Table, now: int) -> Commit:
    require_not_ended(table)
    if not table.paused:
        raise GameNotPaused(Reason("the game is not paused", fr="la partie n’est pas en pause"))
    return table_commit(table, [GameResumed()], table.to_move, now)


def abort(table: Table, reason: AbortReason, now: int, *, admin: bool = False) -> Commit:
    """An admin aborts as the host, and may also abort a rated game that has started."""
    require_not_ended(table)
    if table.rated and table.status == "running" and reason == "host" and not admin:
        raise Forbidden(
            Reason("a rated game cannot be aborted", fr="une partie classée ne peut pas être arrêtée")
        )
    return table_commit(table, [GameAborted(reason)], (), now)


def _require_player_awaited(table: Table, seat: int) -> None:
    require_in_play(table)
    if not table.clock_runs(seat):
        raise StaleDecision(f"no clock is running for seat {seat}")


def _change_seats(table: Table, seating: Event, seats: Sequence[Seat], chance: Chance, now: int) -> Commit:
    """Commit an event that changes the seats, and start play if it leaves none open."""
    if any(seat.type == "open" for seat in seats):
        return table_commit(table, [seating], (), now)
    if table.status == "running":
        return table_commit(table, [seating], table.to_move, now)
    state = table.rules.copy(table.state)
    opening = [] if table.begun else table.rules.start(state, chance)
    entries = _entries(table, [seating, GameStarted(), *opening], table.rules.to_move(state), now)
    return _commit_position(table, entries, state)


def _commit_position(table: Table, entries: list[Entry], state: Any) -> Commit:
    """Commit entries that the rules have folded into `state`."""
    if table.rules.checksums:
        entries[-1] = replace(entries[-1], checksum=table.rules.checksum(state))
    return Commit(entries, table.after_command(entries, state))


def _resignation(table: Table, before: list[Event], resigned: SeatResigned, now: int) -> Commit:
    resigned_seats = [*resigned_in_order(table), resigned.seat]
    if table.rules.cooperative or len(table.seats) - len(resigned_seats) > 1:
        return table_commit(table, [*before, resigned], table.to_move, now)
    result = with_resigned_last(ranked(table.rules.scores(table.state), resigned.reason), resigned_seats)
    return table_commit(table, [*before, resigned, GameFinished(result)], (), now)


def table_commit(table: Table, events: list[Event], to_move: tuple[int, ...], now: int) -> Commit:
    """Commit events of the table's own, which leave the state of the rules alone."""
    entries = _entries(table, events, to_move, now)
    return Commit(entries, table.after_command(entries, table.state))


def _entries(table: Table, events: list[Event], to_move: tuple[int, ...], now: int) -> list[Entry]:
    commit = table.version + len(events)
    time = max(now, table.time)  # Servers' clocks differ, and a log's times never run backwards.
    return [
        Entry(seq, commit, time, event, to_move=to_move if seq == commit else None)
        for seq, event in enumerate(events, table.version + 1)
    ]
