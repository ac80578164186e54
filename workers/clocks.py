"""Deadlines. They are owed work like any other, so they fire with no client connected."""

from service.clock import now
from service.games import Visit
from service.root import Service
from service.store.ledger import Unfinished
from service.store.pulse import Part
from service.work import Work, standing_work
from treering.table import commands
from treering.table.log import Entry
from workers.standing import command_for

_OUTAGE_RETRY_MS = 500


def fire(service: Service, work: Work) -> Unfinished | None:
    visit = service.games.visit(work.game)
    deadline = standing_work(work.game, visit.table).get(work)
    if deadline is None:
        return None
    if now() < deadline:  # The dispatcher's clock is ahead of this machine's.
        return Unfinished(deadline)

    seat_state = visit.table.seats[work.seat]
    needed: list[Part] = ["web", "dispatcher", "calls"] if seat_state.occupant.type == "bot" else ["web"]
    up_since = service.pulse.up_since(*needed)
    if up_since is None:
        return Unfinished(now() + _OUTAGE_RETRY_MS)

    def decide(visit: Visit) -> list[Entry]:
        if up_since > seat_state.clock_started_at:
            return commands.restart_clock(visit.table, work.seat, "outage", now())
        return commands.expire_clock(visit.table, work.seat, now())

    command_for(service.games, work, decide, visit)
    return None
