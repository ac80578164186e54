"""Reading a tournament, and the one way to append to its log."""

from collections.abc import Callable, Sequence
from itertools import chain

import msgspec

from service.clock import now
from service.idempotency import IdempotentRequest
from service.refusals import NotFound, Unavailable
from service.storage.records import Job, JobType, Schedule
from service.storage.redis.tournaments import Listing, TournamentAppend, TournamentStore
from service.tournaments import records as r
from service.tournaments.state import State, Tournament
from treering.games.refusals import Reason

SNAPSHOT_EVERY = 16
LADDER_EVENTS_KEPT = 1000

Decide = Callable[[Tournament], Sequence[r.Event]]
"""Says what to add to the log. It may be called again on a later version."""

DAMAGE = (msgspec.DecodeError, LookupError, ValueError)
"""What reading a damaged tournament raises."""

_MOST_TRIES = 200
_SETUP, _STATE = msgspec.json.Decoder(r.Setup), msgspec.json.Decoder(State)
_EVENT: msgspec.json.Decoder[r.Event] = msgspec.json.Decoder(r.Event)


def no_such_tournament() -> NotFound:
    return NotFound(
        Reason(
            "there is no such tournament, or it is private and this is not one of its tokens",
            fr="ce tournoi n’existe pas, ou il est privé et ce jeton n’y donne pas accès",
        )
    )


def listing_of(setup: r.Setup) -> Listing:
    return Listing(f"{setup.created_at:015d}-{setup.id}", setup.kind, setup.visibility == "public")


def jobs_of(tournament: Tournament) -> list[Job]:
    """Return the jobs that a tournament needs as it stands. Each ends itself once it is not needed."""
    state = tournament.state
    jobs = [Job(JobType.ADVANCE, tournament.id)] if state.status == "running" or state.running else []
    resting = [key for key, entrant in state.entrants.items() if entrant.status == "resting"]
    return jobs + [_probe(tournament, key) for key in resting]


class TournamentLog:
    def __init__(self, store: TournamentStore) -> None:
        self._store = store

    def load(self, tournament_id: str) -> Tournament:
        stored = self._store.read(tournament_id)
        if stored is None:
            raise no_such_tournament()
        state = _STATE.decode(stored.snapshot) if stored.snapshot else State()
        tournament = Tournament(_SETUP.decode(stored.setup), state)
        rest = self._store.events(tournament_id, state.version + len(stored.events), stored.version)
        for event in chain(stored.events, rest):
            tournament.apply(_EVENT.decode(event.json), event.time)
        return tournament

    def change(
        self, tournament_id: str, decide: Decide, idempotent: IdempotentRequest | None = None
    ) -> tuple[Tournament, Sequence[r.Event]]:
        """Call `decide` on the latest version until what it decides is stored. A retry changes nothing."""
        if idempotent:
            idempotent = idempotent._replace(id=self._store.idempotency_id_for(tournament_id, idempotent.id))
        for _ in range(_MOST_TRIES):
            retry = idempotent and idempotent.first_attempt(self._store.idempotency_record(idempotent.id))
            tournament = self.load(tournament_id)
            events = [] if retry else decide(tournament)
            if not events or self.append(tournament, events, idempotent):
                return tournament, events
        raise Unavailable("this tournament is changing too fast to take the request; try again")

    def append(
        self,
        tournament: Tournament,
        events: Sequence[r.Event],
        idempotent: IdempotentRequest | None = None,
        salt: str = "",
    ) -> bool:
        """Fold events into `tournament`, and store them with their jobs. False if the log has moved on."""
        state, version, time = tournament.state, tournament.state.version, now()
        for event in events:
            tournament.apply(event, time)
        append = TournamentAppend(
            id=tournament.id,
            version=version,
            now=time,
            events=[msgspec.json.encode(event) for event in events],
            status=state.status,
            setup=None if version else msgspec.json.encode(tournament.setup),
            jobs=_jobs_after(tournament, events, time),
            idempotency=idempotent.record(time, tournament.id, salt=salt) if idempotent else None,
        )
        if state.status != "running" or state.version // SNAPSHOT_EVERY > version // SNAPSHOT_EVERY:
            append.snapshot = msgspec.json.encode(state)
            if tournament.is_ladder:
                append.kept_from = max(state.version - LADDER_EVENTS_KEPT, 0)
        return self._store.append(append)

    def refold(self, tournament_id: str) -> Tournament:
        """Work the snapshot out again from the whole log. A ladder's stays, as its log is cut behind it."""
        stored = self._store.read(tournament_id)
        if stored is None:
            raise no_such_tournament()
        tournament = Tournament(_SETUP.decode(stored.setup), State())
        if tournament.is_ladder:
            return self.load(tournament_id)
        state = tournament.state
        for event in self._store.events(tournament_id, 0, stored.version):
            tournament.apply(_EVENT.decode(event.json), event.time)
        if state.version != stored.version:
            raise ValueError(f"it has {state.version} of its {stored.version} events")
        self._store.replace_snapshot(tournament_id, msgspec.json.encode(state), state.version)
        return self.load(tournament_id)


def _jobs_after(tournament: Tournament, events: Sequence[r.Event], time: int) -> Schedule:
    jobs: Schedule = {}
    for event in events:
        if isinstance(event, r.TournamentCreated | r.EntrantAdded | r.EntrantReturned):
            jobs[Job(JobType.ADVANCE, tournament.id)] = time
        elif isinstance(event, r.EntrantRested):
            jobs[_probe(tournament, event.entrant)] = time
    return jobs


def _probe(tournament: Tournament, key: str) -> Job:
    """Each rest has its own job, which the end of an earlier rest's cannot remove."""
    since = tournament.state.entrants[key].status_since
    return Job(JobType.PROBE, tournament.id, subject=f"{key.removeprefix('bot:')}.{since}")
