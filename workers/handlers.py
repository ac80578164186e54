"""The function that does each type of job."""

from service.players.deletion import finish_deletion
from service.root import Service
from service.storage.records import JobType
from service.tournaments import resting
from service.tournaments.director import Director
from workers import ai_turns, analysis, bot_notices, clocks, expiry, hints, read_models
from workers.bot_turns import BotTurns
from workers.feed import FeedSender
from workers.follow_ups import FollowUps
from workers.runner import Handler
from workers.subscriptions import SubscriptionSender


def handlers_of(service: Service, follow_ups: FollowUps | None = None) -> dict[JobType, Handler]:
    inject = service.inject
    return {
        JobType.PLAY: inject(ai_turns.play),
        JobType.THINK: inject(ai_turns.play),
        JobType.CLOCK: inject(clocks.fire),
        JobType.EXPIRE: inject(expiry.expire),
        JobType.HINT: inject(hints.rank_moves),
        JobType.ANALYSE: inject(analysis.analyse),
        JobType.ASK: inject(BotTurns)(follow_ups).ask,
        JobType.OFFER: inject(BotTurns)(follow_ups).ask,
        JobType.TELL_START: inject(bot_notices.tell),
        JobType.TELL_END: inject(bot_notices.tell),
        JobType.SUBSCRIPTION: inject(SubscriptionSender)().deliver,
        JobType.FEED_SUBSCRIPTION: inject(FeedSender)().deliver,
        JobType.LOBBY: inject(read_models.update_lobby),
        JobType.RATE: inject(read_models.rate),
        JobType.DELETE_PLAYER: inject(finish_deletion),
        JobType.REPORT: inject(Director)().report,
        JobType.ADVANCE: inject(Director)().advance,
        JobType.PROBE: inject(resting.probe),
    }
