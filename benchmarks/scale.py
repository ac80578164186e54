"""Costs that must not grow: with the length of a log, and with the number of games stored.

python -m benchmarks.scale [--games N]

Each pair of cases takes turns in small rounds, so that the machine's drift falls on both alike.
"""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random

import click
from tqdm import tqdm

from benchmarks.meters import Targets
from service.games.appending import NO_TOKEN_CHANGE
from service.games.creation import Draft, fresh_seed, store_draft
from service.games.new_game import opening
from service.read_models.listing import list_entry
from service.root import Service
from service.settings import Settings
from service.storage.redis.connection import connect
from service.tokens import new_id
from tests.harness.api import HUMAN, Api, Game, ok
from tests.harness.processes import Server
from tests.table.sitting import long_log
from treering.table.document import GameMetadata
from treering.table.events import GameCreated
from treering.table.export import MEDIA_TYPE
from treering.table.seats import Seat

Timed = Callable[[], float]


def seconds(request: Callable[[], object]) -> float:
    started = time.perf_counter()
    answer = request()
    took = time.perf_counter() - started
    ok(answer)
    return took


def ratio(small: Timed, large: Timed, rounds: int = 400) -> float:
    base, grown = map(statistics.median, zip(*((small(), large()) for _ in range(rounds)), strict=True))
    click.echo(f"  medians: {base * 1000:.2f} ms and {grown * 1000:.2f} ms")
    return grown / base


def moves_in(games: list[Game]) -> Timed:
    turns, rng = cycle(games), Random(0)

    def move() -> float:
        game = next(turns)
        (seat,) = game.read()["to_move"]
        chosen = rng.choice(game.read(seat)["you"]["legal_moves"])
        return seconds(lambda: game.move(seat, chosen))

    return move


def reads_near(game: Game, version: int) -> Timed:
    """Reads of the 64 versions up to `version`, so that every distance from a snapshot counts alike."""
    points = cycle(range(version - 63, version + 1))
    return lambda: seconds(lambda: game.get("", 0, at=next(points)))


def imported(api: Api, events: int, copies: int) -> list[Game]:
    log, headers = long_log(events), {"Content-Type": MEDIA_TYPE}
    return [
        Game(api, ok(api.post("/v1/games/import", content=log, headers=headers), 201)) for _ in range(copies)
    ]


def fill(server: Server, games: int) -> None:
    """Store games and list them in the lobby, without the cost of HTTP or of jobs."""
    service = Service(Settings(redis_url=server.redis_url))
    setup, seed = GameCreated("photosynthesis", {}, (Seat("human"), Seat("human"))), fresh_seed()

    def store(_: int) -> None:
        draft = Draft(entries=opening(setup, seed), seed=seed)
        table = store_draft(service.games, game_id := new_id(), draft, lambda _: NO_TOKEN_CHANGE)
        service.lobby_store.put(
            [(list_entry(GameMetadata(game_id, table.time, "public"), table), table.version)]
        )

    connect(service.settings.redis_url).config_set("appendfsync", "no")
    with ThreadPoolExecutor(2) as pool:
        list(tqdm(pool.map(store, range(games)), "Storing games", games, delay=2, leave=False, disable=None))
    connect(service.settings.redis_url).config_set("appendfsync", "always")
    while connect(service.settings.redis_url).info("persistence")["aof_rewrite_in_progress"]:
        time.sleep(0.2)


@click.command()
@click.option("--games", default=100_000, show_default=True)
def main(games: int) -> None:
    """Compare event 10,000 with event 100, and a full store with one of 100 games."""
    with Server() as small, Server() as large, Targets() as targets:
        api = Api(small.url)
        young, old = imported(api, 100, 20), imported(api, 10_000, 2)
        at = ratio(reads_near(young[0], 100), reads_near(old[0], 10_000))
        targets.at_most("A ?at= read at event 10,000 over one at event 100", at, 1.5)
        targets.at_most(
            "A move at event 10,000 over one at event 100", ratio(moves_in(young), moves_in(old)), 1.5
        )

        fill(small, 100)
        fill(large, games)
        apis = [api, Api(large.url)]
        playing = [[api.create("solstice", [HUMAN] * 2) for _ in range(20)] for api in apis]
        targets.at_most(
            f"A move with {games:,} games stored over one with 100", ratio(*map(moves_in, playing)), 1.2
        )
        pages = [lambda api=api: seconds(lambda: api.get("/v1/games", kind="photosynthesis")) for api in apis]
        targets.at_most(f"A lobby page with {games:,} games over one with 100", ratio(*pages), 1.2)


if __name__ == "__main__":
    main()
