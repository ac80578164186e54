"""Filling open seats, opening them again, and replacing a seat's token."""

from collections.abc import Sequence

from service.clock import now
from service.games.appending import TokenChange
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
) -> tuple[CommandResult, str]:
    """Take an open seat, and get its token. If there is an invite, `game` was loaded with it as the token."""
    factory, invited = token_factory(idempotent), _invited_seat(game)
    if invited is not None and wanted not in (None, invited):
        raise Forbidden(
            Reason(f"this invite is for seat {invited}", fr="cette invitation est pour une autre place")
        )
    if wanted is not None and wanted >= len(game.table.seats):
        raise InvalidRequest(Fault("/seat", f"the seats of this game are 0 to {len(game.table.seats) - 1}"))

    def decide(game: LoadedGame) -> CommitWithTokens:
        require_not_ended(game.table)
        seats = game.table.seats
        still_open = (seat for seat, seat_state in enumerate(seats) if seat_state.occupant.type == "open")
        seat = next((chosen for chosen in (invited, wanted, *still_open) if chosen is not None), None)
        if seat is None:
            raise SeatTaken(Reason("every seat is taken", fr="toutes les places sont prises"))
        occupant = Seat("human", name).with_clocks_of(seats[seat].occupant)
        commit = commands.fill_seat(game.table, seat, occupant, game.chance(), now())
        return CommitWithTokens(commit, _grant(seat, factory))

    return _with_token(games.command(game, decide, idempotent), factory)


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
    """Get up from a waiting game, which ends the seat's token. Its invite still works."""

    def decide(game: LoadedGame) -> CommitWithTokens:
        seat = game.permissions.require_seat()
        commit = commands.vacate_seat(game.table, seat, "left", now())
        return CommitWithTokens(commit, TokenChange(revoked=_tokens_of(games, game, Role("seat", seat))))

    return games.command(game, decide, idempotent)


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


def _invited_seat(game: LoadedGame) -> int | None:
    role = game.record.role
    if role and role.type == "invite":
        return role.seat
    if game.metadata.visibility != "public":
        raise Forbidden(
            Reason(
                "this game is not public, so joining it needs an invite",
                fr="cette partie n’est pas publique : il faut une invitation pour la rejoindre",
            )
        )
    return None


def _tokens_of(games: Games, game: LoadedGame, *roles: Role) -> list[str]:
    return [token for token, role in games.logs.tokens(game.id).items() if role in roles]


def _grant(seat: int, factory: TokenFactory, revoked: Sequence[str] = ()) -> TokenChange:
    role = Role("seat", seat)
    return TokenChange({digest(role.token(factory)): role}, revoked, factory.salt)


def _with_token(result: CommandResult, factory: TokenFactory) -> tuple[CommandResult, str]:
    return result, Role("seat", result.entries[0].seat).token(factory.with_salt(result.salt))
