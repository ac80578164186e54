"""What a move, an idle stream and a finished game take: round trips, memory and connections.

python -m benchmarks.footprint [--streams N]
"""

import resource
import socket
from contextlib import ExitStack

import click
import psutil
from redis import Redis

from benchmarks.meters import Targets
from service.storage.redis import keys
from tests.harness.api import HUMAN, Api, Game, ai, ok
from tests.harness.processes import Server, Web
from tests.harness.waiting import wait_until

MOVES = 100


def commands_for_a_move(redis: Redis, game: Game) -> float:
    """Redis commands that name the game. Each is at most one round trip."""
    # The archiver names a new game too, until it has indexed it.
    wait_until(lambda: not redis.exists(keys.index_queue(keys.shard_of(game.id))))
    count = 0
    with redis.monitor() as monitor:
        for number in range(MOVES):
            (seat,) = game.read()["to_move"]
            move = game.read(seat)["you"]["legal_moves"][-1]
            redis.echo("start")
            ok(game.move(seat, move, key=f"key-{number}"))
            redis.echo("stop")
        counting, stops = False, 0
        while stops < MOVES:
            seen = monitor.next_command()
            counting = seen["command"] == "ECHO start" or (counting and seen["command"] != "ECHO stop")
            stops += seen["command"] == "ECHO stop"
            count += counting and seen["client_type"] != "lua" and game.id in seen["command"]
    return count / MOVES


def finished_game_kib(api: Api, redis: Redis) -> float:
    """The largest of five games between the opponents that make the most moves."""
    sizes = []
    for game in [api.create(seats=[ai("medium"), ai("hard")]) for _ in range(5)]:
        game.wait_for(lambda document: document["result"])
        sizes.append(sum(redis.memory_usage(key, samples=0) or 0 for key in keys.of_game(game.id)))
    return max(sizes) / 1024


def idle_streams(redis_url: str, redis: Redis, count: int) -> tuple[float, int]:
    """KiB of one web process for each stream, two to a game, and the Redis connections that they add."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with Web(redis_url) as web, ExitStack() as open_streams:
        api = Api(web.url)
        games = [api.create() for _ in range(count // 2)]
        (process,) = map(psutil.Process, web.pool_pids("web"))
        memory, connections = process.memory_info().rss, len(redis.client_list())
        for game in games:
            for seat in (0, 1):
                stream = open_streams.enter_context(socket.create_connection(("127.0.0.1", web.port), 60))
                headers = f"Host: localhost\r\nAuthorization: Bearer {game.tokens[seat]}\r\n"
                stream.sendall(f"GET {game.path}/stream?include=game HTTP/1.1\r\n{headers}\r\n".encode())
                received = b""
                while b"event: game" not in received:
                    received += stream.recv(1 << 16)
                    assert received.startswith(b"HTTP/1.1 200"), received
        return (process.memory_info().rss - memory) / count / 1024, len(redis.client_list()) - connections


@click.command()
@click.option("--streams", default=5000, show_default=True)
def main(streams: int) -> None:
    """Measure on one server with a private Redis."""
    with Server(think_ms=20) as server, Redis.from_url(server.redis_url) as redis, Targets() as targets:
        api = Api(server.url)
        trips = commands_for_a_move(redis, api.create("solstice", [HUMAN, HUMAN]))
        targets.at_most("Redis round trips for a move", trips, 2)
        targets.at_most("KiB for a finished game of Photosynthesis", finished_game_kib(api, redis), 64)
        kib, connections = idle_streams(server.redis_url, redis, streams)
        targets.at_most(f"KiB for each of {streams:,} idle streams", kib, 40)
        targets.at_most("Redis connections that they add in all", connections, 5)


if __name__ == "__main__":
    main()
