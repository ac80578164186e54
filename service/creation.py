"""Making a game: from nothing, or from a log that a fork, an import or a rematch brings."""

import secrets
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct

from service.clock import now
from service.games import Games, Visit
from service.pacing import Pacer
from service.projections import SNAPSHOT_EVERY, Projection, encode
from service.refusals import Unavailable
from service.retries import Attempt, Receipt, secret_key
from service.store import keys
from service.store.logs import Append, Stored
from service.tokens import HOST, Mint, Role, digest, new_id
from service.work import expiry_work, news_work, standing_work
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


class Created(NamedTuple):
    visit: Visit
    secrets: dict[Role, str]
    """The host token, the tokens of the seats that the host holds, and the invites."""


def fresh_seed() -> bytes:
    return secrets.token_bytes(16)


def create(games: Games, draft: Callable[[], Draft], attempt: Attempt | None = None) -> Created:
    """Store a new game and hand out its tokens. For a retry, `draft` is not called."""
    created = _store(games, draft, attempt)
    games.confirm(created.visit)
    return created


def _store(games: Games, draft: Callable[[], Draft], attempt: Attempt | None) -> Created:
    mint = Mint.fresh(secret_key(attempt))
    if attempt and (earlier := _repeat(games, attempt)):
        return earlier
    game = keys.new_id_beside(attempt.slot) if attempt else new_id()
    append, projection = prepare(game, draft())
    append.owed |= expiry_work(game, games.settings, append.now)
    issued = _secrets(projection.table, mint)
    append.granted = {digest(token): role for role, token in issued.items()}
    if attempt:
        receipt = Receipt(attempt.request, append.now, game, 1, projection.table.version, mint.salt)
        append.receipt = attempt.slot, receipt
    if games.logs.append(append):
        games.projections.remember(game, projection)
        return Created(games.visit(game, at=projection.table.version), issued)
    if attempt and (earlier := _repeat(games, attempt)):
        return earlier
    raise Unavailable("the game could not be stored; try again")


def prepare(game: str, draft: Draft, granted: Mapping[str, Role] | None = None) -> tuple[Append, Projection]:
    """The append that makes a game of a draft, and the game that it makes."""
    created_at = now() if draft.origin else draft.entries[0].time
    metadata = GameMetadata(game, created_at, draft.visibility, draft.origin, draft.verified)
    projection = Projection(Table.blank(fold_log(draft.entries[:1]).setup))
    events: list[Stored] = []
    snapshots: dict[int, bytes] = {}
    pause = Pacer()
    for start in range(0, len(draft.entries), SNAPSHOT_EVERY):
        pause()
        page = draft.entries[start : start + SNAPSHOT_EVERY]
        projection, more = projection.after(page)
        events += map(encode, page)
        snapshots |= more
    table = projection.table
    append = Append(
        game=game,
        version=0,
        now=now(),
        events=events,
        creates=metadata,
        seed=draft.seed,
        status=table.status,
        snapshots=snapshots,
        granted=granted or {},
        owed=standing_work(game, table) | news_work(metadata, None, table),
    )
    return append, projection


def _repeat(games: Games, attempt: Attempt) -> Created | None:
    receipt = attempt.earlier(games.logs.creation_receipt(attempt.slot), now())
    if receipt is None:
        return None
    visit = games.visit(receipt.subject, at=receipt.last)
    return Created(visit, _secrets(visit.table, Mint(attempt.key, receipt.salt)))


def _secrets(table: Table, mint: Mint) -> dict[Role, str]:
    roles = [HOST]
    for seat, seat_state in enumerate([] if table.ended else table.seats):
        if seat_state.occupant.type == "open":
            roles.append(Role("invite", seat))
        elif seat_state.occupant.host_issued:
            roles.append(Role("seat", seat))
    return {role: role.token(mint) for role in roles}
