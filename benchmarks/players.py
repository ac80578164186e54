"""What a player's token adds to a move, and what a long history adds to `turns`.

python -m benchmarks.players [--games N]
"""

import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

import click
from redis import Redis

from benchmarks.meters import Targets, cpu_of
from cli.launcher.private_redis import private_redis
from service.clock import now
from service.games import creation
from service.games.new_game import draft_of
from service.root import Service
from service.settings import Settings
from tests.harness.api import HUMAN, Api, Game, ok
from tests.harness.players import Person
from tests.harness.processes import Web
from treering.table import commands

MOVES, RUNNING_GAMES = 100, 3
ROUNDS, REQUESTS = 9, 150


def round_trips_for_a_move(redis: Redis, game: Game, person: Person) -> float:
    """Count the Redis commands that name the game or the player. Each is at most one round trip."""
    count = 0
    with redis.monitor() as monitor:
        for number in range(MOVES):
            (seat,) = game.read()["to_move"]
            which = {"seat": seat} if game.tokens[seat] == person.token else {}
            move = game.read(seat, **which)["you"]["legal_moves"][-1]
            redis.echo("start")
            ok(game.post("/moves", seat, {"move": move}, key=f"key-{number}", **which))
            redis.echo("stop")
        counting, stops = False, 0
        while stops < MOVES:
            seen = monitor.next_command()
            command = seen["command"]
            counting = command == "ECHO start" or (counting and command != "ECHO stop")
            stops += command == "ECHO stop"
            count += (
                counting and seen["client_type"] != "lua" and (game.id in command or person.id in command)
            )
    return count / MOVES


def play_out(service: Service, person: Person, count: int) -> None:
    """Have a player start games and resign them, by the server's own command path but without HTTP."""
    body = {"kind": "photosynthesis", "seats": [person.seat, HUMAN], "visibility": "unlisted"}
    body |= {"rated": False, "first_seat": 0, "ai_delay_ms": 0}
    for _ in range(count):
        game, _ = creation.create(service.games, lambda: draft_of(body, service.bots))
        service.games.command(game, lambda game: commands.resign(game.table, 0, now()))


def turns_cost(person: Person, cpu: Callable[[], float]) -> float:
    """Return the milliseconds of CPU for one `turns`."""
    before = cpu()
    for _ in range(REQUESTS):
        assert len(person.turns()["turns"]) == RUNNING_GAMES
    return 1000 * (cpu() - before) / REQUESTS


@click.command()
@click.option("--games", default=10_000, show_default=True, help="How many the veteran has behind them")
def main(games: int) -> None:
    """Measure on one web process. There are no workers, whose reads would be counted too."""
    with (
        tempfile.TemporaryDirectory() as folder,
        private_redis(Path(folder)) as own,
        Web(own.url) as web,
        Redis.from_url(own.url) as redis,
        Targets() as targets,
    ):
        redis.config_set("appendfsync", "no")  # No figure here is a wait, and the history is made sooner.
        api = Api(web.url)
        person, newcomer, veteran = (Person(api) for _ in range(3))
        as_player = person.create(person.seat, kind="solstice")
        as_player.tokens[1] = person.token
        by_seat, by_player = (
            round_trips_for_a_move(redis, one, person) for one in (api.create("solstice"), as_player)
        )
        click.echo(f"A move takes {by_seat:g} round trips with a seat's token, {by_player:g} with a player's")
        targets.at_most("Round trips that a player's token adds", by_player - by_seat, 1)

        play_out(Service(Settings(redis_url=own.url)), veteran, games)
        for one in (newcomer, veteran) * RUNNING_GAMES:
            one.create(HUMAN)

        def cpu() -> float:
            used = redis.info("cpu")
            return sum(map(cpu_of, web.processes())) + used["used_cpu_sys"] + used["used_cpu_user"]

        costs = [(turns_cost(newcomer, cpu), turns_cost(veteran, cpu)) for _ in range(ROUNDS)]
        new, old = map(statistics.median, zip(*costs, strict=True))
        click.echo(f"`turns` takes {new:.2f} ms of CPU for a new player, and {old:.2f} after {games:,} games")
        targets.at_most("The ratio of the two", old / new, 1.2)


if __name__ == "__main__":
    main()
