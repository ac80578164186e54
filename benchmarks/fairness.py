"""Whether bots and people pay for the server's delay: beside slow bots and crowds of AIs, and in outages.

python -m benchmarks.fairness [LOAD ...]
"""

import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import datetime

import click

from benchmarks.meters import Targets
from tests.harness.api import HUMAN, Api, Game, ai, ok
from tests.harness.hooks import Hook, first_legal_move
from tests.harness.processes import Server, Worker

BOT_SECONDS = 5
CROWD = 300


def taking(seconds: float) -> Hook:
    """A bot that thinks for so long."""

    def answer(call):
        hook.closing.wait(seconds)
        return first_legal_move(call)

    hook = Hook(turn_requested=answer)
    return hook


@contextmanager
def playing(api: Api, count: int, kind: str, seats: list[dict], **more: object) -> Iterator[list[Game]]:
    with ThreadPoolExecutor(8) as pool:
        games = list(pool.map(lambda _: api.create(kind, seats, **more), range(count)))
        yield games
        list(pool.map(lambda game: game.post("/abort", "host"), games))


@contextmanager
def bot_games(api: Api, hook: Hook, count: int, move_seconds: int = BOT_SECONDS) -> Iterator[list[Game]]:
    bot = hook.register(api)
    with playing(api, count, "photosynthesis", [bot.seat(move_seconds), ai()], on_timeout="resign") as games:
        yield games
        ok(api.request("DELETE", bot.path, bot.token), 204)  # Or its notices would be retried for minutes.


def report_forfeits(targets: Targets, load: str, games: list[Game]) -> None:
    """Wait until each game has gone a round further or has ended, and count those that were lost on time."""
    for game, version in [(game, game.read()["version"]) for game in games]:
        game.wait_for(lambda document, then=version: document["version"] > then + 4 or document["result"])
    lost = sum(any(event["type"] == "clock_expired" for event in game.events()) for game in games)
    targets.at_most(f"{load}: games lost on time, of {len(games)}", lost, 0)


def slow_bots(server: Server, api: Api, targets: Targets) -> None:
    with ExitStack() as stack:
        for _ in range(9):
            stack.enter_context(bot_games(api, stack.enter_context(taking(20)), 60, move_seconds=60))
        games = stack.enter_context(bot_games(api, stack.enter_context(taking(0)), 5))
        report_forfeits(targets, "A quick bot beside nine that take 20 s in 60 games each", games)


def busy_bot(server: Server, api: Api, targets: Targets) -> None:
    with taking(2) as hook, bot_games(api, hook, 200) as games:
        report_forfeits(targets, "A bot that takes 2 s of its 5", games)


def redis_stopped(server: Server, api: Api, targets: Targets) -> None:
    with taking(0.5) as hook, bot_games(api, hook, 30) as games:
        redis = server.pids()["redis"]
        os.kill(redis, signal.SIGSTOP)
        try:
            time.sleep(20)
        finally:
            os.kill(redis, signal.SIGCONT)
        report_forfeits(targets, "Redis stopped for 20 s", games)


def worker_killed(server: Server, api: Api, targets: Targets) -> None:
    second = Worker(server.redis_url, only=["calls"])
    with second, taking(0.5) as hook, bot_games(api, hook, 30) as games:
        time.sleep(1)
        os.kill(second.pids()["calls"], signal.SIGKILL)
        second.kill()
        report_forfeits(targets, "One of two calls workers killed", games)


def time_of(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()


def clock_late_ms(api: Api) -> float:
    game = api.create(seats=[{"type": "human", "move_seconds": 0.2}, HUMAN], on_timeout="resign")
    game.wait_for(lambda document: document["result"])
    (expired,) = (event for event in game.events() if event["type"] == "clock_expired")
    return (time_of(expired["time"]) - time_of(game.created["game"]["seats"][0]["deadline"])) * 1000


def answer_ms(api: Api, level: str) -> float:
    """From posting a person's move to reading the opponent's, as a client sees it."""
    game = api.create(seats=[HUMAN, ai(level)])
    move = game.read(0)["you"]["legal_moves"][0]
    started = time.perf_counter()
    game.read(after=ok(game.move(0, move))["game"]["version"], wait=30)
    waited = time.perf_counter() - started
    ok(game.post("/abort", "host"))
    return waited * 1000


@contextmanager
def crowd(api: Api, targets: Targets, level: str) -> Iterator[None]:
    with playing(api, CROWD, "mariposas", [ai(level)] * 4) as games:
        yield
        running = sum(game.read()["status"] == "running" for game in games)
        targets.at_least(f"Games between {level} AIs that ran throughout", running, CROWD)


def medium_ais(server: Server, api: Api, targets: Targets) -> None:
    with crowd(api, targets, "medium"):
        targets.at_most("A clock is late, worst of 15, ms", max(clock_late_ms(api) for _ in range(15)), 200)
        worst = max(answer_ms(api, "easy") for _ in range(15))
        targets.at_most("easy answers a person, worst of 15, ms", worst, 200)


def hard_ais(server: Server, api: Api, targets: Targets) -> None:
    with crowd(api, targets, "hard"):
        targets.at_most("A clock is late, worst of 5, ms", max(clock_late_ms(api) for _ in range(5)), 200)
        worst = max(answer_ms(api, "hard") for _ in range(5))
        targets.at_most("hard answers a person, worst of 5, ms", worst, 2000)


LOADS: dict[str, Callable[[Server, Api, Targets], None]] = {
    load.__name__: load for load in (slow_bots, busy_bot, medium_ais, hard_ais, worker_killed, redis_stopped)
}


@click.command()
@click.argument("loads", nargs=-1, type=click.Choice(list(LOADS)))
def main(loads: tuple[str, ...]) -> None:
    """Put these loads, or all of them, on one server in turn."""
    with Targets() as targets, Server(web_processes=2, thinkers=2) as server:
        for name in loads or LOADS:
            LOADS[name](server, Api(server.url, Connection="close"), targets)


if __name__ == "__main__":
    main()
