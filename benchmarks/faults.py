"""Kill a server's processes under load, and then audit every game: `python -m benchmarks.faults`.

Players retry each request with its idempotency key until it is confirmed or refused. So afterwards a log
must hold exactly the moves that were confirmed, each with the very events that its answer showed. The
feed must hold each command once. Games move to the archive, on PostgreSQL, as soon as they end. A
tournament must play its schedule, and count each game once. One seat of each game is played with a
seat's token, and the other with a player's, whose `turns` must list each turn.
"""

import os
import random
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import click
import psutil
from redis import Redis

from benchmarks.feed_audit import FeedAudit
from benchmarks.game_audit import player_faults, store_faults
from benchmarks.insistent import PATIENCE, Insistent, Player, choose
from benchmarks.tournament_audit import TournamentAudit
from cli.launcher.private_redis import private_redis
from service.root import Service
from service.settings import Settings
from tests.harness.api import HUMAN, Api, ai
from tests.harness.hooks import Hook
from tests.harness.players import Person
from tests.harness.postgres import Postgres
from tests.harness.processes import Server
from tests.harness.waiting import wait_until

TARGETS = ("web process", "web", "dispatcher", "think", "chores", "calls", "redis", "postgresql")
"""The archiver is a thread of `chores`, and is killed with it."""


class RegisteredPlayer(Player):
    """Plays seat 0 with a player's token."""

    def __init__(self, api, *how):
        super().__init__(api, *how)
        self.person = Person(api)
        self.turns_unlisted = 0

    def create(self, opponents, **settings):
        return self.person.create(HUMAN, *opponents, **settings)

    def before_move(self, game, document, seat):
        if seat == 0 and game.id not in self.person.to_move_in():
            self.turns_unlisted += game.read()["version"] == document["version"]


def kill(server, postgres, target, rng):
    if target == "postgresql":
        postgres.crash()
        time.sleep(rng.uniform(0, 2))
        return postgres.start()

    def victim():
        with suppress(KeyError, IndexError, psutil.NoSuchProcess):
            pid = rng.choice(server.pool_pids("web")) if target == "web process" else server.pids()[target]
            # One that is still loading has no connection, and its death would prove little.
            return psutil.Process(pid).net_connections("all") and pid

    return os.kill(wait_until(victim, PATIENCE, interval=0.1), signal.SIGKILL)


def wreak_havoc(server, postgres, broker, players, playing, kills, rng):
    def moves():
        for failed in (future for future in playing if future.done()):
            failed.result()
        return sum(player.moves for player in players)

    done, targets = Counter(), []
    while done.total() < kills:
        # Every kill lands on a server that is taking moves.
        wait_until(lambda enough=moves() + 10: moves() >= enough, PATIENCE)  # noqa: B008
        time.sleep(rng.uniform(0, 1))
        targets = targets or rng.sample(TARGETS, len(TARGETS))
        kill(server, postgres, target := targets.pop(), rng)
        done[target] += 1
        if done.total() % 3 == 0:  # Often while a queue's worker is dead, and so has tasks waiting.
            time.sleep(rng.uniform(0, 0.5))
            broker.flushall()
    return done


@click.command()
@click.option("--kills", default=len(TARGETS), show_default=True)
@click.option("--seed", default=1, show_default=True, help="Of the games and the order of kills")
@click.option("--players", "count", default=12, show_default=True, help="How many games run at once")
@click.option("--pause", default=0.05, show_default=True, help="Seconds between one player's moves")
def main(kills, seed, count, pause):
    rng, calm, started = random.Random(seed), threading.Event(), time.monotonic()
    with (
        tempfile.TemporaryDirectory() as folder,
        private_redis(Path(folder)) as broker,
        Postgres() as postgres,
        Server(
            database_url=postgres.new_database(),
            archive_after_seconds=0,
            broker_url=broker.url,
            web_processes=2,
            think_ms=5,
        ) as server,
        Hook(remember=False, turn_requested=lambda call: (200, {"move": choose(call.legal_moves)})) as hook,
        Hook() as subscriber,
        ThreadPoolExecutor(count) as pool,
    ):
        admin = Insistent(server.url, **{"X-API-Key": server.admin_key})
        feed = FeedAudit(admin, subscriber, random.Random(seed))
        tables = [[], [ai("easy")], [ai("hard")], [hook.register(Api(server.url)).seat()]]
        players = [
            RegisteredPlayer(Insistent(server.url), tables[n % 4], random.Random(rng.random()), pause)
            for n in range(count)
        ]
        tournament = TournamentAudit(Insistent(server.url), hook, rounds=kills)
        playing = [pool.submit(player.play_until, calm) for player in players]
        try:
            done = wreak_havoc(server, postgres, Redis.from_url(broker.url), players, playing, kills, rng)
        finally:
            calm.set()
        counted = tournament.counted()
        faults = Counter(tournament.faults(PATIENCE))
        for player, future in zip(players, playing, strict=True):
            future.result()
            faults["turns that a player's list lacked"] += player.turns_unlisted
            faults["turns listed in games that are over"] += len(player.person.to_move_in())
        faults.update(player_faults(players))
        faults.update(feed.faults([game for player in players for game in player.confirmed], PATIENCE))
        games = sum(len(player.confirmed) for player in players)
        service = Service(Settings(redis_url=server.redis_url, database_url=server.settings["database_url"]))
        faults["players made twice"] = len(service.player_store.ids()) - count
        faults.update(store_faults(service, games + tournament.games))
        faults["tracebacks of our own"] = server.log.count(" ERROR service.") + server.log.count(
            " ERROR workers."
        )

    print(f"{kills} kills ({', '.join(f'{target} {done[target]}' for target in TARGETS)})")
    print(f"{kills // 3} flushes of the broker, in {time.monotonic() - started:.0f} s")
    print(f"{games} games, {sum(player.moves for player in players)} confirmed moves")
    print(f"{sum(player.api.repeats.total() for player in players)} requests sent again")
    print(f"{feed.changes} changes in the feed, whose reader resumed {feed.resumed} times")
    print(f"{tournament.games} games in a tournament, of which {counted} had ended by the last kill")
    for fault, number in faults.items():
        print(f"{number} {fault}")
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
