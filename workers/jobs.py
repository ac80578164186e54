"""What does each job."""

from service.work import Job
from workers import ai_turns, clocks, read_models
from workers.leases import Doer

JOBS: dict[Job, Doer] = {
    Job.PLAY: ai_turns.play,
    Job.THINK: ai_turns.play,
    Job.CLOCK: clocks.fire,
    Job.LOBBY: read_models.update_lobby,
}
