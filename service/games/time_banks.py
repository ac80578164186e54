"""Refunding a seat's time bank for the time that the service cost it.

The fold charges a bank for all the time between two events. So when a decision ends, what was lost to an
outage or to our queues is refunded, by a second command in the same append.
"""

from collections.abc import Mapping
from typing import Literal

from service.games.bot_clocks import BotClocks, unextended_deadline
from service.games.loaded import LoadedGame
from service.jobs.schedule import call_due
from service.storage.redis.heartbeat import Heartbeat, ServerRole
from treering.table import commands
from treering.table.commands import Commit
from treering.table.seats import FULLEST_BANK_MS, Seat


def roles_needed_by(occupant: Seat) -> tuple[ServerRole, ...]:
    """Return the roles without which a seat cannot move."""
    return ("web", "dispatcher", "calls") if occupant.type == "bot" else ("web",)


class TimeBanks:
    def __init__(self, bot_clocks: BotClocks, heartbeat: Heartbeat) -> None:
        self._bot_clocks = bot_clocks
        self._heartbeat = heartbeat

    def with_refunds(self, game: LoadedGame, commit: Commit, told: Mapping[int, int] = {}) -> Commit:
        """Add a refund for each seat whose decision `commit` ends, or whose clock it restarts.

        `told` holds the deadline that a bot was given, by seat, where only the caller knows it.
        """
        before, after = game.table, commit.table
        for seat in () if after.ended else before.to_move:
            if before.bank_deadline(seat) is None:
                continue
            old, new = before.seats[seat], after.seats[seat]
            if not after.paused and (old.decision, old.clock_started_at) == (
                new.decision,
                new.clock_started_at,
            ):
                continue
            start, end = call_due(old), after.time
            down = self._heartbeat.downtime(start, end, *roles_needed_by(old.occupant))
            # A call waits throughout an outage, so the two are not added up.
            queued = min(self._queued_ms(game, seat, told.get(seat), after.paused), end - start)
            if (ms := min(max(down, queued), FULLEST_BANK_MS)) > 0:
                reason: Literal["outage", "queue"] = "outage" if down else "queue"
                refund = commands.refund_time(commit.table, seat, ms, reason, end)
                commit = Commit(commit.entries + refund.entries, refund.table)
        return commit

    def _queued_ms(self, game: LoadedGame, seat: int, told: int | None, pausing: bool) -> int:
        if game.table.seats[seat].occupant.type != "bot":
            return 0
        # A pause throws away a call that is under way, so that one costs the bot nothing either.
        deadline = self._bot_clocks.deadline_if_called_now if pausing else self._bot_clocks.deadline
        return (told or deadline(game, seat)) - unextended_deadline(game.table, seat)
