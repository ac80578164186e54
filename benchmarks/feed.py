"""What the feed costs for each command, to write, to keep and to read. It needs Node.

python -m benchmarks.feed
"""

import statistics
import tempfile
import time
import timeit
from collections import defaultdict
from pathlib import Path

import click
import msgspec
from redis import Redis

from benchmarks.meters import Targets, cpu_seconds, load, outcome
from cli.launcher.private_redis import private_redis
from service.games.changes import changes_of
from service.root import Service
from service.settings import Settings
from service.storage.redis import keys
from tests.harness.api import Api
from tests.harness.feed import FeedReader
from tests.harness.processes import Server, Web

GAMES, WARM_SECONDS, SECONDS = 32, 1, 4
KEY = "a-key-for-this-benchmark"


def move_costs(server: Server, redis: Redis) -> tuple[float, float]:
    """Return the CPU that a move takes outside Redis, and inside Redis's scripts, in microseconds."""
    with load(server.url, GAMES, WARM_SECONDS, SECONDS) as driver:
        redis.config_resetstat()
        before = cpu_seconds(server)
        moves = outcome(driver)["moves"]
        in_scripts = redis.info("commandstats")["cmdstat_evalsha"]["usec"]
        return 1e6 * (cpu_seconds(server) - before) / moves, in_scripts / moves


def entry_cost(server: Server, service: Service) -> float:
    """Return the microseconds that a web process takes to make a move's entry, with the feed on or off."""
    game = Api(server.url).create("solstice")
    before = service.games.load(game.id).table
    game.play(1)
    after = service.games.load(game.id)
    entries = list(service.games.entries(after, before.version))

    def make() -> object:
        return [
            msgspec.json.encode(one).decode() for one in changes_of(game.id, entries, before, after.table)
        ]

    return 1e6 * timeit.timeit(make, timer=time.process_time, number=20_000) / 20_000


def bytes_for_a_change(redis: Redis) -> float:
    """Redis gives each stream 4 KiB ahead, which would swamp so short a run. So its entries go into one."""
    found = (entry for shard in range(keys.SHARDS) for entry in redis.xrange(keys.feed(shard))[1:])
    entries = sorted(dict(found).items(), key=lambda entry: tuple(map(int, entry[0].split(b"-"))))
    with redis.pipeline(transaction=False) as batch:
        for entry_id, fields in entries:
            batch.xadd("all", fields, entry_id)
        batch.execute()
    return redis.memory_usage("all", samples=0) / len(entries)


def read_cost(server: Server) -> float:
    """Return the microseconds of CPU for a change, in a web process that has none of the games cached."""
    with Web(server.redis_url, admin_keys=[KEY]) as web:
        before = cpu_seconds(web)
        changes = FeedReader(Api(web.url, **{"X-API-Key": KEY}), after="").drain(limit=1000)
        return 1e6 * (cpu_seconds(web) - before) / len(changes)


@click.command()
@click.option("--rounds", default=4, show_default=True, help="How often to switch the feed off and on.")
def main(rounds: int) -> None:
    # This server has no admin key, so it leaves the switch alone, and adds to the feed while that is on.
    with (
        tempfile.TemporaryDirectory() as folder,
        private_redis(Path(folder)) as own,
        Server(redis_url=own.url) as server,
        Redis.from_url(own.url) as redis,
    ):
        service, costs = Service(Settings(redis_url=own.url)), defaultdict(list)
        for _ in range(rounds):
            service.feed_store.close()
            costs["off"].append(move_costs(server, redis))
            service.feed_store.open()
            costs["on"].append(move_costs(server, redis))
        size, reading, making = bytes_for_a_change(redis), read_cost(server), entry_cost(server, service)

    (_, off), (move, on) = (map(statistics.median, zip(*costs[name], strict=True)) for name in ("off", "on"))
    click.echo(
        f"A move takes {move:.0f} µs outside Redis, and {on:.0f} in its scripts ({off:.0f} with no feed)"
    )
    click.echo(f"Its entry takes {making:.1f} µs to make, and a change {reading:.0f} µs to read")
    with Targets() as targets:
        targets.at_most(
            "The feed's share of a move's CPU, in percent", 100 * (making + on - off) / (move + on), 3
        )
        targets.at_most("Bytes of Redis for a change", size, 100)


if __name__ == "__main__":
    main()
