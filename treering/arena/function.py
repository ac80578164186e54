"""A player that is a Python function.

The function runs in a process of its own, so that it can be killed if it stalls and cannot crash the
arena. That also keeps the globals of two seats apart.
"""

import os
import subprocess
import sys
import time
from queue import Empty
from typing import Any

from treering.arena.channel import Channel
from treering.arena.function_process import GRACE_SECONDS
from treering.arena.plan import CannotPlay
from treering.arena.player import BotPlayer, PlayerFailed
from treering.games.records import Move
from treering.offline.playthrough import Playthrough
from treering.table.log import Json

LOADING_SECONDS = 120
"""Generous, since a module may load a model as it is imported."""


class FunctionPlayer(BotPlayer):
    def __init__(self, name: str, move_seconds: float) -> None:
        super().__init__(move_seconds)
        self.name = name
        self._start()

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-Pum", "treering.arena.function_process", self.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"PYTHONHASHSEED": "0", **os.environ},
        )
        assert self._process.stdin
        assert self._process.stdout
        self._channel = Channel(self._process.stdout, self._process.stdin)
        try:
            self._exchange(None, time.time() + LOADING_SECONDS)
        except PlayerFailed as failure:
            self.close()
            raise CannotPlay(f"{self.name}: {failure.summary}\n{failure.details}".strip()) from None

    def start_game(self, game: Playthrough, seat: int, seed: bytes) -> None:
        super().start_game(game, seat, seed)
        self._seed = seed
        self._sent = 0

    def decide(self, optional: bool) -> Move | None:
        if self._channel.closed:  # Before the clock starts: loading is not thinking.
            self._start()
            self._sent = 0
        return super().decide(optional)

    def ask(self, optional: bool, error: Json | None, deadline: float) -> object:
        turn = self.turn(self._sent, error, deadline)
        request = {"turn": turn, "seed": None if self._sent else self._seed.hex()}
        self._sent += len(turn["events"])
        return self._exchange(request, deadline)["move"]

    def _exchange(self, request: Json | None, deadline: float) -> Any:
        try:
            if request:
                self._channel.send(request)
            reply = self._channel.receive(max(deadline - time.time(), 0))
        except Empty:
            self.close()
            late = self.timed_out() if request else PlayerFailed(f"it did not load in {LOADING_SECONDS} s")
            raise late from None
        except (EOFError, OSError):
            self.close()
            raise PlayerFailed(f"its process ended with status {self._process.returncode}") from None
        if "failure" in reply:
            raise PlayerFailed(reply["failure"], reply["traceback"])
        return reply

    def close(self) -> None:
        self._channel.close()
        try:
            self._process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
