"""A tournament at one version: the fold of its log. It is stored as a snapshot, so its names stay."""

import base64
import hmac
from itertools import permutations
from typing import Literal

from msgspec import Struct, field

from schemas.tournaments import MOST_ENTRANTS
from service.tournaments import records as r
from treering.tournaments import ladder
from treering.tournaments.pairing import Schedule
from treering.tournaments.statistics import points_of

Status = Literal["running", "finished", "cancelled"]

RECENT_GAMES = 20


class Entrant(Struct):
    name: str
    status: Literal["active", "resting", "withdrawn"] = "active"
    status_since: int = 0
    invited_at: int | None = None
    """When the host last entered this bot. None for a level, and for a bot that entered itself."""
    games: int = 0
    wins: int = 0
    points: float = 0.0
    forfeits: int = 0
    forfeits_in_a_row: int = 0
    skill: ladder.Skill = field(default_factory=ladder.Skill)
    against: dict[str, tuple[int, float]] = {}
    """By opponent: their games together, and 1 for each in which this one ranked higher, half for a tie."""


class State(Struct):
    version: int = 0
    status: Status = "running"
    ended_at: int | None = None
    entrants: dict[str, Entrant] = {}
    next_number: int = 0
    passed_over: list[int] = []
    """The games before `next_number` that wait for a busy bot."""
    next_game_at: int = 0
    """When a ladder's pace allows another game."""
    running: dict[int, tuple[str, ...]] = {}
    """The entrant in each seat, by the game's number."""
    finished: int = 0
    aborted: int = 0
    recent: list[r.GameCounted] = []


class Tournament(Struct):
    setup: r.Setup
    state: State

    @property
    def id(self) -> str:
        return self.setup.id

    @property
    def is_ladder(self) -> bool:
        return self.setup.format == "ladder"

    @property
    def present(self) -> dict[str, Entrant]:
        return {key: one for key, one in self.state.entrants.items() if one.status != "withdrawn"}

    def schedule(self) -> Schedule:
        setup = self.setup
        assert setup.rounds is not None
        return Schedule(
            entrants=len(self.state.entrants),
            seats=setup.seats,
            rounds=setup.rounds,
            gauntlet=setup.format == "gauntlet",
            cooperative=setup.cooperative,
        )

    def game_id(self, number: int) -> str:
        hashed = hmac.digest(self.setup.salt.encode(), b"%d" % number, "sha256")
        return base64.b32encode(hashed).decode().lower()[:20]

    def apply(self, event: r.Event, time: int) -> None:
        state = self.state
        state.version += 1
        match event:
            case r.EntrantAdded(key, name, invited):
                state.entrants.setdefault(key, Entrant(name)).name = name
                state.entrants[key].forfeits_in_a_row = 0
                state.entrants[key].invited_at = time if invited else None
                self._set_status(key, "active", time)
            case r.EntrantWithdrawn(key):
                self._set_status(key, "withdrawn", time)
                self._drop_oldest_withdrawn()
            case r.EntrantRested(key):
                self._set_status(key, "resting", time)
            case r.EntrantReturned(key):
                self._set_status(key, "active", time)
            case r.GameScheduled():
                self._schedule(event, time)
            case r.GameCounted():
                self._count(event)
            case r.TournamentFinished():
                state.status, state.ended_at = "finished", time
            case r.TournamentCancelled():
                state.status, state.ended_at = "cancelled", time

    def _set_status(self, key: str, status: Literal["active", "resting", "withdrawn"], time: int) -> None:
        entrant = self.state.entrants[key]
        entrant.status, entrant.status_since = status, time

    def _drop_oldest_withdrawn(self) -> None:
        """A bot that comes back finds its record, but a ladder keeps only so many."""
        entrants = self.state.entrants
        withdrawn = [key for key, one in entrants.items() if one.status == "withdrawn"]
        if len(withdrawn) > MOST_ENTRANTS:
            del entrants[gone := min(withdrawn, key=lambda key: entrants[key].status_since)]
            for entrant in entrants.values():
                entrant.against.pop(gone, None)

    def _schedule(self, game: r.GameScheduled, time: int) -> None:
        state = self.state
        state.running[game.number] = game.seats
        if game.number < state.next_number:
            state.passed_over.remove(game.number)
        else:
            state.passed_over += range(state.next_number, game.number)
            state.next_number = game.number + 1
        if self.setup.games_per_hour:
            # A game that is a little late does not put the next one back, and a long pause is not made up.
            gap = round(3_600_000 / self.setup.games_per_hour)
            state.next_game_at = max(state.next_game_at, time - min(gap // 2, 1000)) + gap

    def _count(self, game: r.GameCounted) -> None:
        state = self.state
        del state.running[game.number]
        state.finished += 1
        state.recent = [game, *state.recent][:RECENT_GAMES]
        if not game.ranks or not state.entrants.keys() >= set(game.seats):
            state.aborted += 1
            return
        forfeited = {game.seats[seat] for seat in game.forfeits}
        points = points_of({game.seats[seat] for seat in game.winners} - forfeited)
        entrants = {key: state.entrants[key] for key in game.seats}
        for key, entrant in entrants.items():
            entrant.games += 1
            entrant.wins += key in points
            entrant.points += points.get(key, 0)
            entrant.forfeits += key in forfeited
            entrant.forfeits_in_a_row = entrant.forfeits_in_a_row + 1 if key in forfeited else 0
        if self.setup.cooperative:
            skills = [ladder.after_cooperative_game(one.skill, bool(points)) for one in entrants.values()]
        else:
            for (key, rank), (other, other_rank) in permutations(zip(game.seats, game.ranks, strict=True), 2):
                games, score = entrants[key].against.get(other, (0, 0.0))
                entrants[key].against[other] = (
                    games + 1,
                    score + (rank < other_rank) + (rank == other_rank) / 2,
                )
            skills = [one.skill for one in entrants.values()]
            if self.is_ladder and len(skills) > 1:
                skills = ladder.after_game(skills, game.ranks)
        for entrant, skill in zip(entrants.values(), skills, strict=True):
            entrant.skill = skill
