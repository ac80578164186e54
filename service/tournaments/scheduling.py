"""Choosing a tournament's next games: those that its concurrency, its pace and its bots have room for."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from service.bots.capacity import BotCapacity
from service.bots.registry import Bots
from service.clock import now
from service.tournaments import records as r
from service.tournaments.state import Tournament
from treering.tournaments.ladder import next_seating

MOST_PASSED_OVER = 256
"""How many games may wait for busy bots while later ones are played."""

_rng = Random()


class Scheduler:
    """Decides once, on one version of a tournament."""

    def __init__(self, tournament: Tournament, bots: Bots, capacity: BotCapacity) -> None:
        self._tournament, self._bots, self._capacity = tournament, bots, capacity
        self._rooms: dict[str, int | None] = {}

    def decide(self) -> list[r.Event]:
        tournament, state = self._tournament, self._tournament.state
        free = tournament.setup.concurrency - len(state.running)
        if state.status != "running" or free <= 0:
            return []
        if tournament.is_ladder:
            return self._next_on_ladder() if now() >= state.next_game_at else []
        if state.finished == tournament.schedule().total:
            return [r.TournamentFinished()]
        return list(self._next_in_schedule(free))

    def _next_in_schedule(self, free: int) -> Iterator[r.GameScheduled]:
        state, schedule = self._tournament.state, self._tournament.schedule()
        entrants, waiting = list(state.entrants), 0
        for number in chain(state.passed_over, range(state.next_number, schedule.total)):
            seats = tuple(entrants[entrant] for entrant in schedule.seating(number))
            if all(map(self._has_room, seats)):
                for key in set(seats):
                    self._rooms[key] = (room := self._rooms[key]) and room - 1
                yield r.GameScheduled(number, seats)
                free -= 1
            else:
                waiting += 1
            if not free or waiting > MOST_PASSED_OVER:
                return

    def _next_on_ladder(self) -> list[r.Event]:
        """Choose among all who are active, and again without any that turns out to be busy or gone."""
        setup, state = self._tournament.setup, self._tournament.state
        skills = {key: one.skill for key, one in state.entrants.items() if one.status == "active"}
        needed = 1 if setup.cooperative else setup.seats
        events: list[r.Event] = []
        while len(skills) >= needed:
            chosen = next_seating(skills, needed, _rng)
            gone = [key for key in chosen if self._is_gone(key)]
            events += map(r.EntrantWithdrawn, gone)
            unable = [key for key in chosen if key in gone or not self._has_room(key)]
            if not unable:
                return [*events, r.GameScheduled(state.next_number, tuple(chosen * (setup.seats // needed)))]
            for key in unable:
                del skills[key]
        return events

    def _is_gone(self, key: str) -> bool:
        """Whether this is a bot that was deleted, gave up the game, or took back the host's invite."""
        if not key.startswith("bot:"):
            return False
        bot = self._bots.find(key.removeprefix("bot:"))
        if bot is None or self._tournament.setup.kind not in bot.kinds:
            return True
        invited_at = self._tournament.state.entrants[key].invited_at
        return invited_at is not None and not bot.still_accepts(invited_at)

    def _has_room(self, key: str) -> bool:
        if key not in self._rooms:
            tournament = self._tournament
            bot = self._bots.find(key.removeprefix("bot:")) if key.startswith("bot:") else None
            # A game that another worker has scheduled may not be made yet.
            promised = [
                tournament.game_id(n) for n, seats in tournament.state.running.items() if key in seats
            ]
            self._rooms[key] = self._capacity.room(bot, promised) if bot else None
        return self._rooms[key] != 0
