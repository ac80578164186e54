"""Running a tournament: making its games, and counting them as they end.

A game is first scheduled in the tournament's log, and then made under an id that follows from its number.
It is counted only while the log has it as running. So every step may be repeated, by any worker.
"""

from contextlib import suppress
from dataclasses import dataclass

import msgspec

from service.bots.capacity import BotCapacity
from service.bots.registry import Bots
from service.clock import now
from service.games import new_game
from service.games.appending import TokenChange
from service.games.commands import Games
from service.games.creation import Draft, fresh_seed, store_draft
from service.games.projections import DamagedGame
from service.games.results import competitor_of
from service.jobs.schedule import report_job
from service.refusals import BotBusy, NotFound
from service.storage.errors import DatabaseError
from service.storage.records import Job, Reschedule
from service.storage.redis.outbox import Outbox
from service.storage.redis.slots import GameSlots
from service.tokens import HOST
from service.tournaments import records as r
from service.tournaments.log import TournamentLog
from service.tournaments.resting import rests_after
from service.tournaments.scheduling import Scheduler
from service.tournaments.state import Tournament
from treering.games.records import plain
from treering.table.events import GameCreated
from treering.table.seats import LEVELS, Seat
from treering.table.setup import rules_named, settled_options
from treering.table.table import Table

_BUSY_MS, _CHECK_MS = 1000, 5000
"""How soon a tournament looks again: while it waits for a bot, and otherwise."""


@dataclass(kw_only=True)
class Director:
    tournament_log: TournamentLog
    games: Games
    game_slots: GameSlots
    bots: Bots
    bot_capacity: BotCapacity
    outbox: Outbox

    def report(self, job: Job) -> None:
        """Count a game that has ended, and start those that it made room for."""
        self._count(job.subject, job.game_id)
        self._start_games(job.subject)

    def advance(self, job: Job) -> Reschedule | None:
        """Start the games that are due, and finish whatever a crash left half done."""
        blocked = not self._recover(self.tournament_log.load(job.game_id))
        tournament = self._start_games(job.game_id)
        state, time = tournament.state, now()
        if state.status != "running":
            return Reschedule(time + _CHECK_MS) if state.running else None
        if state.next_game_at > time:
            return Reschedule(min(state.next_game_at, time + _CHECK_MS))
        if tournament.is_ladder:
            blocked |= any(entrant.status == "active" for entrant in state.entrants.values())
        else:
            blocked |= bool(state.passed_over) or len(state.running) < tournament.setup.concurrency
        return Reschedule(time + (_BUSY_MS if blocked else _CHECK_MS))

    def _start_games(self, tournament_id: str) -> Tournament:
        while True:
            tournament, events = self.tournament_log.change(
                tournament_id, lambda tournament: Scheduler(tournament, self.bots, self.bot_capacity).decide()
            )
            numbers = [event.number for event in events if isinstance(event, r.GameScheduled)]
            played = self._existing([tournament.game_id(number) for number in numbers])
            for number in numbers:
                if (game_id := tournament.game_id(number)) in played:
                    self._count(tournament_id, game_id)
                else:
                    self._make(tournament, number)
            if not played:
                return tournament

    def _existing(self, game_ids: list[str]) -> set[str]:
        """A tournament that was restored from a backup is behind its games, which may even be archived."""
        try:
            return self.games.logs.existing(game_ids) if game_ids else set()
        except DatabaseError:  # Play needs only Redis, where no game can be stored twice.
            return set()

    def _recover(self, tournament: Tournament) -> bool:
        """Make the games that are scheduled and missing, and count those that ended with no report.

        Return whether all could be made.
        """
        numbers = list(tournament.state.running)
        game_ids, made = [tournament.game_id(number) for number in numbers], True
        for number, game_id, status in zip(
            numbers, game_ids, self.game_slots.statuses(game_ids), strict=True
        ):
            if status == "running" or self.outbox.has_any([report_job(game_id, tournament.id)]):
                continue
            # A report is removed only after its count, so reading the log again tells the two apart.
            latest = self.tournament_log.load(tournament.id)
            if number not in latest.state.running:
                continue
            given_up = now() - (latest.state.ended_at or now()) > _CHECK_MS
            if status or given_up or self.games.logs.exists(game_id):
                self._count(tournament.id, game_id)
            elif latest.state.status == "running":
                made &= self._make(latest, number)
        return made

    def _make(self, tournament: Tournament, number: int) -> bool:
        """Store a scheduled game, unless it exists. False if one of its bots has since become busy."""
        setup, seed = tournament.setup, fresh_seed()
        options = settled_options(rules_named(setup.kind), setup.seats, msgspec.json.decode(setup.options))
        created = GameCreated(
            kind=setup.kind,
            options=plain(options),
            seats=tuple(_seat(tournament, key) for key in tournament.state.running[number]),
            move_seconds=setup.move_seconds,
            on_timeout="resign",
            hints=False,
            rated=setup.rated,
        )
        draft = Draft(
            entries=new_game.opening(created, seed),
            seed=seed,
            visibility=setup.visibility,
            tags=setup.tags,
            tournament=setup.id,
        )
        with suppress(BotBusy):
            store_draft(
                self.games, tournament.game_id(number), draft, lambda _: TokenChange({setup.host: HOST})
            )
            return True
        return False

    def _count(self, tournament_id: str, game_id: str) -> None:
        table: Table | None = None
        try:
            table = self.games.load(game_id).table
        except NotFound:
            pass
        except DamagedGame as damaged:
            if damaged.lacks_plugin:  # It has a result, which another worker can read.
                raise
            if not damaged.record.ended:
                return
        if table and not table.ended:
            return

        def decide(tournament: Tournament) -> list[r.Event]:
            for number, seats in tournament.state.running.items():
                if tournament.game_id(number) == game_id:
                    counted = _outcome(number, table) or r.GameCounted(number, seats)
                    return [counted, *rests_after(tournament, counted)]
            return []

        self.tournament_log.change(tournament_id, decide)


def _seat(tournament: Tournament, key: str) -> Seat:
    entrant_type, _, entrant_id = key.partition(":")
    entrant = tournament.state.entrants.get(key)
    name = entrant.name if entrant else None
    if entrant_type == "ai" and entrant_id in LEVELS:
        return Seat("ai", name, level=entrant_id)
    return Seat("bot", name, bot=entrant_id)


def _outcome(number: int, table: Table | None) -> r.GameCounted | None:
    if table is None or table.result is None:
        return None
    seats = tuple(competitor_of(seat_state.occupant) for seat_state in table.seats)
    forfeits = tuple(seat for seat, seat_state in enumerate(table.seats) if seat_state.resigned)
    return r.GameCounted(number, seats, table.result.ranks, table.result.winners, forfeits)
