"""Deadlines. They are jobs like any other, so they fire with no client connected."""

from service.clock import now
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.jobs.schedule import pending_jobs
from service.storage.records import Job, Reschedule
from service.storage.redis.heartbeat import Heartbeat, ServerRole
from treering.table import commands
from workers.pending import command_if_pending

_OUTAGE_RETRY_MS = 500


def fire(job: Job, *, games: Games, heartbeat: Heartbeat) -> Reschedule | None:
    """Time a seat out, or restart its clock if the service was down while it ran."""
    game = games.load(job.game_id)
    deadline = pending_jobs(game.id, game.table).get(job)
    if deadline is None:
        return None
    if now() < deadline:  # The dispatcher's clock is ahead of this machine's.
        return Reschedule(deadline)

    seat_state = game.table.seats[job.seat]
    needed: list[ServerRole] = (
        ["web", "dispatcher", "calls"] if seat_state.occupant.type == "bot" else ["web"]
    )
    up_since = heartbeat.up_since(*needed)
    if up_since is None:
        return Reschedule(now() + _OUTAGE_RETRY_MS)

    def decide(game: LoadedGame) -> commands.Commit:
        if up_since > seat_state.clock_started_at:
            return commands.restart_clock(game.table, job.seat, "outage", now())
        return commands.expire_clock(game.table, job.seat, now())

    command_if_pending(games, job, decide, game)
    return None
