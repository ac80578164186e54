"""Who is calling, and what that lets them do with a game."""

from typing import NamedTuple

from service.refusals import NotFound, Unauthorized
from service.store.logs import Head
from service.tokens import HOST
from treering.games.refusals import Fault, InvalidRequest
from treering.games.viewer import Viewer
from treering.table.refusals import Forbidden
from treering.table.table import Table


class Caller(NamedTuple):
    token: str | None = None
    """The hash of the bearer token."""
    bot: str | None = None
    """The bot that the token is known to belong to."""
    seat: int | None = None
    """Which of its seats a bot means."""
    trusted: bool = False
    """The service itself, which needs no token."""


SERVICE = Caller(trusted=True)


class Standing(NamedTuple):
    """What a caller is at one game."""

    known: bool
    host: bool = False
    seats: tuple[int, ...] = ()

    @property
    def seat(self) -> int | None:
        if len(self.seats) > 1:
            detail = f"this bot holds seats {', '.join(map(str, self.seats))}; add ?seat=N to say which"
            raise InvalidRequest(Fault("seat", detail))
        return self.seats[0] if self.seats else None

    def require_token(self) -> None:
        if not self.known:
            raise Unauthorized("send one of this game's tokens as `Authorization: Bearer <token>`")

    def require_seat(self) -> int:
        self.require_token()
        if self.seat is None:
            raise Forbidden("this needs a seat's token; a host token or an invite does not play")
        return self.seat

    def require_player_or_host(self) -> None:
        self.require_token()
        if not (self.host or self.seats):
            raise Forbidden("this needs a seat's token or the host token; an invite is not enough")

    def require_host(self) -> None:
        self.require_token()
        if not self.host:
            raise Forbidden("this needs the host token")


def no_such_game() -> NotFound:
    return NotFound("there is no such game, or it is private and this is not one of its tokens")


def standing_of(caller: Caller, head: Head, table: Table | None) -> Standing:
    """Place the caller, or refuse them. To a stranger, a private game is the same as none."""
    if caller.trusted:
        return Standing(known=True)
    seats: tuple[int, ...]
    if head.role:
        seats = (head.role.seat,) if head.role.type == "seat" and head.role.seat is not None else ()
    else:
        taken = table.seats if table and caller.bot else []
        seats = tuple(seat for seat, seat_state in enumerate(taken) if seat_state.occupant.bot == caller.bot)
    known = bool(head.role or seats)
    if not known and head.metadata.visibility == "private":
        raise no_such_game()
    if not known and caller.token:
        raise Unauthorized("this is not one of this game's tokens, or it has been replaced")
    if caller.seat is not None:
        if caller.seat not in seats:
            raise Forbidden(f"this token does not hold seat {caller.seat}")
        seats = (caller.seat,)
    return Standing(known, head.role == HOST, seats)


def viewer_for(standing: Standing, head: Head, table: Table, view_as: int | None, reveal: bool) -> Viewer:
    if view_as is None and not reveal:
        return Viewer(standing.seat)
    if not head.ended:
        raise Forbidden("view_as and reveal are only allowed once the game has ended")
    if view_as is not None and view_as >= len(table.seats):
        raise InvalidRequest(Fault("view_as", f"the seats of this game are 0 to {len(table.seats) - 1}"))
    return Viewer(standing.seat if view_as is None else view_as, reveal)
