"""Filling open seats, and replacing a seat's token."""

from msgspec.structs import replace

from service.clock import now
from service.games import Change, Games, Outcome, Visit
from service.retries import Attempt, secret_key
from service.tokens import Mint, Role, digest
from treering.games.refusals import Fault, InvalidRequest
from treering.table import commands
from treering.table.refusals import Forbidden, SeatTaken
from treering.table.seats import Seat


def join(
    games: Games, visit: Visit, name: str | None, wanted: int | None, attempt: Attempt | None
) -> tuple[Outcome, str]:
    """Take an open seat. The visit is made with the invite as its token, if there is one."""
    mint = Mint.fresh(secret_key(attempt))
    invited = _invited_seat(visit)
    if invited is not None and wanted not in (None, invited):
        raise Forbidden(f"this invite is for seat {invited}")
    if wanted is not None and wanted >= len(visit.table.seats):
        raise InvalidRequest(Fault("/seat", f"the seats of this game are 0 to {len(visit.table.seats) - 1}"))

    def decide(visit: Visit) -> Change:
        commands.require_not_ended(visit.table)
        seats = visit.table.seats
        still_open = (seat for seat, seat_state in enumerate(seats) if seat_state.occupant.type == "open")
        seat = next((chosen for chosen in (invited, wanted, *still_open) if chosen is not None), None)
        if seat is None:
            raise SeatTaken("every seat is taken")
        player = Seat("human", name, move_seconds=seats[seat].occupant.move_seconds)
        entries = commands.fill_seat(visit.table, seat, player, visit.chance(), now()).entries
        return _granting(Change(entries), seat, mint)

    return _with_token(games.command(visit, decide, attempt), mint)


def fill_seat(games: Games, visit: Visit, seat: int, player: Seat, attempt: Attempt | None) -> Outcome:
    """Put an AI or a bot in an open seat. A bot keeps the seat's clock unless it was given its own."""
    clock = visit.table.seats[seat].occupant.move_seconds
    if player.type == "bot" and player.move_seconds is None:
        player = replace(player, move_seconds=clock)
    return games.command(
        visit, lambda v: commands.fill_seat(v.table, seat, player, v.chance(), now()), attempt
    )


def replace_token(games: Games, visit: Visit, seat: int, attempt: Attempt | None) -> tuple[Outcome, str]:
    mint = Mint.fresh(secret_key(attempt))

    def decide(visit: Visit) -> Change:
        entries = commands.replace_token(visit.table, seat, now()).entries
        old = [token for token, role in games.logs.tokens(visit.id).items() if role == Role("seat", seat)]
        return _granting(Change(entries, revoked=old), seat, mint)

    return _with_token(games.command(visit, decide, attempt), mint)


def wrong_invite() -> Forbidden:
    return Forbidden("that is not one of this game's invites")


def _invited_seat(visit: Visit) -> int | None:
    role = visit.head.role
    if role and role.type == "invite":
        return role.seat
    if visit.metadata.visibility != "public":
        raise Forbidden("this game is not public, so joining it needs an invite")
    return None


def _granting(change: Change, seat: int, mint: Mint) -> Change:
    role = Role("seat", seat)
    return replace(change, granted={digest(role.token(mint)): role}, salt=mint.salt)


def _with_token(outcome: Outcome, mint: Mint) -> tuple[Outcome, str]:
    return outcome, Role("seat", outcome.entries[0].seat).token(Mint(mint.key, outcome.salt))
