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
import httpx
import psutil
from redis import Redis

from benchmarks.feed_audit import FeedAudit
from benchmarks.tournament_audit import TournamentAudit
from cli.launcher.private_redis import private_redis
from service.root import Service
from service.settings import Settings
from tests.harness.api import HUMAN, Api, Game, ai, ok
from tests.harness.hooks import Hook
from tests.harness.players import Person
from tests.harness.postgres import Postgres
from tests.harness.processes import Server
from tests.harness.waiting import wait_until
from treering.games.refusals import Refusal
from treering.table.importing import import_log

TARGETS = ("web process", "web", "dispatcher", "think", "chores", "calls", "redis", "postgresql")
"""The archiver is a thread of `chores`, and is killed with it."""
KINDS = {"photosynthesis": {}, "solstice": {"target": 1}}
PATIENCE = 120
"""The seconds for which a request may fail, or a game stand still."""


def choose(moves, rng=random):
    """Any move, but a card if one fits. Seats that draw at random can make a deal last for thousands."""
    return rng.choice([move for move in moves if move["type"] == "play"] or moves)


class Insistent(Api):
    """Sends a request again, with the same key, until the server has either taken it or refused it."""

    repeats = 0

    def request(self, method, path, token=None, **more):
        more["key"] = os.urandom(16).hex()

        def settled():
            with suppress(httpx.TransportError):
                if (answer := Api.request(self, method, path, token, **more)).status_code != 503:
                    return [answer]
            self.repeats += 1
            return None

        return wait_until(settled, PATIENCE, interval=0.1)[0]


class Player:
    """Plays the people's seats of one game after another."""

    def __init__(self, url, opponents, rng, pause):
        self.api = Insistent(url)
        self.person = Person(self.api)
        self.turns_unlisted = 0
        self.confirmed: dict[Game, list] = {}
        """For each game, the events in the answer to each of its moves."""
        self.moves = 0
        self._opponents, self._rng, self._pause = opponents, rng, pause

    def play_until(self, calm):
        while not calm.is_set():
            kind = self._rng.choice(list(KINDS))
            settings = {"kind": kind, "options": KINDS[kind], "seed": self._rng.getrandbits(32)}
            game = self.person.create(HUMAN, *self._opponents, **settings)
            self.confirmed[game] = []
            self._play(game, calm)

    def _play(self, game, calm):
        def awaits_us(document):
            return document["status"] != "running" or {0, 1} & set(document["to_move"])

        while (document := game.wait_for(awaits_us, seconds=PATIENCE // 2))["status"] == "running":
            seat = min(document["to_move"])
            if seat == 0 and game.id not in self.person.to_move_in():
                self.turns_unlisted += game.read()["version"] == document["version"]
            # With no precondition, only the idempotency key keeps a retry from playing twice.
            answer = game.move(seat, choose(game.read(seat)["you"]["legal_moves"], self._rng))
            if answer.status_code not in (409, 422):  # Otherwise another seat got in first.
                self.confirmed[game].append(ok(answer)["events"])
                self.moves += 1
            calm.wait(self._pause)


def audit(game, confirmed):
    """What is wrong with a game, now that the killing is over."""
    faults, document = Counter(), game.read()
    logs = [game.events(seat) for seat in (0, 1)]
    kept = {e[0]["seq"] for e in confirmed if logs[e[0]["seat"]][e[0]["seq"] - 1 : e[-1]["seq"]] == e}
    made = {event["seq"] for event in logs[0] if "move" in event and event["seat"] in (0, 1)}
    faults["moves lost"] = len(confirmed) - len(kept)
    faults["moves repeated or never confirmed"] = len(made - kept)
    faults["games unfinished"] = int(document["status"] != "finished")
    try:
        imported = import_log(game.get("/export").content)
        result = imported.table.result
        folds = imported.verified and result and list(result.scores) == document["result"]["scores"]
    except Refusal:
        folds = False
    faults["logs that do not fold"] = int(not folds)
    return faults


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
        Hook(turn_requested=lambda call: (200, {"move": choose(call.legal_moves)})) as hook,
        ThreadPoolExecutor(count) as pool,
    ):
        feed = FeedAudit(Insistent(server.url, **{"X-API-Key": server.admin_key}), hook, random.Random(seed))
        tables = [[], [ai("easy")], [ai("hard")], [hook.register(Api(server.url)).seat()]]
        players = [
            Player(server.url, tables[n % 4], random.Random(rng.random()), pause) for n in range(count)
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
            for game, confirmed in player.confirmed.items():
                faults.update(audit(game, confirmed))
        faults.update(feed.faults([game for player in players for game in player.confirmed], PATIENCE))
        games = sum(len(player.confirmed) for player in players)
        service = Service(Settings(redis_url=server.redis_url, database_url=server.settings["database_url"]))
        logs = service.logs
        faults["players made twice"] = len(service.player_store.ids()) - count
        faults["games made twice"] = len(list(logs.all_ids())) - games - tournament.games
        with suppress(TimeoutError):
            wait_until(lambda: not logs.ids(), PATIENCE, interval=0.5)
        faults["games never archived"] = len(logs.ids())
        faults["tracebacks of our own"] = server.log.count(" ERROR service.") + server.log.count(
            " ERROR workers."
        )

    print(f"{kills} kills ({', '.join(f'{target} {done[target]}' for target in TARGETS)})")
    print(f"{kills // 3} flushes of the broker, in {time.monotonic() - started:.0f} s")
    print(f"{games} games, {sum(player.moves for player in players)} confirmed moves")
    print(f"{sum(player.api.repeats for player in players)} requests sent again")
    print(f"{feed.changes} changes in the feed, whose reader resumed {feed.resumed} times")
    print(f"{tournament.games} games in a tournament, of which {counted} had ended by the last kill")
    for fault, number in faults.items():
        print(f"{number} {fault}")
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
