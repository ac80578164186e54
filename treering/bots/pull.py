"""A bot that asks the server for its turns."""

import threading
import time
from collections.abc import Hashable
from contextlib import suppress
from typing import cast

from treering.bots.function import BotFailed
from treering.bots.runner import BotRunner, log
from treering.client.problems import Problem, Unreachable
from treering.client.remote_bot import RemoteBot
from treering.client.remote_game import STALE_CODES
from treering.client.transport import RETRY_STATUSES
from treering.wire import ANSWERS, Json, Move, Turn

POLL_SECONDS = 25
BUSY_POLL_SECONDS = 0.1
"""The pause between polls while a decision is pending, when the server answers each poll at once."""


class PullBot:
    """Polls for turns. Each decision gets a thread, so that a slow one holds up no other game."""

    def __init__(self, runner: BotRunner, bot: RemoteBot) -> None:
        self.runner, self.bot = runner, bot
        self._started: set[Hashable] = set()
        self._answered = threading.Event()

    def run(self) -> None:
        """Play until the server refuses the bot itself, which raises `Problem`."""
        while True:
            self._answered.clear()
            try:
                pending = {
                    _decision_key(call["data"]["game"]): call["data"] for call in self.bot.turns(POLL_SECONDS)
                }
            except Unreachable:
                continue
            except Problem as problem:
                if problem.status < 500 and problem.status not in RETRY_STATUSES:
                    raise
                log.warning("%s", problem)
                time.sleep(1)
                continue
            self._started.intersection_update(pending)
            for key in pending.keys() - self._started:
                self._started.add(key)
                threading.Thread(target=self._decide, args=[key, pending[key]], daemon=True).start()
            if pending:
                self._answered.wait(BUSY_POLL_SECONDS)

    def _decide(self, key: Hashable, data: Json) -> None:
        try:
            with suppress(BotFailed):  # It has been logged, and the turn will time out.
                self._answer(key, data)
        except (Problem, Unreachable) as error:
            log.warning("Game %s: %s", data["game"]["id"], error)
            time.sleep(1)
            self._started.discard(key)
        finally:
            self._answered.set()

    def _answer(self, key: Hashable, data: Json) -> None:
        remote, refusals = self.runner.remote(data["game"]), 0
        while refusals < ANSWERS and _decision_key(data["game"]) == key:
            version, optional = data["game"]["version"], data["game"]["you"]["decision"] is None
            move = self.runner.decide(data)
            if move is None and optional:
                return
            try:
                remote.answer(cast(Turn, data), cast(Move, move))
                return
            except Problem as problem:
                if problem.code in STALE_CODES:
                    if not optional:
                        log.warning("Game %s: the answer came too late: %s", remote.id, problem.detail)
                    return
                if problem.code not in ("illegal_move", "invalid_request"):
                    raise
                error = {"code": problem.code, "detail": problem.detail}
            data = data | {"game": remote.get(), "error": error}
            # Where seats act at once, another's move may have spoiled the answer, which is no fault.
            refusals += data["game"]["version"] == version
        if refusals == ANSWERS:
            log.warning("Game %s: giving up on this decision: %s", remote.id, data["error"]["detail"])


def _decision_key(game: Json) -> Hashable:
    """Return a key that identifies one decision, or one chance to react."""
    you = game["you"]
    return game["id"], you["seat"], you["decision"] or game["version"]
