"""Whoever decides for a seat in the arena."""

import time
from abc import ABC, abstractmethod
from random import Random
from typing import Any

from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.games.records import Move
from treering.games.refusals import Fault, InvalidRequest, Refusal
from treering.offline.playthrough import Playthrough
from treering.table.log import Json
from treering.table.seats import Level
from treering.table.times import rfc3339
from treering.wire import ANSWERS


class Failure(Exception):
    """A player gave no move that could be played. `more` may hold a traceback."""

    def __init__(self, summary: str, more: str = "") -> None:
        super().__init__(summary)
        self.summary, self.more = summary, more


class Player(ABC):
    """It lives as long as its worker process, and plays one game after another."""

    clock = staticmethod(time.perf_counter)
    """What its thinking is timed with."""

    def sit(self, game: Playthrough, seat: int, seed: bytes) -> None:
        self.game, self.seat = game, seat

    @abstractmethod
    def decide(self, optional: bool) -> Move | None:
        """A legal move, or None to let an optional one go by. It may raise `Failure`."""

    def leave(self) -> None:  # noqa: B027
        """Hear that the game has ended."""

    def close(self) -> None:  # noqa: B027
        """Give back what it holds, after its last game."""


class BuiltIn(Player):
    # CPU time, so that a busy machine makes a batch slower and not weaker.
    clock = staticmethod(time.process_time)

    def __init__(self, level: Level, think_ms: int, iterations: int | None) -> None:
        self.level = level
        self.budget = Budget(think_ms / 1000, iterations, clock=time.process_time)

    def sit(self, game: Playthrough, seat: int, seed: bytes) -> None:
        super().sit(game, seat, seed)
        self.rng = Random(seed)

    def decide(self, optional: bool) -> Move | None:
        return choose(self.level, self.game.rules, self.game.sight(self.seat), self.rng, self.budget)


class Guest(Player):
    """A bot that is asked in JSON, against the clock, and whose answers may be anything."""

    def __init__(self, move_seconds: float) -> None:
        self.move_seconds = move_seconds

    @abstractmethod
    def ask(self, optional: bool, error: Json | None, deadline: float) -> object:
        """The bot's answer, by `deadline` on the clock of `time.time`, or raise `Failure`."""

    def move_in(self, answer: Any) -> object:
        """The move that an answer holds, as data, or raise `InvalidRequest`."""
        return answer

    def decide(self, optional: bool) -> Move | None:
        deadline, error = time.time() + self.move_seconds, None
        for _ in range(ANSWERS):
            answer = self.ask(optional, error, deadline)
            try:
                move = self.move_in(answer)
                return None if move is None and optional else self._checked(move)
            except Refusal as refusal:
                error = {"code": refusal.code, "detail": refusal.detail}
                why = f"{refusal.detail} ({refusal.code})"
        raise Failure(f"its answer was refused {ANSWERS} times", f"The last was {answer!r:.200}: {why}")

    def _checked(self, answer: object) -> Move:
        if answer is None:
            raise InvalidRequest(Fault("/move", "it is this seat's turn, so it must give a move"))
        move = self.game.read_move(answer)
        self.game.rules.check(self.game.state, self.seat, move)
        return move

    def turn(self, skip: int, error: Json | None, deadline: float) -> Json:
        turn = self.game.news(self.seat, skip)
        # Seats are asked one at a time here, so each gets its whole time from the moment of asking.
        turn["deadline"] = rfc3339(int(deadline * 1000))
        if self.seat in turn["game"]["to_move"]:
            turn["game"]["seats"][self.seat]["deadline"] = turn["deadline"]
        return turn | {"error": error} if error else turn

    def too_slow(self) -> Failure:
        return Failure(f"it gave no answer within {self.move_seconds:g} s (--move-seconds)")
