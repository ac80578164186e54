"""The jobs that a game needs: AI turns, calls to bots, deadlines and updates of read models.

They follow from the table alone, so they can be stored with each append and worked out again at any time.
A job that a request asks for, such as a hint, is not here: its own code calls `Outbox.add`.
"""

from service.settings import Settings
from service.storage.records import Job, JobType, Schedule
from treering.table.document import GameMetadata
from treering.table.seats import SeatState
from treering.table.table import Table

REACTION_PAUSE_MS = 1500
"""How long built-in AIs hold back while a person or a bot could move out of turn."""


def pending_jobs(game_id: str, table: Table) -> Schedule:
    """Return the jobs that are needed for as long as the table stays as it is."""
    if table.status != "running" or table.paused:
        return {}
    reacting = table.rules.reacting(table.state)
    ai_not_before = table.last_move_at + _reaction_pause(table) if reacting else 0
    jobs: Schedule = {}
    for seat in (*table.to_move, *reacting):
        seat_state, in_turn = table.seats[seat], seat in table.to_move
        # A turn is known by its decision, and a chance to move out of turn by the move that it follows.
        subject = f"d{seat_state.decision}" if in_turn else f"m{table.last_move}"
        asked_at = seat_state.asked_at if in_turn else table.last_move_at
        if seat_state.level:
            job_type = JobType.THINK if seat_state.level == "hard" else JobType.PLAY
            due = max(asked_at + table.setup.ai_delay_ms, ai_not_before)
            jobs[Job(job_type, game_id, seat, subject)] = due
        elif seat_state.occupant.type == "bot":
            due = call_due(seat_state) if in_turn else max(asked_at, seat_state.clock_started_at)
            jobs[Job(JobType.ASK if in_turn else JobType.OFFER, game_id, seat, subject)] = due
        if deadline := table.deadline(seat):
            jobs[clock_job(game_id, seat, deadline)] = deadline
    return jobs


def call_due(seat_state: SeatState) -> int:
    """Return when a bot should be called for its turn. A clock that starts afresh has it called again."""
    return max(seat_state.asked_at, seat_state.clock_started_at)


def clock_job(game_id: str, seat: int, deadline: int) -> Job:
    return Job(JobType.CLOCK, game_id, seat, str(deadline))


def one_off_jobs(metadata: GameMetadata, before: Table | None, after: Table) -> Schedule:
    """Return the jobs that are needed once, because a command took the table from `before` to `after`."""
    game_id, jobs = metadata.id, []
    changed_status = before is None or before.status != after.status
    if metadata.visibility == "public" and changes_listing(before, after):
        jobs.append(Job(JobType.LOBBY, game_id, subject=str(after.version)))
    was_running = before is not None and before.status == "running"
    if changed_status and (after.status == "running" or was_running):
        job_type = JobType.TELL_END if after.ended else JobType.TELL_START
        bots = [seat for seat, seat_state in enumerate(after.seats) if seat_state.occupant.type == "bot"]
        jobs += [Job(job_type, game_id, seat, str(after.time)) for seat in bots]
    if was_running and after.counts_for_ratings:
        jobs.append(Job(JobType.RATE, game_id))
    if was_running and after.ended and metadata.tournament:
        jobs.append(report_job(game_id, metadata.tournament))
    return dict.fromkeys(jobs, after.time)


def changes_listing(before: Table | None, after: Table) -> bool:
    """Whether a command changes what a list of games shows of this one."""
    return before is None or before.status != after.status or _listed(before) != _listed(after)


def report_job(game_id: str, tournament_id: str) -> Job:
    """Return the job that tells a tournament of a game's end. It names both, as it may outlive the game."""
    return Job(JobType.REPORT, game_id, subject=tournament_id)


def expiry_job(game_id: str, settings: Settings, last_active: int) -> Schedule:
    """Return the job that aborts an abandoned game. It reschedules itself, so moves need not touch it."""
    idle_ms = round(settings.abandon_after_seconds * 1000)
    return {Job(JobType.EXPIRE, game_id): last_active + idle_ms} if idle_ms else {}


def seat_types(table: Table) -> set[str]:
    """Return the types of the seats that have not resigned."""
    return {seat_state.occupant.type for seat_state in table.seats if not seat_state.resigned}


def has_person(table: Table) -> bool:
    """Whether somebody may be waiting at this table. Its jobs then go ahead of those of other games."""
    return "human" in seat_types(table)


def _reaction_pause(table: Table) -> int:
    """Return how long AIs wait for others to move out of turn. `ai_delay_ms` adds to it for a person."""
    types = seat_types(table)
    if "human" in types:
        return REACTION_PAUSE_MS + table.setup.ai_delay_ms
    return REACTION_PAUSE_MS if "bot" in types else 0


def _listed(table: Table) -> object:
    """Return what the lobby shows of a table, beside its status."""
    return table.paused, [(one.occupant, one.resigned) for one in table.seats]
