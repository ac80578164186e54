"""Everything at once for half an hour, on Redis Cluster and PostgreSQL: `python -m benchmarks.soak`.

Memory must level off, no backlog may grow, and no request may fail. The load is paced, so that the machine
has time to spare and a backlog means a fault. `soak_load` has the load, and `soak_gauges` what is measured.

Settings cut the time for which Redis keeps an ended game, and the feed a change, so that both reach their
steady size early. What no setting bounds is measured key by key, and printed apart.
"""

import statistics
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import click
import psutil

from benchmarks.meters import Targets, cpu_of
from benchmarks.soak_gauges import BACKLOG_LIMITS, Gauges
from benchmarks.soak_load import ACTIVITIES, Load
from service.root import Service
from service.settings import Settings
from tests.harness.postgres import Postgres
from tests.harness.processes import Web, Worker
from tests.harness.redises import Redises
from tests.harness.waiting import wait_until

API_KEY, ADMIN_KEY = "the-api-key-of-this-run", "the-admin-key-of-this-run"
SETTINGS = {
    "local": False,
    "api_keys": [API_KEY],
    "admin_keys": [ADMIN_KEY],
    "webhook_networks": ["127.0.0.1/32"],
    "think_ms": 5,
    "archive_after_seconds": 5,
    "feed_hours": 30 / 3600,
}
SAMPLES = 80
PROCESS_GROWTH, REDIS_GROWTH = 1.02, 1.05
"""The most that the last quarter's mean may be, over the third's. Redis's varies with the games in play."""
FEED_GROWTH = 1.15
"""The feed is too small a part of Redis to show in the whole. Never trimmed, it would grow by about 1.3."""


def quarters(samples):
    """For each name in the samples, its mean in each quarter of the run. One that is absent counts as 0."""
    size, names = len(samples) // 4, dict.fromkeys(name for sample in samples for name in sample)
    parts = [samples[start : start + size] for start in range(0, 4 * size, size)]
    return {name: [statistics.fmean(one.get(name, 0) for one in part) for part in parts] for name in names}


def show(title, samples):
    """Print the means of each quarter, and return them."""
    click.echo(f"\n{title}, in each quarter of the run")
    for name, means in (table := quarters(samples)).items():
        click.echo(f"  {name:<44}" + "".join(f"{mean:10.2f}" for mean in means))
    return table


def check_growth(targets, table, most):
    for name, (*_, third, last) in table.items():
        targets.at_most(f"{name}, last quarter over third", last / third if third else float("inf"), most)


def check_samples(targets, samples):
    processes = show("MiB of each process", [sample.processes for sample in samples])
    check_growth(targets, processes, PROCESS_GROWTH)
    targets.at_most("Processes that came or went", len(processes) - len(samples[-1].processes), 0)

    show("MiB of Redis that grow by design", [sample.by_design for sample in samples])
    keys = show("MiB in Redis's other keys", [sample.keys for sample in samples])
    check_growth(targets, {"The feed": keys["the feed"]}, FEED_GROWTH)
    redis = show("MiB of Redis without what grows by design", [sample.redis for sample in samples])
    check_growth(targets, redis, REDIS_GROWTH)

    for name, means in show("Backlogs", [sample.backlogs for sample in samples]).items():
        targets.at_most(f"{name}, in the last quarter", means[-1], BACKLOG_LIMITS[name])


def check_activities(targets, counts, minutes):
    click.echo()
    for name, a_minute in ACTIVITIES.items():
        targets.at_least(name, counts[name], a_minute * minutes)


def check_end(targets, load, gauges, roles):
    """With the load gone, every game must leave Redis. Nothing may have failed on the way."""
    with suppress(TimeoutError):
        wait_until(lambda: not gauges.keys_of_games(), 60, interval=1)
    click.echo()
    targets.at_most("Keys of games left in Redis", len(gauges.keys_of_games()), 0)
    targets.at_most("Idempotency records that outlive a day", gauges.records_without_expiry(), 0)
    errors = [line for role in roles for line in role.log.splitlines() if '"level":"error"' in line]
    for name, failures in {
        "Failures that clients saw": load.failures,
        "Failures in the metrics": gauges.failures(),
        "Errors logged": errors,
    }.items():
        targets.at_most(name, len(failures), 0)
        for failure in failures[:5]:
            click.echo(f"  {failure}")


def cpu_seconds():
    """Of this process and all under it: the load, the roles, Redis and PostgreSQL."""
    total = 0.0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += cpu_of(process)
    return total


@click.command()
@click.option("--minutes", default=30.0, show_default=True, help="After three more, to fill the caches")
def main(minutes):
    with Targets() as targets, ExitStack() as stack:
        redises = stack.enter_context(Redises(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        (primaries, _), broker = redises.cluster(), redises.server("appendonly no")
        settings = SETTINGS | {
            "redis_url": redises.url("rediss+cluster", primaries),
            "broker_url": redises.url("rediss", [broker], "0"),
            "database_url": stack.enter_context(Postgres()).new_database(),
        }
        roles = [stack.enter_context(role(**settings)) for role in (Web, Worker)]
        logs = Service(Settings(redis_url=settings["redis_url"])).logs
        load = stack.enter_context(Load(roles[0].url, API_KEY, ADMIN_KEY, logs.in_redis))
        gauges = Gauges(roles, primaries, broker, load)

        click.echo("Filling the caches")
        load.fill_caches()
        click.echo(f"Playing for {minutes:g} minutes")
        load.start()
        started, cpu_before, samples = time.monotonic(), cpu_seconds(), []
        for n in range(1, SAMPLES + 1):
            time.sleep(max(started + n * minutes * 60 / SAMPLES - time.monotonic(), 0))
            samples.append(gauges.sample())
        seconds, cpu, counts = time.monotonic() - started, cpu_seconds() - cpu_before, load.counts()
        load.finish()

        click.echo(f"{seconds / 60:.1f} minutes, on {cpu / seconds:.2f} of a core with the load itself")
        check_samples(targets, samples)
        check_activities(targets, counts, minutes)
        check_end(targets, load, gauges, roles)


if __name__ == "__main__":
    main()
