"""Aborting games that everyone has left, if the operator asks for that."""

from service.clock import now
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.jobs.schedule import expiry_job, pending_jobs
from service.settings import Settings
from service.storage.records import Job, JobType, Reschedule
from service.storage.redis.heartbeat import Heartbeat
from treering.table import commands

_GRACE_MS = 60 * 60 * 1000
"""How long the players get to come back after an outage, unless games expire sooner than that anyway."""
_AFTER_DEADLINE_MS = 1000


def expire(job: Job, *, games: Games, settings: Settings, heartbeat: Heartbeat) -> Reschedule | None:
    game = games.load(job.game_id)
    due = expiry_job(game.id, settings, game.table.time).get(job)
    if due is None or game.table.ended:
        return None
    up_since = heartbeat.up_since("web") or now()
    grace_ends = up_since + min(due - game.table.time, _GRACE_MS)
    # A seat whose clock is running has been promised that time, and the clock will move the game on.
    pending = pending_jobs(game.id, game.table)
    deadlines = [at + _AFTER_DEADLINE_MS for other, at in pending.items() if other.type is JobType.CLOCK]
    if now() < (due := max(due, grace_ends, *deadlines)):
        return Reschedule(due)

    def decide(latest: LoadedGame) -> commands.Commit | None:
        still_idle = latest.table.version == game.table.version
        return commands.abort(latest.table, "abandoned", now()) if still_idle else None

    return None if games.command(game, decide).entries else Reschedule(now())
