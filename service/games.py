"""The one path of every command: read, decide, append, and start again if the log moved meanwhile."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from service import results
from service.access import SERVICE, Caller, Standing, no_such_game, standing_of
from service.clock import now
from service.projections import SNAPSHOT_EVERY, Projection, Projections, Unloadable, encode
from service.refusals import Unavailable
from service.retries import Attempt, Receipt
from service.settings import Settings
from service.store.logs import PAGE, Append, Head, Logs, Question
from service.tokens import Role, is_id
from service.work import Job, news_work, standing_work
from treering.games.chance import Chance
from treering.games.refusals import Fault, InvalidRequest, Refusal
from treering.table import commands
from treering.table.events import SeatFilled, TokenReplaced
from treering.table.log import Entry

_MOST_TRIES = 200
_CHANGES_OF_STANDING = (TokenReplaced, SeatFilled)


class Visit:
    """A game at one version, as read for one caller."""

    __slots__ = ("caller", "head", "id", "metadata", "presumed", "projection", "standing", "table")

    def __init__(
        self, caller: Caller, head: Head, projection: Projection, standing: Standing, presumed: bool = False
    ) -> None:
        self.caller, self.head, self.projection, self.standing = caller, head, projection, standing
        self.id, self.metadata, self.table = head.metadata.id, head.metadata, projection.table
        self.presumed = presumed
        """It comes from this process's cache. An append from it is checked by Redis, but a refusal is not."""

    def chance(self) -> Chance:
        return commands.next_chance(self.table, self.head.seed)


class Change(Struct):
    """What a command decided."""

    entries: list[Entry]
    granted: Mapping[str, Role] = {}
    revoked: Sequence[str] = ()
    salt: str = ""
    """The salt of the tokens in the answer, which a retry will need."""


class Outcome(NamedTuple):
    """What a command did, now or when it was first tried."""

    visit: Visit
    entries: list[Entry]
    salt: str = ""


