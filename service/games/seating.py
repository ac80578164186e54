"""Filling open seats, opening them again, and replacing a seat's token."""

from collections.abc import Sequence

from msgspec import UNSET

from service.clock import now
from service.games.appending import NO_TOKEN_CHANGE, TokenChange
from service.games.commands import CommandResult, CommitWithTokens, Games
from service.games.loaded import LoadedGame
from service.idempotency import IdempotentRequest, token_factory
from service.tokens import Role, TokenFactory, digest
from treering.games.refusals import Fault, InvalidRequest, Reason
from treering.table import commands
from treering.table.preconditions import require_not_ended
from treering.table.refusals import Forbidden, SeatTaken
from treering.table.seats import Seat


def join(
    games: Games, game: LoadedGame, name: str | None, wanted: int | None, idempotent: IdempotentRequest | None
) -> tuple[CommandResult, str | None]:
    """Take an open seat, and get its token unless the caller is a player.

    If there is an invite, `game` was loaded with it as the token.
    """
    player = game.caller.player
    factory = None if player else token_factory(idempotent)

    def decide(game: LoadedGame) -> CommitWithTokens:
        seat = _seat_to_join(game, wanted)
        occupant = Seat("human", name, player=player or UNSET).with_clocks_of(game.table.seats[seat].occupant)
        commit = commands.fill_seat(game.table, seat, occupant, game.chance(), now())
        return CommitWithTokens(commit, _grant(seat, factory) if factory else NO_TOKEN_CHANGE)

    result = games.command(game, decide, idempotent)
    return _with_token(result, factory) if factory else (result, None)


def fill_seat(
    games: Games, game: LoadedGame, seat: int, occupant: Seat, idempotent: IdempotentRequest | None
) -> CommandResult:
    """Put an AI or a bot in an open seat. A bot keeps the seat's clocks unless it was given its own."""
    if occupant.type == "bot":
        occupant = occupant.with_clocks_of(game.table.seats[seat].occupant)
    return games.command(
        game, lambda game: commands.fill_seat(game.table, seat, occupant, game.chance(), now()), idempotent
    )


def leave(games: Games, game: LoadedGame, idempotent: IdempotentRequest | None) -> CommandResult:
    """Get up from a waiting game, or decline a challenge. The seat's token ends, and its invite does not."""

    def decide(game: LoadedGame) -> CommitWithTokens:
        permissions = game.permissions
        declines = permissions.challenges and not permissions.seats
        return departure(games, game, permissions.challenges[0] if declines else permissions.require_seat())

    return games.command(game, decide, idempotent)


def departure(games: Games, game: LoadedGame, seat: int) -> CommitWithTokens:
    commit = commands.leave(game.table, seat, now())
    return CommitWithTokens(commit, TokenChange(revoked=_tokens_of(games, game, Role("seat", seat))))


def free_seat(games: Games, game: LoadedGame, seat: int) -> tuple[CommandResult, str]:
    """Open a seat of a waiting game, end its token and its invite, and return a new invite."""
    role = Role("invite", seat)
    invite = role.token(TokenFactory.fresh())

    def decide(game: LoadedGame) -> CommitWithTokens:
        commit = commands.vacate_seat(game.table, seat, "freed", now())
        old = _tokens_of(games, game, Role("seat", seat), role)
        return CommitWithTokens(commit, TokenChange({digest(invite): role}, old))

    return games.command(game, decide), invite


def replace_token(
    games: Games, game: LoadedGame, seat: int, idempotent: IdempotentRequest | None
) -> tuple[CommandResult, str]:
    factory = token_factory(idempotent)

    def decide(game: LoadedGame) -> CommitWithTokens:
        commit = commands.replace_token(game.table, seat, now(), admin=bool(game.caller.admin))
        old = _tokens_of(games, game, Role("seat", seat))
        return CommitWithTokens(commit, _grant(seat, factory, revoked=old))

    return _with_token(games.command(game, decide, idempotent), factory)


def wrong_invite() -> Forbidden:
    return Forbidden(
        Reason(
            "that is not one of this game's invites",
            fr="cette invitation n’est pas valable pour cette partie",
        )
    )


def _seat_to_join(game: LoadedGame, wanted: int | None) -> int:
    seats, allowed = game.table.seats, _invited_seats(game)
    if allowed and wanted is not None and wanted not in allowed:
        raise Forbidden(
            Reason(f"this invite is for seat {allowed[0]}", fr="cette invitation est pour une autre place")
        )
    if wanted is not None and wanted >= len(seats):
        raise InvalidRequest(Fault("/seat", f"the seats of this game are 0 to {len(seats) - 1}"))
    require_not_ended(game.table)
    free = (n for n, one in enumerate(seats) if one.occupant.type == "open" and not one.occupant.challenged)
    seat = next((chosen for chosen in (wanted, *allowed, *free) if chosen is not None), None)
    if seat is None:
        raise SeatTaken(Reason("every seat is taken", fr="toutes les places sont prises"))
    return seat


def _invited_seats(game: LoadedGame) -> tuple[int, ...]:
    """Return the seat of the caller's invite, or else their challenges. A public game needs neither."""
    role = game.record.role
    if role and role.type == "invite" and role.seat is not None:
        return (role.seat,)
    if not game.permissions.challenges and game.metadata.visibility != "public":
        raise Forbidden(
            Reason(
                "this game is not public, so joining it needs an invite",
                fr="cette partie n’est pas publique : il faut une invitation pour la rejoindre",
            )
        )
    return game.permissions.challenges


def _tokens_of(games: Games, game: LoadedGame, *roles: Role) -> list[str]:
    return [token for token, role in games.logs.tokens(game.id).items() if role in roles]


def _grant(seat: int, factory: TokenFactory, revoked: Sequence[str] = ()) -> TokenChange:
    role = Role("seat", seat)
    return TokenChange({digest(role.token(factory)): role}, revoked, factory.salt)


def _with_token(result: CommandResult, factory: TokenFactory) -> tuple[CommandResult, str]:
    return result, Role("seat", result.entries[0].seat).token(factory.with_salt(result.salt))
