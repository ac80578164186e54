"""Whether importing and exporting take time in proportion to the log, and let other requests in.

python -m benchmarks.import_export [--events N ...]
"""

import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import click
import httpx

from tests.harness.api import Api, ok
from tests.harness.processes import Server
from tests.table.sitting import long_log
from treering.table.export import MEDIA_TYPE

MOST_GROWTH = 1.5
"""How much more an event may cost in the longest log than in the shortest."""


def measured(server: Server, request: Callable[[], httpx.Response]) -> tuple[httpx.Response, float, float]:
    """The answer, the seconds that it took, and the CPU seconds that the server spent meanwhile."""
    processes = server.processes()

    def cpu() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    cpu_before, started = cpu(), time.perf_counter()
    answer = request()
    assert answer.is_success, answer.text
    return answer, time.perf_counter() - started, cpu() - cpu_before


def waits_during(api: Api, request: Callable[[], httpx.Response]) -> list[float]:
    """How long each read of another game took while the request was being served."""
    other, waits = Api(api.url).create(), []
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(request)
        while not running.done():
            started = time.perf_counter()
            other.read()
            waits.append(time.perf_counter() - started)
            time.sleep(0.01)
    assert running.result().is_success
    return waits


@click.command()
@click.option("--events", multiple=True, type=int, default=(1000, 10_000), show_default=True)
def main(events: tuple[int, ...]) -> None:
    """Import and export logs of each length through one web process."""
    costs: dict[str, list[float]] = {"import": [], "export": []}
    click.echo(f"{'':<7}{'events':>8}{'ms':>8}{'CPU µs/event':>14}{'other reads: median ms':>24}{'worst':>7}")
    with Server(web_processes=1, thinkers=1) as server:
        api = Api(server.url)
        api.http.timeout = None
        for length in sorted(events):
            headers = {"Content-Type": MEDIA_TYPE}
            send = partial(api.post, "/v1/games/import", content=long_log(length), headers=headers)
            fetch = partial(api.get, f"/v1/games/{ok(send(), 201)['game']['id']}/export")
            for name, request in (("import", send), ("export", fetch)):
                # Short logs are repeated, since the system counts CPU time in hundredths of a second.
                runs = [measured(server, request)[1:] for _ in range(max(1, 30_000 // length))]
                costs[name].append(statistics.mean(cpu for _, cpu in runs) / length)
                took, waits = statistics.median(wall for wall, _ in runs), waits_during(api, request)
                click.echo(
                    f"{name:<7}{length:>8,}{took * 1e3:>8.0f}{costs[name][-1] * 1e6:>14.0f}"
                    f"{statistics.median(waits) * 1e3:>24.1f}{max(waits) * 1e3:>7.0f}"
                )
    growth = {name: cost[-1] / cost[0] for name, cost in costs.items()}
    for name, factor in growth.items():
        click.echo(
            f"An event costs {factor:.2f} times as much to {name} in the longest log as in the shortest."
        )
    sys.exit(max(growth.values()) > MOST_GROWTH)


if __name__ == "__main__":
    main()
