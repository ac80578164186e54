"""How soon a stored move is answered, by a built-in opponent and by a call to a bot.

python -m benchmarks.latency
"""

import statistics
import time
from datetime import datetime
from random import Random

import click

from benchmarks.meters import Targets
from tests.harness.api import HUMAN, Api, ai, ok
from tests.harness.hooks import Hook
from tests.harness.processes import Server
from tests.harness.waiting import wait_until

GAMES = 5
HANGING_BOTS = 50


def opponent_ms(api: Api) -> float:
    """From posting the move that ends a turn to reading the opponent's first move, as a client sees it."""
    waits = []
    for _ in range(GAMES):
        game = api.create(seats=[HUMAN, ai("random")])
        while (mine := game.wait_for(lambda g: g["to_move"] != [1], 0))["status"] == "running":
            started = time.perf_counter()
            after = ok(game.move(0, mine["you"]["legal_moves"][-1]))["game"]
            if after["to_move"] == [1]:
                game.read(after=after["version"], wait=10)
                waits.append(time.perf_counter() - started)
    return statistics.median(waits) * 1000


def bot_games(api: Api) -> tuple[float, float]:
    """Between healthy bots: ms from a move's time in the log to the next call, and seconds a game."""
    delays, durations, rng = [], [], Random(0)

    def answer(call):
        stored = datetime.fromisoformat(call.data["events"][-1]["time"]).timestamp()
        delays.append(time.time() - stored)
        return 200, {"move": rng.choice(call.legal_moves)}

    with Hook(turn_requested=answer) as hook:
        seat = hook.register(api).seat()
        for played in range(1, GAMES + 1):
            started = time.perf_counter()
            api.create(seats=[seat, seat])
            hook.wait_for("game.finished", 2 * played)
            durations.append(time.perf_counter() - started)
    return statistics.median(delays) * 1000, statistics.median(durations)


def beside_hanging_bots(api: Api) -> float:
    with Hook() as hook:
        hook.answers["turn_requested"] = hook.hang
        for number in range(HANGING_BOTS):
            bot = hook.register(api, url=f"{hook.url}/{number}")
            api.create(seats=[bot.seat(move_seconds=600), HUMAN])
        wait_until(lambda: len(hook.of_type("turn.requested")) == HANGING_BOTS)
        return bot_games(api)[1]


@click.command()
def main() -> None:
    """Time whole games of Photosynthesis on one server."""
    with Server(web_processes=2) as server, Targets() as targets:
        api = Api(server.url)
        targets.at_most("A random opponent answers, median ms", opponent_ms(api), 50)
        delay, alone = bot_games(api)
        targets.at_most("From a stored move to the next bot's call, median ms", delay, 30)
        click.echo(f"A game between two bots, alone: {alone:.2f} s")
        targets.at_most(
            f"The same beside {HANGING_BOTS} hanging bots, times as long", beside_hanging_bots(api) / alone, 2
        )


if __name__ == "__main__":
    main()
