"""What does each job."""

from service.work import Job
from workers import ai_turns, bot_notices, bot_turns, clocks, expiry, feeds, hints, read_models
from workers.leases import Doer

JOBS: dict[Job, Doer] = {
    Job.PLAY: ai_turns.play,
    Job.THINK: ai_turns.play,
    Job.CLOCK: clocks.fire,
    Job.EXPIRE: expiry.expire,
    Job.HINT: hints.rank_moves,
    Job.ASK: bot_turns.ask,
    Job.OFFER: bot_turns.ask,
    Job.TELL_START: bot_notices.tell,
    Job.TELL_END: bot_notices.tell,
    Job.FEED: feeds.deliver,
    Job.LOBBY: read_models.update_lobby,
    Job.RATE: read_models.rate,
}