class Games:
    def __init__(self, logs: Logs, settings: Settings) -> None:
        self.logs = logs
        self.projections = Projections(logs)
        self.settings = settings
        self.followers: dict[tuple[str, Caller], Visit] = {}
        """The visits of the streams in this process, which keep its cache up to date."""

    def visit(
        self,
        game: str,
        caller: Caller = SERVICE,
        *,
        at: int | None = None,
        at_time: int | None = None,
        slot: str | None = None,
    ) -> Visit:
        """Read a game, in one round trip. `slot` also fetches the receipt of an idempotency key."""
        question = Question(PAGE, SNAPSHOT_EVERY, at=at, at_time=at_time, token=caller.token, receipt=slot)
        try:
            loaded = self.projections.load(game, question) if is_id(game) else None
        except Unloadable as refusal:
            standing_of(caller, refusal.head, None)
            raise
        if loaded is None:
            raise no_such_game()
        head, projection = loaded
        seated = projection and projection.table
        if caller.bot and (at is not None or at_time is not None):
            seated = self.visit(game).table  # A bot may have been seated after the point that it asks for.
        standing = standing_of(caller, head, seated)
        if projection is None or (at is not None and at > head.length):
            if at is None:
                raise InvalidRequest(Fault("at_time", "that is before the game's first event"))
            raise InvalidRequest(Fault("at", f"the events of this game are 1 to {head.length}"))
        if at is not None or at_time is not None:
            head = _without_rematch(head)
        return Visit(caller, head, projection, standing)

    def from_cache(self, visit: Visit) -> Visit | None:
        """A visit brought up to date with no read, unless its caller's standing may have changed."""
        cached = self.projections.cached(visit.id)
        if cached is visit.projection and visit.presumed:
            return visit
        news = cached.table.version - visit.table.version if cached else -1
        if cached is None or not 0 <= news <= len(cached.recent):
            return None
        for entry in cached.recent[len(cached.recent) - news :]:
            if isinstance(entry.event, _CHANGES_OF_STANDING):
                return None
        return Visit(visit.caller, visit.head, cached, visit.standing, presumed=True)

    def visit_to_command(self, game: str, caller: Caller, slot: str | None) -> Visit:
        """A visit for `command`. A caller that follows the game here lacks nothing, so nothing is read."""
        followed = self.followers.get((game, caller))
        return (followed and self.from_cache(followed)) or self.visit(game, caller, slot=slot)

    def entries(self, visit: Visit, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        upto = visit.table.version if upto is None else upto
        return self.projections.entries(visit.id, visit.projection, after, upto)

    def command(
        self, visit: Visit, decide: Callable[[Visit], Change | list[Entry]], attempt: Attempt | None = None
    ) -> Outcome:
        """Run `decide` on the latest state until its entries are stored. It may decide on none."""
        for _ in range(_MOST_TRIES):
            if attempt and (receipt := attempt.earlier(visit.head.receipt, now())):
                return self._confirmed(self._repeat(visit, receipt))
            try:
                decided = decide(visit)
            except Refusal:
                if not visit.presumed:
                    raise
            else:
                change = decided if isinstance(decided, Change) else Change(decided and decided.entries)
                if not change.entries:
                    return Outcome(visit, [])
                if outcome := self._append(visit, change, attempt):
                    return self._confirmed(outcome)
            visit = self.visit(visit.id, visit.caller, slot=attempt.slot if attempt else None)
        raise Unavailable("this game is changing too fast to take the request; try again")

    def confirm(self, visit: Visit) -> None:
        """Call this before telling a client that a change was stored. It waits for replicas, if so set."""
        if count := self.settings.wait_for_replicas:
            self.logs.wait_for_replicas(count, visit.id, visit.table.version, visit.table.time)

    def _confirmed(self, outcome: Outcome) -> Outcome:
        # A worker promises nothing: if a failover loses its move, it brings back the work that was owed.
        if not outcome.visit.caller.trusted:
            self.confirm(outcome.visit)
        return outcome

    def _repeat(self, visit: Visit, receipt: Receipt) -> Outcome:
        entries = list(self.entries(visit, receipt.first - 1, receipt.last))
        then = self.visit(visit.id, at=receipt.last)
        return Outcome(Visit(visit.caller, then.head, then.projection, visit.standing), entries, receipt.salt)

    def _append(self, visit: Visit, change: Change, attempt: Attempt | None) -> Outcome | None:
        before, entries, time = visit.table, change.entries, now()
        projection, snapshots = visit.projection.after(entries)
        if projection.table.version >= _last_straw(self.settings.max_events) and not projection.table.ended:
            entries = entries + commands.abort(projection.table, "too_many_events", time).entries
            projection, snapshots = visit.projection.after(entries)
        after = projection.table

        was_owed, is_owed = standing_work(visit.id, before), standing_work(visit.id, after)
        news = news_work(visit.metadata, before, after)
        append = Append(
            game=visit.id,
            version=before.version,
            last_time=before.time,
            now=time,
            events=[encode(entry) for entry in entries],
            status=None if after.status == before.status else after.status,
            snapshots=snapshots,
            granted=change.granted,
            revoked=change.revoked,
            owed={work: due for work, due in is_owed.items() if was_owed.get(work) != due} | news,
            settled=[work for work in was_owed if work not in is_owed],
        )
        if any(work.job is Job.RATE for work in news):
            append.result = msgspec.json.encode(results.of_table(visit.id, after))
        if attempt:
            receipt = Receipt(attempt.request, time, "", entries[0].seq, after.version, change.salt)
            append.receipt, append.receipt_seen = (attempt.slot, receipt), visit.head.receipt
        with self.projections.bringing(visit.id):
            if not self.logs.append(append):
                return None
            self.projections.remember(visit.id, projection)
        head = visit.head._replace(status=after.status, length=after.version)
        return Outcome(Visit(visit.caller, head, projection, visit.standing), entries, change.salt)


def _last_straw(most_events: int) -> int:
    """A little short of the limit, so that the last command fits too and the log can still be imported."""
    return most_events - min(most_events // 100, 500)


def _without_rematch(head: Head) -> Head:
    """A rematch is not in the log, so only the latest document shows it."""
    return head._replace(metadata=msgspec.structs.replace(head.metadata, rematch=None))
