"""For `faults` and `upgrade`: clients that keep playing while the server's processes come and go.

They send each request again, with its idempotency key, until it is confirmed or refused. So afterwards a
log must hold exactly the moves that were confirmed, which `game_audit` checks.
"""

import os
import random
from collections import Counter
from contextlib import suppress
from itertools import cycle

import httpx

from tests.harness.api import HUMAN, Api, Game, ok
from tests.harness.waiting import wait_until

KINDS = {"photosynthesis": {}, "solstice": {"target": 1}}
PATIENCE = 120
"""The seconds for which a request may fail. A game may stand still for half as long."""


def choose(moves, rng=random):
    """Any move, but a card if one fits. Seats that draw at random can make a deal last for thousands."""
    return rng.choice([move for move in moves if move["type"] == "play"] or moves)


def wait_for(game, condition):
    """Like `Game.wait_for`, but it allows for a web role that stops, and so ends a long poll early."""
    document, seconds = game.read(), PATIENCE // 2

    def newer():
        latest = game.read(after=document["version"], wait=seconds)
        return latest["version"] > document["version"] and latest

    while not condition(document):
        document = wait_until(newer, seconds)
    return document


class Insistent(Api):
    """Sends a request to each of `urls` in turn, until one has either taken it or refused it.

    It drops the share `loss` of the answers to its POSTs, as a network may after the server has acted.
    """

    def __init__(self, *urls, loss=0.0, **headers):
        super().__init__(urls[0], **headers)
        self.repeats = Counter()
        """How many requests were sent again, for each reason."""
        self._urls, self._loss = cycle(urls), loss

    def request(self, method, path, token=None, **more):
        more["key"] = os.urandom(16).hex()

        def settled():
            reason = "no answer"
            with suppress(httpx.TransportError):
                answer = Api.request(self, method, next(self._urls) + path, token, **more)
                if answer.status_code == 503:
                    reason = "503"
                elif method == "POST" and random.random() < self._loss:
                    reason = "answer dropped"
                else:
                    return [answer]
            self.repeats[reason] += 1
            return None

        return wait_until(settled, PATIENCE, interval=0.1)[0]


class Player:
    """Plays seats 0 and 1 of one game after another. `settings` go into each new game."""

    def __init__(self, api, opponents, rng, pause, **settings):
        self.api = api
        self.confirmed: dict[Game, list] = {}
        """For each game, the events in the answer to each of its moves."""
        self.moves = 0
        self._opponents, self._rng, self._pause, self._settings = opponents, rng, pause, settings

    def play_until(self, calm):
        """Once `calm` is set, finish the game in hand with no more pauses."""
        while not calm.is_set():
            kind = self._rng.choice(list(KINDS))
            settings = {"kind": kind, "options": KINDS[kind], "seed": self._rng.getrandbits(32)}
            game = self.create(self._opponents, **settings | self._settings)
            self.confirmed[game] = []
            self._play(game, calm)

    def create(self, opponents, **settings):
        return self.api.create(seats=[HUMAN, HUMAN, *opponents], **settings)

    def before_move(self, game, document, seat):
        """A place for a subclass's own checks."""

    def _play(self, game, calm):
        def awaits_us(document):
            return document["status"] != "running" or {0, 1} & set(document["to_move"])

        while (document := wait_for(game, awaits_us))["status"] == "running":
            seat = min(document["to_move"])
            self.before_move(game, document, seat)
            mine = game.read(seat)
            if not (moves := mine["you"]["legal_moves"]) and mine["version"] > document["version"]:
                continue  # Another seat has just ended the turn, or the game.
            # With no precondition, only the idempotency key keeps a retry from playing twice.
            answer = game.move(seat, choose(moves, self._rng))
            if answer.status_code not in (409, 422):  # Otherwise another seat got in first.
                self.confirmed[game].append(ok(answer)["events"])
                self.moves += 1
            calm.wait(self._pause)
