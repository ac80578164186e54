"""Hints: a worker ranks a seat's legal moves. Each seat keeps only its latest."""

from typing import Any, Literal

from msgspec import Struct
from redis import Redis

from service.clock import now
from service.games import Visit
from service.refusals import NotFound, RateLimited
from service.retries import Attempt
from service.store import keys
from service.store.drawer import Drawer
from service.store.ledger import Ledger
from service.tokens import new_id
from service.work import Job, Work
from treering.games.refusals import NotYourTurn
from treering.table import commands
from treering.table.refusals import Forbidden


class Hint(Struct, frozen=True):
    id: str
    version: int
    status: Literal["pending", "ready", "failed"] = "pending"
    moves: tuple[tuple[dict[str, Any], float], ...] = ()
    slot: str | None = None
    """The slot of the idempotency key that asked for it."""


class Hints:
    def __init__(self, redis: Redis, ledger: Ledger) -> None:
        self._redis = redis
        self._ledger = ledger

    def of(self, game: str) -> Drawer[Hint]:
        own = keys.of_game(game)
        return Drawer(self._redis, Hint, own.head, own.hints)

    def ask(self, visit: Visit, seat: int, attempt: Attempt | None) -> Hint:
        """A new hint, or the seat's latest if that is for this very position."""
        drawer, version = self.of(visit.id), visit.table.version
        hint = drawer.get(str(seat))
        repeated = hint and attempt and hint.slot == attempt.slot
        if hint is None or not (repeated or (hint.version == version and hint.status != "failed")):
            _require_hints(visit, seat)
            in_progress = hint is not None and hint.status == "pending"
            if not in_progress:
                drawer.swap(str(seat), Hint(new_id(), version, slot=attempt.slot if attempt else None))
            hint = drawer.get(str(seat))
        if hint is None:
            raise NotFound("the game has been deleted")
        if hint.status == "pending":
            self._ledger.owe(Work(Job.HINT, visit.id, seat, hint.id), now())
        if hint.version != version and not repeated:
            raise RateLimited("your last hint is still in progress; ask again once it is ready")
        return hint

    def find(self, game: str, seat: int, hint: str) -> Hint:
        found = self.of(game).get(str(seat))
        if found is None or found.id != hint:
            raise NotFound("this seat has no such hint; only its latest is kept")
        return found


def _require_hints(visit: Visit, seat: int) -> None:
    table = visit.table
    if not table.setup.hints:
        raise Forbidden("hints are switched off in this game")
    commands.require_running(table)
    if table.seats[seat].resigned or not table.legal_moves(seat):
        raise NotYourTurn("you have no move to make now, so there is nothing to rank")
