"""How long one request can hold up another: `python -m benchmarks.hold_up`.

Every operation in `openapi.yaml` is sent odd requests, and plain ones about heavy games. Meanwhile another
process keeps reading a small game from the same web process. A new route is covered with no change here.
"""

import json
import multiprocessing
import re
import socket
import sys
import time
from collections.abc import Callable, Iterator
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import urlencode

import click

from benchmarks.odd_requests import Json, Odd, odd_requests, plain_requests
from cli.launcher.private_redis import private_redis
from schemas.examples import PATH_PARAMETERS
from service.http.openapi import specification
from tests.games.heavy_packs import HEAVY_PACKS
from tests.harness.api import HUMAN, Api, Game, ok
from tests.harness.hooks import Hook
from tests.harness.processes import Web
from tests.table.sitting import Sitting, long_log
from treering.table.export import MEDIA_TYPE

TARGET_MS = 100

_KEY = "a-key-for-this-benchmark-alone"
_LINES = {"Content-Type": MEDIA_TYPE}


class Case(NamedTuple):
    operation: str
    name: str
    run: Callable[[], object]


def many_moves(at_least: int) -> bytes:
    """A game of Daybreak in which any of hundreds of cards can go under any of hundreds of crises."""
    game = Sitting("daybreak", 1, {"pack": HEAVY_PACKS["many crises"]})
    while not any(getattr(move, "stack", None) == 0 for move in game.table.legal_moves(0)):
        game.play()
    for stack in (0, 1, 1, 1, 1):
        game.play(move={"type": "use", "stack": stack})
    while len(game.table.legal_moves(0)) < at_least:
        game.play(move={"type": "use", "stack": 2})
    return game.export()


def keep_reading(port: int, path: str, seen: Any) -> None:
    """Keep in `seen` the longest wait for a read, in milliseconds, and the number of reads."""
    connection = HTTPConnection("127.0.0.1", port)
    while True:
        began = time.perf_counter()
        connection.request("GET", path)
        assert json.load(connection.getresponse())["version"]
        waited = 1000 * (time.perf_counter() - began)
        with seen.get_lock():
            seen[:] = max(seen[0], waited), seen[1] + 1
        time.sleep(0.004)


class Scene:
    def __init__(self, web: Web, listener: Hook, events: int, moves: int) -> None:
        self.port, self.api, self.listener = web.port, Api(web.url, **{"X-API-Key": _KEY}), listener
        self.api.http.timeout = None
        self.specification = specification()
        self.logs = {"a long game": long_log(events), "a game of many moves": many_moves(moves)}
        self.games = {"a new game": self.api.create()}

    def cases(self) -> Iterator[Case]:
        for name, log in self.logs.items():
            yield Case("importGame", name, lambda name=name, log=log: self._import(name, log))  # type: ignore[misc]
        for name, pack in HEAVY_PACKS.items():
            options = {"kind": pack["kind"], "seats": [HUMAN] * 4, "options": {"pack": pack}}
            yield Case("createGame", name, lambda options=options: self.api.create(**options))  # type: ignore[misc]
        row = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000
        yield Case("checkHealth", "requests in a row", lambda: self._exchange(row, answers=1000))
        yield Case(
            "none", "a large body", lambda: self._send("POST", "/none", None, Odd("", bytes(65 << 20)))
        )

        operations = [
            (method.upper(), path, operation)
            for path, methods in self.specification["paths"].items()
            for method, operation in methods.items()
        ]
        # Reads come before and after the writes, which end the games, and deletions come last.
        for methods, odd in (
            (("GET",), True),
            (("POST", "PUT", "PATCH"), True),
            (("GET",), False),
            (("DELETE",), True),
        ):
            # What belongs to a game is deleted before the game is.
            for method, path, operation in operations[:: -1 if "DELETE" in methods else 1]:
                if method in methods:
                    yield from self._cases_of(method, path, operation, odd)

    def _cases_of(self, method: str, path: str, operation: Json, with_odd: bool) -> Iterator[Case]:
        for about, game in list(self.games.items())[: None if "{game_id}" in path else 1]:
            url, tokens = self._resolved(path, game)
            odd = odd_requests(operation, self.specification) if with_odd and about == "a new game" else ()
            for request in (*odd, *plain_requests(operation)):

                def run(request: Odd = request, url: str = url, tokens: list[Any] = tokens) -> None:
                    any(self._send(method, url, token, request) not in (401, 403) for token in tokens)

                yield Case(
                    operation["operationId"],
                    f"{request.name}, {about}" if "{game_id}" in path else request.name,
                    run,
                )

    def _resolved(self, path: str, game: Game) -> tuple[str, list[Any]]:
        """Fill in each id by posting the example to the path before it. Return the tokens to try, too."""
        tokens = [None]
        if "{game_id}" in path:
            movers = [game.tokens[seat] for seat in game.read()["to_move"] if seat in game.tokens]
            tokens = [*movers[:1], game.tokens["host"]]
        url = path.replace("{game_id}", game.id)
        while found := re.search(r"/\{(\w+)\}", url):
            value = PATH_PARAMETERS.get(found[1])
            if value is None:
                making = self.specification["paths"].get(path.partition(found[0])[0], {}).get("post", {})
                body = self._to_our_listener(next(plain_requests(making)).body)
                made = self.api.post(
                    url[: found.start()], token=tokens[0], content=body, headers=Odd("").headers
                )
                value = next(iter(re.findall(r'"id":"([^"]+)"', made.text)), "a" * 20)
                tokens = [*re.findall(r'"(?:host_)?token":"([^"]+)"', made.text), *tokens]
            url = url.replace(found[0], f"/{value}")
        return url, tokens

    def _to_our_listener(self, body: bytes) -> bytes:
        """Whatever listens on an example's port is not ours."""
        return re.sub(rb'"url": "http[^"]*"', b'"url": "%b"' % self.listener.url.encode(), body)

    def _import(self, name: str, log: bytes) -> None:
        self.games[name] = Game(
            self.api, ok(self.api.post("/v1/games/import", content=log, headers=_LINES), 201)
        )

    def _send(self, method: str, url: str, token: str | None, odd: Odd) -> int:
        body = self._to_our_listener(odd.body) if b'"url"' in odd.body else odd.body
        headers = {"Host": "localhost", "X-API-Key": _KEY, **odd.headers}
        headers |= {} if "Transfer-Encoding" in headers else {"Content-Length": str(len(body))}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        head = f"{method} {url}?{urlencode(odd.query)} HTTP/1.1\r\n{lines}".encode() + odd.raw_headers
        return self._exchange(head + b"\r\n" + body)

    def _exchange(self, sent: bytes, answers: int = 1) -> int:
        with socket.create_connection(("127.0.0.1", self.port)) as connection:
            connection.sendall(sent)
            if answers > 1:
                connection.shutdown(socket.SHUT_WR)
                return connection.makefile("rb").read().count(b"HTTP/1.1 200")
            with HTTPResponse(connection) as answer:
                answer.begin()
                assert answer.status != 500, f"500 for {sent[:200]!r}"
                while (data := answer.read1(1 << 20)) and not data.endswith(b": heartbeat\n\n"):
                    pass  # A stream has caught up once it sends a heartbeat.
                return answer.status


