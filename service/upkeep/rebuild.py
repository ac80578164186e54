"""Working out again all that follows from the logs: snapshots, the lobby, ratings and jobs."""

from service.clock import now
from service.games.commands import Games
from service.games.projections import DamagedGame
from service.jobs.schedule import pending_jobs
from service.read_models.lobby import Lobby
from service.read_models.ratings import Ratings
from service.refusals import NotFound
from service.storage.records import Job, JobType
from service.storage.redis.hints import HintStore
from service.storage.redis.outbox import Outbox
from service.storage.redis.ratings import RatingStore
from service.storage.redis.subscriptions import SubscriptionStore


def rebuild_game(
    game_id: str,
    *,
    games: Games,
    lobby: Lobby,
    outbox: Outbox,
    subscription_store: SubscriptionStore,
    hint_store: HintStore,
) -> bool:
    """Rebuild a game's snapshots, its entry in the lobby and its jobs. False if it is damaged."""
    games.logs.drop_snapshots(game_id)
    games.projections.forget(game_id)
    try:
        game = games.load(game_id)
    except NotFound:  # It was deleted meanwhile.
        return True
    except DamagedGame:
        return False

    lobby.update(game.metadata, game.table)
    if game.metadata.rematch and not games.logs.exists(game.metadata.rematch):
        games.logs.unlink_rematch(game_id)  # It is not in this store, so it can be asked for again.

    jobs = pending_jobs(game_id, game.table)
    if not game.table.ended:  # The workers know whether games expire, and when.
        jobs[Job(JobType.EXPIRE, game_id)] = now()
    for subscription_id in subscription_store.of(game_id).all():
        jobs[Job(JobType.SUBSCRIPTION, game_id, subject=subscription_id)] = now()
    for seat, hint in hint_store.of(game_id).all().items():
        if hint.status == "pending":
            jobs[Job(JobType.HINT, game_id, int(seat), hint.id)] = now()
    for job, due in jobs.items():
        outbox.add(job, due)
    return True


def rebuild_ratings(*, ratings: Ratings, rating_store: RatingStore, outbox: Outbox) -> None:
    ratings.rebuild()
    for result in rating_store.unrated_results():
        outbox.add(Job(JobType.RATE, result.game), now())
