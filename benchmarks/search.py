"""A page of search with 1,000,000 games indexed, over one with 1,000.

python -m benchmarks.search [--database postgresql] [--games N]

The rows are written straight into the index. Each tag and each bot has 100 games, spread over the whole time.
The pages are timed without HTTP, which would hide a part of any difference.
"""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import click
from sqlalchemy import text

from benchmarks.archive import finished_game
from benchmarks.meters import Targets
from benchmarks.scale import ratio
from cli.launcher.private_redis import private_redis
from service.read_models.listing import index_row
from service.root import Service
from service.settings import Settings
from service.storage.index_records import GameFilter
from tests.harness.postgres import Postgres
from treering.table.document import GameMetadata
from treering.table.table import fold_log

START, SPAN = 1_700_000_000_000, 10**10
_GAMES = f"""
    WITH RECURSIVE n(i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < :games)
    INSERT INTO treering_games
    SELECT 'game' || (1000000000000000 + i), 'photosynthesis', 'finished', 'public', false,
           {START} + i * :step, {START} + i * :step, i, :entry
    FROM n
"""


def fill(service: Service, games: int) -> None:
    entry = index_row(
        GameMetadata("a" * 20, START, "public"), fold_log(finished_game(Random(0)).entries)
    ).entry
    postgres = service.settings.database_url.startswith("postgres")
    as_bytes = "convert_to({}, 'UTF8')" if postgres else "CAST({} AS BLOB)"
    with service.database.write() as session:
        session.connection.execute(text(_GAMES), {"games": games, "step": SPAN // games, "entry": entry})
        for name in ("tag", "bot"):
            term = as_bytes.format(f"'{name}:' || (ended_position % {games // 100})")
            columns = f"{term}, created_at, id, ended_position"
            session.connection.execute(
                text(f"INSERT INTO treering_terms SELECT {columns} FROM treering_games ORDER BY 1")
            )
        if postgres:  # As its autovacuum would have by then.
            session.connection.execute(text("ANALYZE"))


def pages(service: Service, games: int, by: str):
    rng = Random(1)

    def page() -> float:
        if by == "date":
            until = START + rng.randrange(SPAN // 5, SPAN)
            wanted = GameFilter(since=until - SPAN // 5, until=until)
        else:
            wanted = GameFilter(terms=(f"{by}:{rng.randrange(games // 100)}",))
        started = time.perf_counter()
        found = service.search.page(wanted, None, 50)
        took = time.perf_counter() - started
        assert len(found.games) == 50
        return took

    return page


@click.command()
@click.option("--database", type=click.Choice(["sqlite", "postgresql"]), default="sqlite", show_default=True)
@click.option("--games", default=1_000_000, show_default=True)
def main(database: str, games: int) -> None:
    with ExitStack() as stack, Targets() as targets:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres()) if database == "postgresql" else None
        services = {}
        for count in (1000, games):
            redis = stack.enter_context(private_redis(folder / str(count)))
            url = postgres.new_database() if postgres else redis.folder.database_url
            services[count] = Service(Settings(redis_url=redis.url, database_url=url))
            fill(services[count], count)
        for by in ("tag", "bot", "date"):
            cost = ratio(*(pages(service, count, by) for count, service in services.items()))
            targets.at_most(f"A page by {by} with {games:,} games over one with 1,000", cost, 2)


if __name__ == "__main__":
    main()
