"""What the archive costs: in space, in reads, in the bulk export, and in backup and restore.

python -m benchmarks.archive [--database postgresql] [--games N]
"""

import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from random import Random

import click
import psutil
from redis import Redis

from benchmarks.meters import Targets, cpu_of, cpu_seconds
from benchmarks.scale import moves_in, ratio, seconds
from service.clock import now
from service.games.appending import TokenChange
from service.games.creation import Draft, fresh_seed, store_draft
from service.tokens import HOST, Role, digest, new_id
from tests.harness.api import HUMAN, Api, ok
from tests.harness.postgres import Postgres
from tests.harness.processes import Server
from tests.service.archiving.deployment import Deployment
from treering.table import commands
from treering.table.events import GameCreated
from treering.table.seats import Seat
from treering.table.table import Table

SETUP = GameCreated("photosynthesis", {}, (Seat("human", "Ash"), Seat("human", "Elm")))


def finished_game(rng: Random) -> Draft:
    """A whole game of random moves, some seconds apart, that ended before now."""
    seed, clock = fresh_seed(), now() - 10_000_000
    entries, table = commands.create(SETUP, commands.next_chance(Table.blank(SETUP), seed), clock)
    while not table.ended:
        clock, (seat,) = clock + rng.randrange(500, 20_000), table.to_move
        move = rng.choice(table.legal_moves(seat))
        more, table = commands.play(table, seat, move, commands.next_chance(table, seed), clock)
        entries += more
    return Draft(entries=entries, seed=seed, visibility="public", tags=("season-1",))


def store(site: Deployment, drafts: list[Draft], count: int) -> list[str]:
    def tokens(_: Table) -> TokenChange:
        return TokenChange({digest(new_id()): role for role in (HOST, Role("seat", 0), Role("seat", 1))})

    ids = [new_id() for _ in range(count)]
    for game_id, draft in zip(ids, cycle(drafts)):
        store_draft(site.service.games, game_id, draft, tokens)
    site.index()
    return ids


def database_bytes(site: Deployment) -> int:
    if site.database_url.startswith("sqlite"):
        return site.sql("PRAGMA page_count")[0][0] * site.sql("PRAGMA page_size")[0][0]
    return site.sql("SELECT pg_database_size(current_database())")[0][0]


def reads_of(api: Api, ids: list[str]):
    """Nothing has put these games into the web process's cache, and a read of the past does not."""
    turns, rng = cycle(ids), Random(1)
    return lambda: seconds(lambda: api.get(f"/v1/games/{next(turns)}", at=rng.randrange(1, 120)))


def export_command(site: Deployment) -> list[str]:
    return ["curl", "--silent", "--fail", "--noproxy", "*", f"{site.web.url}/v1/games/export"]


def cpu_of_all(site: Deployment, postgres: Postgres | None) -> float:
    stores = [psutil.Process(site.redis.info()["process_id"]), *(postgres.processes() if postgres else [])]
    return cpu_seconds(site.web) + sum(map(cpu_of, stores))


def bulk_export(site: Deployment, postgres: Postgres | None) -> tuple[float, float]:
    """Games a CPU-second, and the web process's memory in MiB at the most."""
    web, before, peak, games = psutil.Process(site.web.pool_pids("web")[0]), cpu_of_all(site, postgres), 0, 0
    with subprocess.Popen(export_command(site), stdout=subprocess.PIPE) as curl:
        for games, _ in enumerate(curl.stdout, 1):
            peak = max(peak, web.memory_info().rss) if games % 50 == 1 else peak
    return games / (cpu_of_all(site, postgres) - before), peak / (1 << 20)


def slowest_moves(site: Deployment) -> tuple[float, float]:
    """A move's 99th percentile alone and beside bulk exports, taken in turns."""
    move = moves_in([site.api.create("solstice", [HUMAN] * 2, options={"target": 10_000}) for _ in range(20)])
    alone, beside = [], []
    for _ in range(10):
        alone += [move() for _ in range(100)]
        while len(beside) < len(alone):
            with subprocess.Popen(export_command(site), stdout=subprocess.DEVNULL) as curl:
                time.sleep(0.05)
                while len(beside) < len(alone) and curl.poll() is None:
                    beside.append(move())
                curl.kill()
        time.sleep(0.1)
    return statistics.quantiles(alone, n=100)[-1], statistics.quantiles(beside, n=100)[-1]


