"""Upgrade a release to the working tree under load, and audit every game: `python -m benchmarks.upgrade`.

It follows "Backups and upgrades" in docs/production.md, with two web roles and two workers. Clients send
their requests to each web role in turn, as a proxy would, so one game passes back and forth between the
releases, and so does a retry.
"""

import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks.game_audit import store_faults
from benchmarks.meters import versions
from benchmarks.upgrade_load import Load
from cli.launcher.private_redis import private_redis
from service.root import Service
from service.settings import Settings
from tests.harness.checkout import WORKING_TREE
from tests.harness.postgres import Postgres
from tests.harness.processes import Web, Worker

ADMIN_KEY = "the-admin-key-of-this-run"
SETTINGS = {"admin_keys": [ADMIN_KEY], "log_format": "json", "think_ms": 5, "archive_after_seconds": 0}
"""A release ignores those that it does not know. Roles are in local mode, so that bots may be on loopback."""
WEBS, WORKERS = ("web 1", "web 2"), ("worker 1", "worker 2")


class Deployment(ExitStack):
    """Two web roles and two workers on one Redis. It kills them on leaving."""

    def __init__(self, redis_url):
        super().__init__()
        self._redis_url = redis_url
        self._launched = []
        self.running = {}

    def start(self, name, code, **settings):
        """Start a role on `code`. One that has the name already is stopped first, and gives it its port."""
        role = Web if name in WEBS else Worker
        if former := self.running.get(name):
            former.stop()
            settings = former.settings | settings
        settings = SETTINGS | {"redis_url": self._redis_url} | settings
        self.running[name] = self.enter_context(role(environment=code.environment, **settings))
        self._launched.append(self.running[name])

    def faults(self):
        lines = [line for role in self._launched for line in role.log.splitlines()]
        errors = [line for line in lines if '"level":"error"' in line or "starting it again" in line]
        for line in errors[:5]:
            click.echo(line, err=True)
        stopped = [role for role in self._launched if role not in self.running.values()]
        return {
            "errors logged, or processes that died": len(errors),
            "roles that did not stop cleanly": sum(role.exit_status != 0 for role in stopped),
        }


def upgrade(deployment, release, redis_url, backup, database_url):
    """Take the manual's steps, and yield the name of each once it is done."""
    release.treering("backup", backup, "--redis-url", redis_url)
    yield "A backup, by the old release"
    for name in (*WORKERS, *WEBS):
        deployment.start(name, WORKING_TREE)
        yield f"{name} on the new release"
    for name in (*WEBS, *WORKERS):
        deployment.start(name, WORKING_TREE, database_url=database_url)
        yield f"{name} with the database"


def games_missing_from(backup, code, games):
    """Restore the backup into an empty Redis, with `code`."""
    with tempfile.TemporaryDirectory() as folder, private_redis(Path(folder)) as redis:
        code.treering("restore", backup, "--redis-url", redis.url)
        return len({game.id for game in games} - set(Service(Settings(redis_url=redis.url)).logs.ids()))


@click.command()
@click.option("--release", "revision", default="7deb879", show_default=True, help="The commit to start from")
@click.option("--seconds", default=8.0, show_default=True, help="Of play after each step, at least")
@click.option("--seed", default=1, show_default=True, help="Of the games")
def main(revision, seconds, seed):
    started = time.monotonic()
    with (
        tempfile.TemporaryDirectory() as folder,
        versions(revision) as codes,
        private_redis(Path(folder)) as redis,
        Postgres() as postgres,
        Deployment(redis.url) as deployment,
    ):
        release = codes[f"Treering {revision}"]
        backup, database_url = Path(folder) / "games.jsonl.gz", postgres.new_database()
        for name in (*WEBS, *WORKERS):
            deployment.start(name, release)

        with Load([deployment.running[name].url for name in WEBS], seed) as load:
            old_games = load.remember_old_games()
            for step in upgrade(deployment, release, redis.url, backup, database_url):
                at = time.monotonic() - started
                click.echo(f"{at:4.0f} s  {step}, and then {load.play_for(seconds)} confirmed moves")
            load.finish()
            service = Service(Settings(redis_url=redis.url, database_url=database_url))
            # This waits for the archiver, so all that follows is read from the archive.
            faults = Counter(store_faults(service, len(load.games())))
            faults.update(load.faults(ADMIN_KEY))
            counts = load.counts()

        faults.update(deployment.faults())
        for code in (release, WORKING_TREE):
            missing = games_missing_from(backup, code, old_games)
            faults[f"old games missing when {code.commit} restores the backup"] = missing

    click.echo(f"From {release.commit} to the working tree, in {time.monotonic() - started:.0f} s")
    for name, number in counts.items():
        click.echo(f"{number} {name}{'' if number else '  MISSED'}")
    for fault, number in faults.items():
        click.echo(f"{number} {fault}{'  MISSED' if number else ''}")
    sys.exit(any(faults.values()) or not all(counts.values()))


if __name__ == "__main__":
    main()
