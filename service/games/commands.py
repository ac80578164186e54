"""The path of every command: read, decide, append, and start again if the log moved meanwhile."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import msgspec

from service.bots.capacity import BotCapacity
from service.clock import now
from service.games.access import SERVICE, Caller, no_such_game, permissions_of
from service.games.appending import NO_TOKEN_CHANGE, Appender, LogAddition, TokenChange
from service.games.followed import FollowedGames
from service.games.loaded import LoadedGame
from service.games.player_lists import PlayerLists
from service.games.projections import SNAPSHOT_EVERY, DamagedGame, Projections, damaged
from service.idempotency import IdempotencyRecord, IdempotentRequest
from service.refusals import Unavailable
from service.settings import Settings
from service.storage.dump import DamagedData
from service.storage.game_store import GameStore
from service.storage.log_records import PAGE, GameRecord, ReadRequest
from service.storage.records import Job
from service.tokens import is_id
from treering.games.refusals import Fault, InvalidRequest, Reason, Refusal
from treering.table import commands
from treering.table.commands import Commit
from treering.table.events import SeatFilled, SeatVacated, TokenReplaced
from treering.table.log import Entry

_MOST_TRIES = 200
_EVENTS_THAT_CHANGE_PERMISSIONS = (TokenReplaced, SeatFilled, SeatVacated)


class CommitWithTokens(NamedTuple):
    """What a command decides if it also hands out or ends tokens."""

    commit: Commit
    tokens: TokenChange


class CommitWithClaim(NamedTuple):
    """What a worker decides if it will itself do one of the jobs that the commit calls for."""

    commit: Commit
    job: Job | None


Decided = Commit | CommitWithTokens | CommitWithClaim
Decide = Callable[[LoadedGame], Decided | None]
"""Says what a command adds to the game, or None for nothing. It may be called again on a later version."""


class CommandResult(NamedTuple):
    """What a command did, now or when it was first attempted."""

    game: LoadedGame
    entries: list[Entry]
    salt: str = ""
    """The salt from which the tokens that it handed out derive."""
    claimed: Job | None = None
    """The job that it kept from the dispatcher for one lease."""


class Games:
    """Loads games and runs commands on them. Routes and jobs alike call `load`, and then `command`."""

    def __init__(
        self, logs: GameStore, settings: Settings, bot_capacity: BotCapacity, player_lists: PlayerLists
    ) -> None:
        self.logs = logs
        self.projections = Projections(logs)
        self.appender = Appender(logs, settings, bot_capacity, player_lists)
        self.followed = FollowedGames()
        self._settings = settings

    def load(
        self,
        game_id: str,
        caller: Caller = SERVICE,
        *,
        at: int | None = None,
        at_time: int | None = None,
        idempotency_id: str | None = None,
    ) -> LoadedGame:
        """Read a game, the caller's permissions and the request's idempotency record in one round trip."""
        request = ReadRequest(
            PAGE, SNAPSHOT_EVERY, None, None, at, at_time, caller.token_hash, idempotency_id
        )
        try:
            found = self.projections.load(game_id, request) if is_id(game_id) else None
        except DamagedGame as refusal:
            if not refusal.record.metadata_is_lost:
                permissions_of(caller, refusal.record, None)
            raise
        if found is None:
            raise no_such_game()
        record, projection = found
        in_the_past = at is not None or at_time is not None
        seated = projection and projection.table
        if caller.holder and in_the_past:
            seated = self.load(game_id).table  # What counts is who sits there now.
        permissions = permissions_of(caller, record, seated)
        if projection is None or (at is not None and at > record.length):
            if at is None:
                raise InvalidRequest(Fault("at_time", "that is before the game's first event"))
            raise InvalidRequest(Fault("at", f"the events of this game are 1 to {record.length}"))
        return LoadedGame(
            caller, _without_rematch(record) if in_the_past else record, projection, permissions
        )

    def from_cache(self, game: LoadedGame) -> LoadedGame | None:
        """Return the game from this process's cache, or None if the caller's permissions may have changed."""
        cached = self.projections.cached(game.id)
        if cached is game.projection and game.from_cache:
            return game
        newer = cached.table.version - game.table.version if cached else -1
        if cached is None or not 0 <= newer <= len(cached.recent):
            return None
        for entry in cached.recent[len(cached.recent) - newer :]:
            if isinstance(entry.event, _EVENTS_THAT_CHANGE_PERMISSIONS):
                return None
        return LoadedGame(game.caller, game.record, cached, game.permissions, from_cache=True)

    def load_for_command(self, game_id: str, caller: Caller, idempotency_id: str | None) -> LoadedGame:
        """Like `load`, but with no read if this process follows the game and has seen the caller."""
        seen = self.followed.last_seen_by(caller, game_id)
        game = (seen and self.from_cache(seen)) or self.load(game_id, caller, idempotency_id=idempotency_id)
        self.followed.note(game)
        return game

    def entries(self, game: LoadedGame, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        upto = game.table.version if upto is None else upto
        try:
            yield from self.projections.entries(game.id, game.projection, after, upto)
        except DamagedData as damage:
            raise damaged(game.record, damage) from None

    def command(
        self, game: LoadedGame, decide: Decide, idempotent: IdempotentRequest | None = None
    ) -> CommandResult:
        """Call `decide` on the latest version of the game until what it decides has been stored."""
        for _ in range(_MOST_TRIES):
            if idempotent and (record := idempotent.first_attempt(game.record.idempotency_record)):
                return self._confirmed(self._result_of(game, record))
            try:
                decided = decide(game)
            except Refusal:
                if not game.from_cache:  # A cached game may be stale, so read it and decide again.
                    raise
            else:
                if decided is None:
                    return CommandResult(game, [])
                if result := self._store(game, decided, idempotent):
                    return self._confirmed(result)
            game = self.load(game.id, game.caller, idempotency_id=idempotent.id if idempotent else None)
        raise Unavailable(
            Reason(
                "this game is changing too fast to take the request; try again",
                fr="la partie change trop vite ; réessayez",
            )
        )

    def result_if_retry(self, game_id: str, idempotent: IdempotentRequest) -> CommandResult | None:
        """Return the result of the first attempt if this request is a retry, and otherwise None.

        It checks no token, because it is for a command that ends its own caller's token.
        """
        game = self.load(game_id, idempotency_id=idempotent.id)
        record = idempotent.first_attempt(game.record.idempotency_record)
        if record:
            self.confirm(game)
        return self._result_of(game, record) if record else None

    def confirm(self, game: LoadedGame) -> None:
        """Wait for replicas, if the operator asks for that. Call it before telling a client of a change."""
        if count := self._settings.wait_for_replicas:
            self.logs.wait_for_replicas(count, game.id, game.table.version, game.table.time)

    def _confirmed(self, result: CommandResult) -> CommandResult:
        # A worker need not wait for replicas: a failover that loses its move also brings back its job.
        if not result.game.caller.trusted:
            self.confirm(result.game)
        return result

    def _result_of(self, game: LoadedGame, record: IdempotencyRecord) -> CommandResult:
        entries = list(self.entries(game, record.first - 1, record.last))
        then = self.load(game.id, at=record.last)
        game = LoadedGame(game.caller, then.record, then.projection, game.permissions)
        return CommandResult(game, entries, record.salt)

    def _store(
        self, game: LoadedGame, decided: Decided, idempotent: IdempotentRequest | None
    ) -> CommandResult | None:
        commit = decided if isinstance(decided, Commit) else decided.commit
        tokens = decided.tokens if isinstance(decided, CommitWithTokens) else NO_TOKEN_CHANGE
        claimed = decided.job if isinstance(decided, CommitWithClaim) else None
        entries, table = commit = self._within_event_limit(commit)
        projection, snapshots = game.projection.after_commit(commit)
        addition = LogAddition(
            entries=entries,
            before=game.table,
            after=table,
            snapshots=snapshots,
            tokens=tokens,
            claimed=claimed,
        )
        with self.projections.updating(game.id):
            if not self.appender.append(game.record, addition, idempotent):
                return None
            self.projections.remember(game.id, projection)
        record = game.record._replace(status=table.status, length=table.version)
        return CommandResult(
            LoadedGame(game.caller, record, projection, game.permissions), entries, tokens.salt, claimed
        )

    def _within_event_limit(self, commit: Commit) -> Commit:
        """Abort a game a little short of the limit, so that its whole log can still be imported."""
        most = self._settings.max_events
        if commit.table.ended or commit.table.version < most - min(most // 100, 500):
            return commit
        aborted = commands.abort(commit.table, "too_many_events", now())
        return Commit(commit.entries + aborted.entries, aborted.table)


def _without_rematch(record: GameRecord) -> GameRecord:
    """A rematch is not in the log, so only the latest document shows it."""
    return record._replace(metadata=msgspec.structs.replace(record.metadata, rematch=None))