def backup_and_restore(site: Deployment, file: Path) -> tuple[float, float]:
    """The milliseconds that each takes for a game of seven events."""
    site.empty()
    opening = finished_game(Random(0))
    short = Draft(entries=[entry for entry in opening.entries if entry.commit <= 7], seed=opening.seed)
    count, times = len(store(site, [short], 1000)), []
    for command in ("backup", "restore"):
        started = time.perf_counter()
        site.run(command, file)
        times.append((time.perf_counter() - started) * 1000 / count)
        site.empty()
    return times[0], times[1]


def redis_memory(database_url: str, duration: float) -> tuple[int, list[float]]:
    """How many public games were played and ended, and Redis's memory in MiB after each third of them."""
    with Server(database_url=database_url, archive_after_seconds=0, feed_hours=0) as server:
        api, redis, games, levels = Api(server.url), Redis.from_url(server.redis_url), 0, []
        for _ in range(3):
            until, samples = time.monotonic() + duration / 3, []
            while time.monotonic() < until:
                game = api.create(visibility="public")
                game.play(2)
                ok(game.post("/resign", 0))
                games += 1
                samples.append(redis.info("memory")["used_memory_dataset"] / (1 << 20))
            levels.append(statistics.median(samples[len(samples) // 2 :]))
    return games, levels


@click.command()
@click.option("--database", type=click.Choice(["sqlite", "postgresql"]), default="sqlite", show_default=True)
@click.option("--games", default=1000, show_default=True, help="How many to archive")
@click.option(
    "--seconds", "duration", default=24.0, show_default=True, help="How long to watch Redis's memory"
)
def main(database: str, games: int, duration: float) -> None:
    with ExitStack() as stack, Targets() as targets:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres()) if database == "postgresql" else None
        urls = [postgres.new_database() if postgres else f"sqlite:///{folder}/{n}.sqlite" for n in (1, 2)]
        site = stack.enter_context(Deployment(folder / "redis", urls[0]))
        drafts, empty = [finished_game(Random(n)) for n in range(20)], database_bytes(site)

        archived = store(site, drafts, games // 4)
        site.service.archiver.archive(archived)
        _, memory_with_few = bulk_export(site, postgres)
        archived += store(site, drafts, games - len(archived))
        started = time.process_time()
        site.service.archiver.archive(archived[games // 4 :])
        click.echo(
            f"Archiving a game: {(time.process_time() - started) * 1000 / (games - games // 4):.1f} ms of CPU"
        )
        targets.at_most(
            "KiB of database for a finished game", (database_bytes(site) - empty) / games / 1024, 8
        )
        targets.at_most("Keys in Redis for all of them", len(site.keys("*:game:*")), 0)

        speed, memory = bulk_export(site, postgres)
        targets.at_least("Games a CPU-second in the bulk export", speed, 200)
        targets.at_most("Its memory for four times the games", memory / memory_with_few, 1.05)
        alone, beside = slowest_moves(site)
        click.echo(f"  99th percentiles: {alone * 1000:.1f} ms and {beside * 1000:.1f} ms")
        targets.at_most("A move beside a bulk export over one without", beside / alone, 2)
        past = ratio(reads_of(site.api, store(site, drafts, 200)), reads_of(site.api, archived))
        targets.at_most("A ?at= read of an archived game over one of a live game", past, 3)

        saving, restoring = backup_and_restore(site, folder / "backup")
        click.echo(f"A game of seven events: {saving:.2f} ms to back up, {restoring:.2f} ms to restore")
        played, levels = redis_memory(urls[1], duration)
        click.echo(
            f"  {played} games; Redis's data by thirds: {', '.join(f'{one:.2f}' for one in levels)} MiB"
        )
        growth = (levels[2] - levels[0]) * 1024 / (played * 2 / 3)
        targets.at_most("KiB that Redis grows by for each game", growth, 0.2)


if __name__ == "__main__":
    main()
