"""A bot's time runs from when it is called, however long its turn has waited in our queues.

A table's clock starts when the seat is asked, so a bot's deadline is the table's plus that wait. The log
holds none of this. The worker that makes the call knows the deadline, and stores it only if it lets go of
a turn that is still open. Until then the clock waits, so a call that is lost starts again with its whole
time, and one that is answered costs no write.
"""

from service.clock import now
from service.games.loaded import LoadedGame
from service.jobs.schedule import call_due, clock_job, pending_jobs
from service.storage.records import Extension, Job, JobType
from service.storage.redis.extensions import ExtensionStore
from service.storage.redis.outbox import Outbox
from treering.table.seats import BOT_MOVE_SECONDS
from treering.table.table import Table

_TOO_SOON_FOR_AN_EXTENSION_MS = 100
"""A clock this young has none that is worth a read."""


def unextended_deadline(table: Table, seat: int) -> int:
    """Return the table's own deadline. An offer has no clock, and stays open for as long as a turn."""
    seconds = table.move_seconds(seat) or BOT_MOVE_SECONDS
    return table.deadline(seat) or table.last_move_at + round(seconds * 1000)


class BotClocks:
    """A bot's deadline with its extension: the time for which its call waited in our queues."""

    def __init__(self, store: ExtensionStore, outbox: Outbox) -> None:
        self._store = store
        self._outbox = outbox

    def deadline(self, game: LoadedGame, seat: int) -> int:
        """Return a bot's deadline, as far as it has been stored."""
        extension = self._extension(game, seat)
        return unextended_deadline(game.table, seat) + (extension.ms if extension else 0)

    def deadline_if_called_now(self, game: LoadedGame, seat: int) -> int:
        seat_state = game.table.seats[seat]
        just_started = now() - seat_state.clock_started_at < _TOO_SOON_FOR_AN_EXTENSION_MS
        extension = None if just_started else self._extension(game, seat)
        deadline = unextended_deadline(game.table, seat) + (extension.ms if extension else 0)
        if seat_state.decision is None or (extension and extension.decision == seat_state.decision):
            return deadline
        return deadline + max(now() - call_due(seat_state), 0)

    def store(self, game: LoadedGame, seat: int, deadline: int) -> None:
        """Record that a bot has been told of its turn, so that its clock fires at `deadline`."""
        own, decision = game.table.deadline(seat), game.table.seats[seat].decision
        if own is None or decision is None:
            return
        extensions, extension = self._store.of(game.id), Extension(own, decision, deadline - own)
        # A bot can post its move before it answers 202, so two of its turns may be stored at once.
        for _ in range(2):
            stored = extensions.get(str(seat))
            if stored == extension or (stored and stored.decision > decision):
                return
            if extensions.compare_and_set(str(seat), extension):
                break
        if own <= now():  # The clock's job has found the call unfinished, and has put itself off.
            self._outbox.bring_forward(clock_job(game.id, seat, own), deadline)

    def awaits_call(self, game: LoadedGame, seat: int) -> bool:
        """Whether the call for a bot's turn has yet to be made, or is under way."""
        jobs = pending_jobs(game.id, game.table)
        # The job is read first, since a worker stores the deadline before it lets go of the job.
        if not self._outbox.has_any(job for job in jobs if _asks(job, seat)):
            return False
        extension = self._extension(game, seat)
        return extension is None or extension.decision != game.table.seats[seat].decision

    def _extension(self, game: LoadedGame, seat: int) -> Extension | None:
        """Return what has been added to the clock that is running now."""
        deadline = game.table.deadline(seat)
        extension = self._store.of(game.id).get(str(seat)) if deadline else None
        return extension if extension and extension.deadline == deadline else None


def _asks(job: Job, seat: int) -> bool:
    return job.type is JobType.ASK and job.seat == seat
