"""A bot that asks the server for its turns."""

import threading
import time
from collections.abc import Hashable
from contextlib import suppress
from typing import cast

from treering.bots.function import BotFailed
from treering.bots.mind import Mind, log
from treering.client.problems import Problem, Unreachable
from treering.client.remote_bot import RemoteBot
from treering.client.remote_game import OVERTAKEN
from treering.client.transport import PASSING
from treering.wire import ANSWERS, Json, Move, Turn

POLL_SECONDS = 25
GLANCE_SECONDS = 0.1
"""A poll does not wait while a decision is owed, so this is how often we look for others meanwhile."""


class Puller:
    """Each decision gets a thread, so that a long think in one game holds up no other."""

    def __init__(self, mind: Mind, bot: RemoteBot) -> None:
        self.mind, self.bot = mind, bot
        self._taken: set[Hashable] = set()
        self._answered = threading.Event()

    def run(self) -> None:
        """Play until the server refuses the bot itself, which raises `Problem`."""
        while True:
            self._answered.clear()
            try:
                owed = {
                    _identity(call["data"]["game"]): call["data"] for call in self.bot.turns(POLL_SECONDS)
                }
            except Unreachable:
                continue
            except Problem as problem:
                if problem.status < 500 and problem.status not in PASSING:
                    raise
                log.warning("%s", problem)
                time.sleep(1)
                continue
            self._taken.intersection_update(owed)
            for identity in owed.keys() - self._taken:
                self._taken.add(identity)
                threading.Thread(target=self._take, args=[identity, owed[identity]], daemon=True).start()
            if owed:
                self._answered.wait(GLANCE_SECONDS)

    def _take(self, identity: Hashable, data: Json) -> None:
        try:
            with suppress(BotFailed):  # It has been shown, and the clock will see to the turn.
                self._answer(identity, data)
        except (Problem, Unreachable) as error:
            log.warning("Game %s: %s", data["game"]["id"], error)
            time.sleep(1)
            self._taken.discard(identity)
        finally:
            self._answered.set()

    def _answer(self, identity: Hashable, data: Json) -> None:
        remote, refusals = self.mind.remote(data["game"]), 0
        while refusals < ANSWERS and _identity(data["game"]) == identity:
            version, optional = data["game"]["version"], data["game"]["you"]["decision"] is None
            move = self.mind.decide(data)
            if move is None and optional:
                return
            try:
                remote.answer(cast(Turn, data), cast(Move, move))
                return
            except Problem as problem:
                if problem.code in OVERTAKEN:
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


def _identity(game: Json) -> Hashable:
    """What tells one decision, or one chance to react, from the next."""
    you = game["you"]
    return game["id"], you["seat"], you["decision"] or game["version"]
