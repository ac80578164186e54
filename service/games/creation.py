"""Storing a new game: an empty one, or one whose log comes from a fork, an import or a rematch."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct

from service.clock import now
from service.games.appending import LogAddition, TokenChange
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.games.projections import SNAPSHOT_EVERY, Projection, Snapshots
from service.idempotency import IdempotentRequest, token_factory
from service.pacing import Pacer
from service.refusals import Unavailable
from service.storage.log_records import GameRecord
from service.tokens import HOST, Role, TokenFactory, digest
from treering.games.refusals import Reason
from treering.table.document import GameMetadata, Origin, Visibility
from treering.table.log import Entry
from treering.table.table import Table, fold_log


class Draft(Struct, kw_only=True):
    """A game that is ready to be stored."""

    entries: list[Entry]
    seed: bytes
    visibility: Visibility = "unlisted"
    origin: Origin | None = None
    verified: bool = True
    tags: Sequence[str] = ()
    tournament: str | None = None
    created_by: str | None = None
    hosted_by: str | None = None


class CreatedGame(NamedTuple):
    game: LoadedGame
    tokens: dict[Role, str]
    """The host token, the tokens of the seats that the host holds, and the invites."""


def fresh_seed() -> bytes:
    return secrets.token_bytes(16)


def create(
    games: Games, draft: Callable[[], Draft], idempotent: IdempotentRequest | None = None
) -> CreatedGame:
    """Store a new game and hand out its tokens. For a retry, `draft` is not called."""
    factory = token_factory(idempotent)
    created = (
        _first_attempt(games, idempotent, factory)
        or _create(games, draft(), idempotent, factory)
        or _first_attempt(games, idempotent, factory)
    )
    if created is None:
        raise Unavailable(
            Reason(
                "the game could not be stored; try again",
                fr="la partie n’a pas pu être enregistrée ; réessayez",
            )
        )
    games.confirm(created.game)
    return created


def store_draft(
    games: Games,
    game_id: str,
    draft: Draft,
    tokens_for: Callable[[Table], TokenChange],
    idempotent: IdempotentRequest | None = None,
) -> Table | None:
    """Store a draft under an id. Return its table, or None if the id or the idempotency key is taken."""
    created_at = now() if draft.origin else draft.entries[0].time
    tags = tuple(dict.fromkeys(draft.tags))
    metadata = GameMetadata(
        game_id,
        created_at,
        draft.visibility,
        draft.origin,
        draft.verified,
        tags=tags,
        tournament=draft.tournament,
        created_by=draft.created_by,
        hosted_by=draft.hosted_by,
    )
    projection, snapshots = _fold(draft.entries)
    table = projection.table
    addition = LogAddition(
        entries=draft.entries, before=None, after=table, snapshots=snapshots, tokens=tokens_for(table)
    )
    if not games.appender.append(GameRecord(metadata, table.status, draft.seed, 0), addition, idempotent):
        return None
    games.projections.remember(game_id, projection)
    return table


def _create(
    games: Games, draft: Draft, idempotent: IdempotentRequest | None, factory: TokenFactory
) -> CreatedGame | None:
    def tokens_for(table: Table) -> TokenChange:
        granted = {digest(token): role for role, token in _tokens(table, factory).items()}
        return TokenChange(granted, salt=factory.salt)

    game_id = games.logs.new_id(idempotent.id if idempotent else None)
    table = store_draft(games, game_id, draft, tokens_for, idempotent)
    return CreatedGame(games.load(game_id, at=table.version), _tokens(table, factory)) if table else None


def _first_attempt(
    games: Games, idempotent: IdempotentRequest | None, factory: TokenFactory
) -> CreatedGame | None:
    """Return what an earlier attempt at this request created, if there was one."""
    record = idempotent.first_attempt(games.logs.creation_record(idempotent.id)) if idempotent else None
    if record is None:
        return None
    game = games.load(record.subject, at=record.last)
    return CreatedGame(game, _tokens(game.table, factory.with_salt(record.salt)))


def _fold(entries: list[Entry]) -> tuple[Projection, Snapshots]:
    projection, snapshots, pause = Projection(Table.blank(fold_log(entries[:1]).setup)), {}, Pacer()
    for start in range(0, len(entries), SNAPSHOT_EVERY):
        pause()
        projection, more = projection.after(entries[start : start + SNAPSHOT_EVERY])
        snapshots.update(more)
    return projection, snapshots


def _tokens(table: Table, factory: TokenFactory) -> dict[Role, str]:
    roles = [HOST]
    for seat, seat_state in enumerate([] if table.ended else table.seats):
        if seat_state.occupant.type == "open" and not seat_state.occupant.challenged:
            roles.append(Role("invite", seat))
        elif seat_state.occupant.host_issued:
            roles.append(Role("seat", seat))
    return {role: role.token(factory) for role in roles}
