"""The work that a game is owed: AI turns, calls to bots, deadlines and read models.

It follows from the table alone, so it can be stored with each append and worked out again at any time.
"""

from enum import StrEnum
from typing import NamedTuple

from service.settings import Settings
from treering.table.document import GameMetadata
from treering.table.table import Table

REACTION_PAUSE_MS = 1500
"""How long built-in AIs hold back while a person or a bot could move out of turn."""


class Job(StrEnum):
    PLAY = "play"
    THINK = "think"
    HINT = "hint"
    CLOCK = "clock"
    ASK = "ask"
    OFFER = "offer"
    TELL_START = "tell_start"
    TELL_END = "tell_end"
    FEED = "feed"
    LOBBY = "lobby"
    RATE = "rate"
    EXPIRE = "expire"


class Work(NamedTuple):
    """One piece of work. Its `mark` tells it from earlier and later work of the same kind for the seat."""

    job: Job
    game: str
    seat: int = 0
    mark: str = ""

    def encode(self) -> str:
        return f"{self.job}:{self.game}:{self.seat}:{self.mark}"

    @classmethod
    def decode(cls, stored: str) -> "Work":
        job, game, seat, mark = stored.split(":")
        return cls(Job(job), game, int(seat), mark)


Schedule = dict[Work, int]
"""Work, and when it is due."""


def standing_work(game: str, table: Table) -> Schedule:
    """What is owed for as long as the table stays as it is."""
    if table.status != "running":
        return {}
    reacting = table.rules.reacting(table.state)
    ai_not_before = table.last_move_at + _pause(table) if reacting else 0
    work: Schedule = {}
    for seat in (*table.to_move, *reacting):
        seat_state, in_turn = table.seats[seat], seat in table.to_move
        mark = f"d{seat_state.decision}" if in_turn else f"m{table.last_move}"
        asked_at = seat_state.asked_at if in_turn else table.last_move_at
        if seat_state.level:
            job = Job.THINK if seat_state.level == "hard" else Job.PLAY
            work[Work(job, game, seat, mark)] = max(asked_at + table.setup.ai_delay_ms, ai_not_before)
        elif seat_state.occupant.type == "bot":
            # A clock that starts afresh makes the work due anew, so the bot is asked again.
            due = max(asked_at, seat_state.clock_started_at)
            work[Work(Job.ASK if in_turn else Job.OFFER, game, seat, mark)] = due
        if deadline := table.deadline(seat):
            work[Work(Job.CLOCK, game, seat, str(deadline))] = deadline
    return work


def news_work(metadata: GameMetadata, before: Table | None, after: Table) -> Schedule:
    """What is owed once, because a command took the table from `before` to `after`."""
    game, work = metadata.id, []
    changed_status = before is None or before.status != after.status
    if metadata.visibility == "public" and (changed_status or _seating(before) != _seating(after)):
        work.append(Work(Job.LOBBY, game, mark=str(after.version)))
    was_running = before is not None and before.status == "running"
    if changed_status and (after.status == "running" or was_running):
        job = Job.TELL_END if after.ended else Job.TELL_START
        bots = [seat for seat, seat_state in enumerate(after.seats) if seat_state.occupant.type == "bot"]
        work += [Work(job, game, seat, str(after.time)) for seat in bots]
    if was_running and after.rated and after.result:
        work.append(Work(Job.RATE, game))
    return dict.fromkeys(work, after.time)


def expiry_work(game: str, settings: Settings, last_active: int) -> Schedule:
    """When to see whether a game has been abandoned. It puts itself off, so moves need not touch it."""
    idle_ms = round(settings.abandon_after_seconds * 1000)
    return {Work(Job.EXPIRE, game): last_active + idle_ms} if idle_ms else {}


def seat_types(table: Table) -> set[str]:
    """The types of the seats that still play for themselves."""
    return {seat_state.occupant.type for seat_state in table.seats if not seat_state.resigned}


def _pause(table: Table) -> int:
    return REACTION_PAUSE_MS if seat_types(table) & {"human", "bot"} else 0


def _seating(table: Table | None) -> object:
    return table and [(seat_state.occupant, seat_state.resigned) for seat_state in table.seats]
