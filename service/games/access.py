"""Who is calling, and what that lets them do with a game."""

from typing import NamedTuple

from service.api_keys import ApiKeys
from service.bots.registry import Bots
from service.refusals import NotFound, Unauthorized
from service.storage.log_records import GameRecord
from service.storage.redis.players import PlayerStore
from service.tokens import HOST, PLAYER_PREFIX, digest, holder_named_in
from treering.games.refusals import Fault, InvalidRequest, Reason
from treering.games.viewer import Viewer
from treering.table.refusals import Forbidden
from treering.table.table import Table


class Caller(NamedTuple):
    token_hash: str | None = None
    """The hash of the bearer token, or of the invite that a `join` brings."""
    bot: str | None = None
    """The bot that the token is known to belong to."""
    seat: int | None = None
    """Which of its seats a bot or a player means."""
    trusted: bool = False
    """The service itself, which needs no token."""
    admin: str | None = None
    """The fingerprint of the admin key that came with the request, if one did."""
    player: str | None = None
    """The player that the token is known to belong to."""

    @property
    def holder(self) -> str | None:
        """The id of the bot or the player. Their seats are known by it, in every game."""
        return self.bot or self.player

    def without_player_token(self) -> "Caller":
        """Keep who the player is but drop their token, which a game that they do not sit in would refuse."""
        return self._replace(token_hash=None) if self.player else self


SERVICE = Caller(trusted=True)


class Authenticator:
    """Finds out whose a token is, where that does not depend on a game."""

    def __init__(self, bots: Bots, player_store: PlayerStore, api_keys: ApiKeys) -> None:
        self._bots = bots
        self._player_store = player_store
        self._api_keys = api_keys

    def caller(self, token: str | None, seat: int | None, admin: str | None = None) -> Caller:
        if token is None:
            return Caller(seat=seat, admin=admin)
        if (player := holder_named_in(token, PLAYER_PREFIX)) is not None:
            if not self._has_token(player, digest(token)):
                raise ended_token()
            return Caller(digest(token), seat=seat, admin=admin, player=player)
        bot = self._bots.holder_of(token)
        return Caller(digest(token), bot.id if bot else None, seat, admin=admin)

    def is_revoked(self, caller: Caller) -> bool:
        """Whether a bot's or a player's token or an admin key has ended, which no game's log shows."""
        if caller.admin and self._api_keys.is_withdrawn(caller.admin):
            return True
        if caller.player:
            return not self._has_token(caller.player, caller.token_hash)
        return caller.bot is not None and self._bots.find(caller.bot) is None

    def require_current(self, caller: Caller) -> None:
        """Refuse a caller whose token or key has ended while their request was waiting."""
        if self.is_revoked(caller):
            raise ended_token()

    def _has_token(self, player_id: str, token_hash: str | None) -> bool:
        player = self._player_store.find(player_id)
        return bool(player and player.token_with(token_hash))


def ended_token() -> Unauthorized:
    return Unauthorized(
        Reason(
            "this token has been ended, or its holder deleted, or it was never issued here",
            fr="ce jeton n’est plus valable",
        )
    )


class Permissions(NamedTuple):
    """What a caller may do in one game."""

    authenticated: bool
    host: bool = False
    seats: tuple[int, ...] = ()
    challenges: tuple[int, ...] = ()
    """The open seats that only this caller may take. They allow what an invite does, and declining."""

    @property
    def seat(self) -> int | None:
        if len(self.seats) > 1:
            detail = f"this token holds seats {', '.join(map(str, self.seats))}; add ?seat=N to say which"
            raise InvalidRequest(Fault("seat", detail))
        return self.seats[0] if self.seats else None

    def require_token(self) -> None:
        if not self.authenticated:
            raise Unauthorized(
                Reason(
                    "send one of this game's tokens as `Authorization: Bearer <token>`",
                    fr="il faut un jeton de cette partie, dans `Authorization: Bearer <token>`",
                )
            )

    def require_seat(self) -> int:
        self.require_token()
        if self.seat is None:
            raise Forbidden(
                Reason(
                    "this needs a seat's token; a host token, an invite or an admin key does not play",
                    fr="il faut le jeton d’une place : ni l’hôte ni une invitation ne jouent",
                )
            )
        return self.seat

    def require_seat_or_host(self) -> None:
        self.require_token()
        if not (self.host or self.seats):
            raise Forbidden(
                Reason(
                    "this needs a seat's token or the host token; an invite is not enough",
                    fr="il faut le jeton d’une place ou celui de l’hôte : une invitation ne suffit pas",
                )
            )

    def require_host(self) -> None:
        self.require_token()
        if not self.host:
            raise Forbidden(Reason("this needs the host token", fr="il faut le jeton de l’hôte"))


def no_such_game() -> NotFound:
    return NotFound(
        Reason(
            "there is no such game, or it is private and this is not one of its tokens",
            fr="cette partie n’existe pas, ou elle est privée et ce jeton n’y donne pas accès",
        )
    )


def permissions_of(caller: Caller, record: GameRecord, table: Table | None) -> Permissions:
    """Return what the caller may do, or refuse them. To a stranger, a private game does not exist."""
    if caller.trusted:
        return Permissions(authenticated=True)
    role, seats, challenges = record.role, tuple[int, ...](), tuple[int, ...]()
    if role and role.type == "seat" and role.seat is not None:
        seats = (role.seat,)
    elif table and caller.holder and not record.metadata.was_played_elsewhere(record.length):
        seats, challenges = table.seats_held_by(caller.holder), table.challenges_to(caller.holder)
    authenticated = bool(role or seats or challenges)
    if not (authenticated or caller.admin) and record.metadata.visibility == "private":
        raise no_such_game()
    if not authenticated and caller.token_hash and caller.player:
        raise Unauthorized(
            Reason(
                "this player does not sit in this game; join it, or watch it without the token",
                fr="vous n’avez pas de place dans cette partie",
            )
        )
    if not authenticated and caller.token_hash:
        raise Unauthorized(
            Reason(
                "this is not one of this game's tokens, or it has been replaced",
                fr="ce jeton n’est pas de cette partie, ou il a été remplacé",
            )
        )
    if caller.seat is not None:
        if caller.seat not in seats + challenges:
            raise Forbidden(
                Reason(
                    f"this token does not hold seat {caller.seat}",
                    fr="ce jeton n’est pas celui de cette place",
                )
            )
        seats, challenges = ((caller.seat,), ()) if caller.seat in seats else ((), (caller.seat,))
    admin = bool(caller.admin)
    return Permissions(authenticated or admin, role == HOST or admin, seats, challenges)


def viewer_for(
    permissions: Permissions, record: GameRecord, table: Table, view_as: int | None, reveal: bool
) -> Viewer:
    """Return whose view the caller gets. Another's is allowed only once the game has ended."""
    if view_as is None and not reveal:
        return Viewer(permissions.seat)
    if not record.ended:
        raise Forbidden(
            Reason(
                "view_as and reveal are only allowed once the game has ended",
                fr="le jeu des autres ne se montre qu’une fois la partie terminée",
            )
        )
    if view_as is not None and view_as >= len(table.seats):
        raise InvalidRequest(Fault("view_as", f"the seats of this game are 0 to {len(table.seats) - 1}"))
    return Viewer(permissions.seat if view_as is None else view_as, reveal)
