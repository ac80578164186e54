"""Working out again all that follows from the logs: snapshots, the lobby, ratings and owed work."""

from service.clock import now
from service.projections import Unloadable
from service.refusals import NotFound
from service.root import Service
from service.store import keys
from service.work import Job, Work, standing_work


def rebuild_game(service: Service, game: str) -> bool:
    """False if the game's log cannot be loaded."""
    own = keys.of_game(game)
    service.redis.unlink(own.snapshots)
    service.games.projections.forget(game)
    try:
        visit = service.games.visit(game)
    except NotFound:  # It was deleted meanwhile.
        return True
    except Unloadable:
        return False

    if visit.metadata.visibility == "public":
        service.lobby.put(visit.metadata, visit.table)
    rematch = visit.metadata.rematch
    if rematch and not service.redis.exists(keys.of_game(rematch).head):
        service.redis.hdel(own.head, "rematch")  # It is not in this store, so it can be asked for again.

    owed = standing_work(game, visit.table)
    if not visit.table.ended:  # The workers know whether games expire, and when.
        owed[Work(Job.EXPIRE, game)] = now()
    for feed in service.subscriptions.of(game).all():
        owed[Work(Job.FEED, game, mark=feed)] = now()
    for seat, hint in service.hints.of(game).all().items():
        if hint.status == "pending":
            owed[Work(Job.HINT, game, int(seat), hint.id)] = now()
    for work, due in owed.items():
        service.ledger.owe(work, due)
    return True


def rebuild_ratings(service: Service) -> None:
    service.ratings.rebuild()
    for result in service.ratings.waiting():
        service.ledger.owe(Work(Job.RATE, result.game), now())
