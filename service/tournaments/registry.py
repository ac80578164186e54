"""What callers do with tournaments: create, read, list, enter, withdraw, cancel and delete."""

import hmac
import logging

from schemas.tournaments import MOST_ENTRANTS
from service.bots.registry import Bots
from service.games.access import Caller
from service.idempotency import IdempotentRequest, token_factory
from service.refusals import NotFound, RateLimited, TournamentNotRunning, Unauthorized, Unavailable
from service.settings import Settings
from service.storage.redis.bot_index import CURSOR
from service.storage.redis.notifier import Notifier
from service.storage.redis.tournaments import TournamentStore
from service.tokens import HOST, digest
from service.tournaments import records as r
from service.tournaments.creation import Body, invited_entrant, opening, setup_of
from service.tournaments.log import DAMAGE, TournamentLog, listing_of, no_such_tournament
from service.tournaments.state import State, Tournament
from treering.games.refusals import Fault, InvalidRequest
from treering.table.refusals import Forbidden

logger = logging.getLogger(__name__)

_FULL_RETRY_SECONDS = 300


class Tournaments:
    def __init__(
        self, store: TournamentStore, log: TournamentLog, bots: Bots, notifier: Notifier, settings: Settings
    ) -> None:
        self._store = store
        self._log = log
        self._bots = bots
        self._notifier = notifier
        self._settings = settings

    def create(self, body: Body, idempotent: IdempotentRequest | None) -> tuple[Tournament, str]:
        """Store a new tournament, and return it with its host's token."""
        tokens = token_factory(idempotent)
        for _ in range(2):
            if idempotent and (
                first := idempotent.first_attempt(self._store.idempotency_record(idempotent.id))
            ):
                return self._log.load(first.subject), HOST.token(tokens.with_salt(first.salt))
            token, tournament_id = (
                HOST.token(tokens),
                self._store.new_id(idempotent.id if idempotent else None),
            )
            tournament = Tournament(setup_of(body, tournament_id, digest(token)), State())
            events = opening(tournament.setup, body, self._bots)
            if not self._store.running.take(tournament_id, most := self._settings.max_tournaments):
                detail = f"this server runs {most} tournaments at once; wait for one to end, or cancel one"
                raise RateLimited(detail, _FULL_RETRY_SECONDS)
            self._store.index(listing_of(tournament.setup))
            if self._log.append(tournament, events, idempotent, tokens.salt):
                return tournament, token
            self._remove(tournament.setup)
        raise Unavailable("the tournament could not be stored; try again")

    def get(self, tournament_id: str, caller: Caller) -> Tournament:
        """Return the tournament if the caller may read it. To a stranger, a private one does not exist."""
        tournament = self._log.load(tournament_id)
        holds_host_token = hmac.compare_digest(tournament.setup.host, caller.token_hash or "")
        known = holds_host_token or caller.admin or f"bot:{caller.bot}" in tournament.state.entrants
        if tournament.setup.visibility == "private" and not known:
            raise no_such_tournament()
        if caller.token_hash and not (holds_host_token or caller.bot or caller.player):
            raise Unauthorized("this is neither this tournament's host token nor a bot's or a player's")
        return tournament

    def shows_games(self, tournament_id: str, caller: Caller) -> bool:
        """Whether the caller may list all its games. A private one's bots may read only their own."""
        try:
            tournament = self.get(tournament_id, caller)
        except NotFound:  # Its games may have outlived it.
            return bool(caller.admin)
        return tournament.setup.visibility != "private" or _is_host(tournament, caller)

    def wait_for(self, tournament_id: str, caller: Caller, after: int, seconds: float) -> Tournament:
        """Return the tournament once its version is above `after`, or the time is up."""
        first = self.get(tournament_id, caller)
        if first.state.version > after or seconds <= 0:
            return first
        with self._notifier.listen_to_tournament(tournament_id) as listener:
            return listener.poll(
                lambda: self.get(tournament_id, caller), lambda found: found.state.version > after, seconds
            )

    def page(
        self, kind: str | None, status: str | None, public_only: bool, cursor: str | None, limit: int
    ) -> tuple[list[Tournament], str | None]:
        """Return some tournaments, newest first, and the cursor of the next page if there is one."""
        if cursor and not CURSOR.fullmatch(cursor):
            raise InvalidRequest(Fault("cursor", "use the `next` of the page before"))
        if status == "running":  # They are few, and may be far down the index.
            running = self._load_all(self._store.running.holders())
            cursors = sorted(
                (
                    listing.cursor
                    for listing in (listing_of(one.setup) for one in running)
                    if kind in (None, listing.kind) and listing.public >= public_only
                    if not cursor or listing.cursor < cursor
                ),
                reverse=True,
            )
        else:
            cursors = self._store.page(kind, public_only, cursor, limit + 1)
        found = self._load_all([one.partition("-")[2] for one in cursors[:limit]])
        following = cursors[limit - 1] if len(cursors) > limit else None
        return [one for one in found if status in (None, one.state.status)], following

    def enter(
        self, tournament_id: str, caller: Caller, body: Body, idempotent: IdempotentRequest | None
    ) -> Tournament:
        """Put a bot on a ladder with its own token, or for the host any entrant that it could seat."""
        tournament = self.get(tournament_id, caller)
        kind = tournament.setup.kind
        if caller.bot and body["type"] == "bot" and body.get("bot", caller.bot) == caller.bot:
            bot = self._bots.playing(caller.bot, kind)
            added = r.EntrantAdded(f"bot:{bot.id}", bot.name)
        else:
            _require_host(
                tournament, caller, "a bot enters with its own token; entering another needs the host's"
            )
            if body["type"] == "bot" and "bot" not in body:
                raise InvalidRequest(Fault("/bot", "name the bot to enter, or send its own token"))
            added = invited_entrant(body, kind, self._bots)

        def decide(tournament: Tournament) -> list[r.Event]:
            _require_running_ladder(tournament)
            present = tournament.present.get(added.entrant)
            if present is None and len(tournament.present) >= MOST_ENTRANTS:
                raise InvalidRequest(Fault("", f"this ladder is full: it has {MOST_ENTRANTS} entrants"))
            # Entering a bot that the host invited renews that, or replaces it with the bot's own entry.
            settled = present and present.status == "active" and present.invited_at is None
            return [] if present and settled and present.name == added.name else [added]

        return self._log.change(tournament_id, decide, idempotent)[0]

    def withdraw(self, tournament_id: str, caller: Caller, entrant_id: str) -> None:
        tournament = self.get(tournament_id, caller)
        if caller.bot != entrant_id:
            _require_host(tournament, caller, "this needs that bot's token, or the host's")

        def decide(tournament: Tournament) -> list[r.Event]:
            _require_running_ladder(tournament)
            for key in (f"bot:{entrant_id}", f"ai:{entrant_id}"):
                if key in tournament.state.entrants:
                    return [r.EntrantWithdrawn(key)] if key in tournament.present else []
            raise NotFound("there is no such entrant on this ladder")

        self._log.change(tournament_id, decide)

    def cancel(self, tournament_id: str, caller: Caller, idempotent: IdempotentRequest | None) -> Tournament:
        _require_host(self.get(tournament_id, caller), caller)

        def decide(tournament: Tournament) -> list[r.Event]:
            if tournament.state.status == "finished":
                raise TournamentNotRunning("the tournament has finished")
            return [r.TournamentCancelled()] if tournament.state.status == "running" else []

        return self._log.change(tournament_id, decide, idempotent)[0]

    def delete(self, tournament_id: str, caller: Caller) -> None:
        tournament = self.get(tournament_id, caller)
        _require_host(tournament, caller)
        self._remove(tournament.setup)

    def _remove(self, setup: r.Setup) -> None:
        self._store.delete(setup.id)
        self._store.unindex(listing_of(setup))

    def _load_all(self, ids: list[str] | set[str]) -> list[Tournament]:
        found = []
        for tournament_id in ids:
            try:
                found.append(self._log.load(tournament_id))
            except NotFound:  # It is being made or deleted.
                continue
            except DAMAGE:
                logger.exception("tournament %s cannot be loaded", tournament_id)
        return found


def _is_host(tournament: Tournament, caller: Caller) -> bool:
    return bool(caller.admin) or hmac.compare_digest(tournament.setup.host, caller.token_hash or "")


def _require_host(tournament: Tournament, caller: Caller, detail: str = "this needs the host token") -> None:
    if not _is_host(tournament, caller):
        raise (
            Forbidden(detail)
            if caller.token_hash
            else Unauthorized(f"{detail}, as `Authorization: Bearer <token>`")
        )


def _require_running_ladder(tournament: Tournament) -> None:
    if not tournament.is_ladder:
        raise Forbidden("only a ladder's entrants can change; this tournament's schedule is fixed")
    if tournament.state.status != "running":
        raise TournamentNotRunning("the ladder has been cancelled")