@click.command(context_settings={"show_default": True})
@click.option("--events", default=10_000, help="The length of the long game, up to 245,000")
@click.option("--moves", default=20_000, help="The legal moves in the other heavy game, up to 300,000")
@click.option("--only", default="", help="A pattern for the `operation: request` to run, beside the imports")
@click.option("--verbose", is_flag=True, help="Print the wait beside each request")
def main(events: int, moves: int, only: str, verbose: bool) -> None:
    """Print each operation's worst request, and fail if another had to wait for too long."""
    found: dict[str, list[tuple[float, str]]] = {}
    with (
        TemporaryDirectory() as folder,
        private_redis(Path(folder)) as redis,
        Web(
            redis.url,
            local=False,
            heartbeat_seconds=0.1,
            api_keys=[_KEY],
            admin_keys=[_KEY],
            webhook_networks=["127.0.0.1/32"],
        ) as web,
        Hook() as listener,
    ):
        scene, spawn = Scene(web, listener, events, moves), multiprocessing.get_context("spawn")
        seen = spawn.Array("d", 2)
        watched = (web.port, scene.api.create().path, seen)
        reader = spawn.Process(target=keep_reading, args=watched, daemon=True)
        reader.start()

        def longest_wait() -> float:
            reads = seen[1]
            while seen[1] < reads + 2:  # What a request leaves behind may be freed after its answer.
                assert reader.is_alive(), "the other game could not be read"
                time.sleep(0.001)
            with seen.get_lock():
                longest, seen[0] = seen[0], 0
            return float(longest)

        longest_wait()
        for case in scene.cases():
            if case.name in scene.logs or re.search(only, f"{case.operation}: {case.name}"):
                case.run()
                found.setdefault(case.operation, []).append((longest_wait(), case.name))
                if verbose:
                    click.echo(f"{found[case.operation][-1][0]:6.0f} ms  {case.operation}: {case.name}")
        reader.kill()

    for operation, waits in found.items():
        click.echo(f"{operation:24}{len(waits):4} requests{max(waits)[0]:6.0f} ms  {max(waits)[1]}")
    every = [(ms, f"{operation}: {name}") for operation, waits in found.items() for ms, name in waits]
    click.echo(
        f"The longest wait beside {len(every)} requests: {max(every)[0]:.0f} ms. Target: {TARGET_MS} ms."
    )
    if missed := [f"MISSED {ms:6.0f} ms  {name}" for ms, name in every if ms > TARGET_MS]:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
