"""Aborting games that everyone has left, if the operator asks for that."""

from service.clock import now
from service.games import Visit
from service.root import Service
from service.store.ledger import Unfinished
from service.work import Job, Work, expiry_work, standing_work
from treering.table import commands
from treering.table.log import Entry

_GRACE_MS = 60 * 60 * 1000
"""How long the players get to come back after an outage, unless games expire sooner than that anyway."""
_LOOK_AGAIN_MS = 1000


def expire(service: Service, work: Work) -> Unfinished | None:
    visit = service.games.visit(work.game)
    due = expiry_work(work.game, service.settings, visit.table.time).get(work)
    if due is None or visit.table.ended:
        return None
    up_since = service.pulse.up_since("web") or now()
    grace_ends = up_since + min(due - visit.table.time, _GRACE_MS)
    # A seat whose clock is running has been promised that time, and the clock will move the game on.
    standing = standing_work(work.game, visit.table)
    deadlines = [at + _LOOK_AGAIN_MS for owed, at in standing.items() if owed.job is Job.CLOCK]
    if now() < (due := max(due, grace_ends, *deadlines)):
        return Unfinished(due)

    def decide(latest: Visit) -> list[Entry]:
        still_idle = latest.table.version == visit.table.version
        return commands.abort(latest.table, "abandoned", now()) if still_idle else []

    return None if service.games.command(visit, decide).entries else Unfinished(now())
