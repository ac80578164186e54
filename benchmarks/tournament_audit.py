"""For `faults`: a round robin that runs while the server's processes are killed."""

import json
from collections import Counter
from contextlib import suppress
from itertools import permutations

from tests.harness.api import ai
from tests.harness.tournaments import Tournament, entrant, recount, seating_of, standings_of
from tests.harness.waiting import wait_until

_LEVELS = ("random", "easy")


class TournamentAudit:
    """Its bot sits in two games at most, so that the waiting for a bot is put through the kills too."""

    def __init__(self, api, hook, rounds):
        bot = hook.register(api, max_games=2)
        self._schedule = Counter(dict.fromkeys(permutations((bot.id, *_LEVELS), 2), rounds))
        entrants = [entrant(bot), *map(ai, _LEVELS)]
        self._cup = Tournament.start(api, entrants, rounds=rounds, concurrency=3)
        self.games = self._schedule.total()

    def counted(self):
        return self._cup.read()["games"]["finished"]

    def faults(self, patience):
        """Wait for its end, and compare it with the bulk export of its games."""
        last = self._cup.end()
        with suppress(TimeoutError):
            wait_until(lambda: len(self._exported()) >= self.games, patience, interval=0.5)
        logs = self._exported()
        played, recounted, standings = Counter(map(seating_of, logs)), recount(logs), standings_of(last)
        return {
            "games of the tournament never played": (self._schedule - played).total(),
            "games of the tournament beyond its schedule": (played - self._schedule).total(),
            "games of the tournament aborted": last["games"]["aborted"],
            "rows of its standings that differ from a recount": sum(
                standings.get(one) != recounted.get(one) for one in standings | recounted
            ),
        }

    def _exported(self):
        answer = self._cup.api.get("/v1/games/export", tournament=self._cup.id)
        return [json.loads(line)["events"] for line in answer.raise_for_status().content.splitlines()]
