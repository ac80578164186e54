"""Hints: a worker ranks a seat's legal moves. Each seat keeps only its latest."""

from service.clock import now
from service.games.loaded import LoadedGame
from service.idempotency import IdempotentRequest
from service.refusals import NotFound, RateLimited
from service.storage.records import Hint, Job, JobType
from service.storage.redis.hints import HintStore
from service.storage.redis.notifier import Notifier
from service.storage.redis.outbox import Outbox
from service.tokens import new_id
from treering.games.refusals import NotYourTurn, Reason
from treering.table.preconditions import require_in_play
from treering.table.refusals import Forbidden
from treering.table.table import Table


class Hints:
    def __init__(self, store: HintStore, outbox: Outbox, notifier: Notifier) -> None:
        self._store = store
        self._outbox = outbox
        self._notifier = notifier

    def ask(self, game: LoadedGame, seat: int, idempotent: IdempotentRequest | None) -> Hint:
        """Return a new hint, or the seat's latest if that is for this very position."""
        hints, version = self._store.of(game.id), game.table.version
        hint = hints.get(str(seat))
        retried = hint and idempotent and hint.slot == idempotent.id
        if hint is None or not (retried or (hint.version == version and hint.status != "failed")):
            _require_hints(game.table, seat)
            if hint is None or hint.status != "pending":
                new = Hint(new_id(), version, slot=idempotent.id if idempotent else None)
                hints.compare_and_set(str(seat), new)
            hint = hints.get(str(seat))
        if hint is None:
            raise NotFound(Reason("the game has been deleted", fr="la partie a été supprimée"))
        if hint.status == "pending":
            self._outbox.add(Job(JobType.HINT, game.id, seat, hint.id), now())
        if hint.version != version and not retried:
            raise RateLimited(
                Reason(
                    "your last hint is still in progress; ask again once it is ready",
                    fr="votre dernier conseil est en préparation ; redemandez quand il sera prêt",
                )
            )
        return hint

    def wait_for(self, game_id: str, seat: int, hint_id: str, seconds: float) -> Hint:
        """Return a hint once it is no longer pending, or when the time is up."""

        def read() -> Hint:
            hint = self._store.of(game_id).get(str(seat))
            if hint is None or hint.id != hint_id:
                raise NotFound(
                    Reason(
                        "this seat has no such hint; only its latest is kept",
                        fr="ce conseil n’existe plus : seul le dernier est conservé",
                    )
                )
            return hint

        with self._notifier.listen_to_game(game_id) as listener:
            return listener.poll(read, lambda hint: hint.status != "pending", seconds)


def _require_hints(table: Table, seat: int) -> None:
    if not table.setup.hints:
        raise Forbidden(
            Reason("hints are switched off in this game", fr="les conseils sont désactivés dans cette partie")
        )
    require_in_play(table)
    if table.seats[seat].resigned or not table.legal_moves(seat):
        raise NotYourTurn(
            Reason(
                "you have no move to make now, so there is nothing to rank",
                fr="vous n’avez aucun coup à jouer pour l’instant",
            )
        )
