"""The arena's players: their interface, the built-in AI, and what function and URL bots share."""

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


class PlayerFailed(Exception):
    """A player gave no legal move. `details` may hold a traceback."""

    def __init__(self, summary: str, details: str = "") -> None:
        super().__init__(summary)
        self.summary, self.details = summary, details


class Player(ABC):
    """Chooses the moves of one entrant. Each worker process reuses it from game to game."""

    clock = staticmethod(time.perf_counter)
    """Measures the time of its decisions."""

    def start_game(self, game: Playthrough, seat: int, seed: bytes) -> None:
        self.game, self.seat = game, seat

    @abstractmethod
    def decide(self, optional: bool) -> Move | None:
        """Return a legal move, or None to decline an optional one. Raise `PlayerFailed` otherwise."""

    def end_game(self) -> None:  # noqa: B027
        """Called when the game has ended."""

    def close(self) -> None:  # noqa: B027
        """Release its process or connections, after its last game."""


class AiPlayer(Player):
    # CPU time, so that a busy machine makes a batch slower and not weaker.
    clock = staticmethod(time.process_time)

    def __init__(self, level: Level, think_ms: int, iterations: int | None) -> None:
        self.level = level
        self.budget = Budget(think_ms / 1000, iterations, clock=time.process_time)

    def start_game(self, game: Playthrough, seat: int, seed: bytes) -> None:
        super().start_game(game, seat, seed)
        self.rng = Random(seed)

    def decide(self, optional: bool) -> Move | None:
        return choose(self.level, self.game.rules, self.game.observation(self.seat), self.rng, self.budget)


class BotPlayer(Player):
    """A user's bot. It is asked in JSON, has a time limit, and its answers are checked."""

    def __init__(self, move_seconds: float) -> None:
        self.move_seconds = move_seconds

    @abstractmethod
    def ask(self, optional: bool, error: Json | None, deadline: float) -> object:
        """Return the bot's answer by `deadline` (a `time.time` value), or raise `PlayerFailed`."""

    def extract_move(self, answer: Any) -> object:
        """Return the unchecked move in an answer, or raise `InvalidRequest`."""
        return answer

    def decide(self, optional: bool) -> Move | None:
        deadline, error = time.time() + self.move_seconds, None
        for _ in range(ANSWERS):
            answer = self.ask(optional, error, deadline)
            try:
                move = self.extract_move(answer)
                return None if move is None and optional else self._checked(move)
            except Refusal as refusal:
                error = {"code": refusal.code, "detail": refusal.detail}
                why = f"{refusal.detail} ({refusal.code})"
        raise PlayerFailed(f"its answer was refused {ANSWERS} times", f"The last was {answer!r:.200}: {why}")

    def _checked(self, answer: object) -> Move:
        if answer is None:
            raise InvalidRequest(Fault("/move", "it is this seat's turn, so it must give a move"))
        move = self.game.read_move(answer)
        self.game.rules.check(self.game.state, self.seat, move)
        return move

    def turn(self, skip: int, error: Json | None, deadline: float) -> Json:
        turn = self.game.turn(self.seat, skip)
        # Seats are asked one at a time here, so each gets its whole time from the moment of asking.
        turn["deadline"] = rfc3339(int(deadline * 1000))
        if self.seat in turn["game"]["to_move"]:
            turn["game"]["seats"][self.seat]["deadline"] = turn["deadline"]
        return turn | {"error": error} if error else turn

    def timed_out(self) -> PlayerFailed:
        return PlayerFailed(f"it gave no answer within {self.move_seconds:g} s (--move-seconds)")
