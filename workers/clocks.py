"""Deadlines. They are jobs like any other, so they fire with no client connected."""

from service.clock import now
from service.games.bot_clocks import BotClocks
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.games.time_banks import TimeBanks, roles_needed_by
from service.jobs.schedule import pending_jobs
from service.storage.records import Job, Reschedule
from service.storage.redis.heartbeat import Heartbeat
from treering.table import commands
from workers.pending import command_if_pending

_OUTAGE_RETRY_MS = 500
_SHORTEST_WAIT_MS, _LONGEST_WAIT_MS = 50, 2000


def fire(
    job: Job, *, games: Games, heartbeat: Heartbeat, bot_clocks: BotClocks, time_banks: TimeBanks
) -> Reschedule | None:
    """Time a seat out, or restart its clock if the service was down while it ran."""
    game = games.load(job.game_id)
    due = pending_jobs(game.id, game.table).get(job)
    if due is None:
        return None
    seat_state = game.table.seats[job.seat]
    is_bot = seat_state.occupant.type == "bot"
    awaits_call = is_bot and bot_clocks.awaits_call(game, job.seat)
    deadline = bot_clocks.deadline(game, job.seat) if is_bot else due
    if now() < deadline:  # It has been extended, or the dispatcher's time is ahead of this machine's.
        return Reschedule(deadline)

    up_since = heartbeat.up_since(*roles_needed_by(seat_state.occupant))
    if up_since is None:
        return Reschedule(now() + _OUTAGE_RETRY_MS)
    outage = up_since > seat_state.clock_started_at + (deadline - due)
    # A worker of the first release never stores a deadline, so waiting for one would stall the game.
    if awaits_call and not outage and heartbeat.up_since("timed_calls"):
        return Reschedule(now() + min(max(now() - deadline, _SHORTEST_WAIT_MS), _LONGEST_WAIT_MS))

    def decide(latest: LoadedGame) -> commands.Commit | None:
        if outage:
            return time_banks.with_refunds(
                latest, commands.restart_clock(latest.table, job.seat, "outage", now())
            )
        if is_bot and latest.table.seats[job.seat].decision != seat_state.decision:
            return None  # It has just made a move that leaves its clock running, and awaits another call.
        return time_banks.with_refunds(latest, commands.expire_clock(latest.table, job.seat, now()))

    # `Reschedule` does not bring back a job that an append has removed. A restart leaves the job as it
    # was if the deadline is that of a bank which the outage cost nothing.
    return None if command_if_pending(games, job, decide, game) and not outage else Reschedule(now())
