"""The one way to append to a log: the events, with every job and record that must be stored with them."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct

from service.bots.capacity import BotCapacity
from service.clock import now
from service.games.changes import changes_of
from service.games.player_lists import PlayerLists, players_to_wake
from service.games.projections import encode
from service.games.results import rated_result
from service.idempotency import IdempotentRequest
from service.jobs.schedule import changes_listing, expiry_job, one_off_jobs, pending_jobs
from service.settings import Settings
from service.storage.log_records import Append, GameRecord
from service.storage.records import Job, JobType
from service.storage.redis.logs import Logs
from service.storage.redis.outbox import LEASE_MS
from service.tokens import Role
from treering.table.log import Entry
from treering.table.table import Table


class TokenChange(Struct, frozen=True):
    """The tokens that a command hands out or ends, by their hashes."""

    granted: Mapping[str, Role] = {}
    revoked: Sequence[str] = ()
    salt: str = ""
    """The salt of the granted tokens, from which a retry gets them again."""


NO_TOKEN_CHANGE = TokenChange()


class LogAddition(Struct, kw_only=True):
    """What to add to a game's log."""

    entries: Sequence[Entry]
    before: Table | None
    """None for a new game, and for a damaged one."""
    after: Table | None
    """None for a damaged game, which can only be aborted."""
    snapshots: Mapping[int, bytes] = {}
    tokens: TokenChange = NO_TOKEN_CHANGE
    claimed: Job | None = None
    """A new job that the caller will start. It is put off for one lease, as the dispatcher would do."""


class Appender:
    def __init__(
        self, logs: Logs, settings: Settings, bot_capacity: BotCapacity, player_lists: PlayerLists
    ) -> None:
        self._player_lists = player_lists
        self._bot_capacity = bot_capacity
        self._logs = logs
        self._settings = settings

    def append(self, record: GameRecord, addition: LogAddition, idempotent: IdempotentRequest | None) -> bool:
        """Store an addition atomically. False if the game has changed since `record` was read."""
        game_id, before, after = record.metadata.id, addition.before, addition.after
        first, last, time = addition.entries[0].seq, addition.entries[-1].seq, now()
        status = after.status if after else "aborted"
        append = Append(
            record=record,
            version=first - 1,
            last_time=before.time if before else None,
            now=time,
            events=[encode(entry) for entry in addition.entries],
            status=None if before and before.status == status else status,
            snapshots=addition.snapshots,
            granted=addition.tokens.granted,
            revoked=addition.tokens.revoked,
            changes=changes_of(game_id, addition.entries, before, after),
            players_to_wake=players_to_wake(before, after) if after else (),
            reindex=after is None or changes_listing(before, after),
            damaged=after is None,
        )
        if after:
            self._add_jobs(append, before, after, addition.claimed)
        else:
            append.jobs_added = {Job(JobType.LOBBY, game_id, subject=str(last)): time}
        if idempotent:
            made = game_id if first == 1 else ""
            append.idempotency = idempotent.record(time, made, first, last, addition.tokens.salt)
        if after is None:
            return self._logs.append(append)
        # The players' limits wrap the bots' limits, which wrap the append. Either may refuse it.
        store = partial(
            self._bot_capacity.append_within_limits,
            game_id,
            before,
            after,
            partial(self._logs.append, append),
        )
        return self._player_lists.append_within_limits(record.metadata, before, after, store)

    def _add_jobs(self, append: Append, before: Table | None, after: Table, claimed: Job | None) -> None:
        game_id = append.record.metadata.id
        old, new = pending_jobs(game_id, before) if before else {}, pending_jobs(game_id, after)
        one_off = one_off_jobs(append.record.metadata, before, after)
        append.jobs_added = {job: due for job, due in new.items() if old.get(job) != due} | one_off
        append.jobs_removed = [job for job in old if job not in new]
        if claimed in new:
            append.jobs_added[claimed] = append.now + LEASE_MS
        if before is None:
            append.jobs_added |= expiry_job(game_id, self._settings, append.now)
        if any(job.type is JobType.RATE for job in one_off):
            append.result = rated_result(game_id, after)
