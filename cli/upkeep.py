"""`treering backup`, `restore` and `rebuild`. They work beside a running server, or without one."""

import gzip
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

import click
from tqdm import tqdm

from cli import flags
from cli.launcher.data_folder import DataFolder
from cli.launcher.given_redis import facts_about, without_secrets
from cli.launcher.private_redis import redis_url_of
from service.root import Service
from service.settings import Settings
from service.storage.errors import StorageError
from service.upkeep import backup_file
from service.upkeep.backup import lines, records
from service.upkeep.backup_file import BadBackup, Saved, SavedBot, SavedGame, SavedResult, SavedSubscription
from service.upkeep.rebuild import rebuild_game, rebuild_ratings
from service.upkeep.restore import is_stored, restore_record

T = TypeVar("T")

_NOUNS = {SavedGame: "game", SavedBot: "bot", SavedResult: "result", SavedSubscription: "feed subscription"}

_redis_url_option = flags.launcher_option("redis_url", help="The Redis to use in place of the private one")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists")
@flags.data_dir_option
@_redis_url_option
def backup(file: Path, overwrite: bool, data_dir: Path, redis_url: str | None) -> None:
    """Save every game, bot and result to FILE.

    A name that ends in .gz is compressed. The file holds seeds and webhook secrets, so only you can read it.
    """
    if file.exists() and not overwrite:
        raise click.ClickException(f"{file} exists. Choose another name, or add --overwrite.")
    counts: Counter[str] = Counter()
    with _service(data_dir, redis_url, must_exist=True) as service:
        games = _progress(service.logs.ids(), "Saving", "games")
        _write(file, lines(_counted(service.inject(records)(games), counts)))
    click.echo(f"Saved {_summary(counts)} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace games and bots that are in the store already")
@click.option("--skip-existing", is_flag=True, help="Leave them as they are")
@flags.data_dir_option
@_redis_url_option
def restore(file: Path, overwrite: bool, skip_existing: bool, data_dir: Path, redis_url: str | None) -> None:
    """Load a backup. Its games carry on, with the old tokens.

    The whole file is checked first, and nothing is changed if it is damaged or would overwrite something.
    """
    if overwrite and skip_existing:
        raise click.UsageError("Give --overwrite or --skip-existing, not both.")
    counts: Counter[str] = Counter()
    with _service(data_dir, redis_url, must_exist=False) as service:
        in_file, taken = _check(service, file)
        if taken and not (overwrite or skip_existing):
            raise click.ClickException(
                f"The store already has {_summary(taken)} of this backup, so nothing was restored. "
                "Add --skip-existing to keep them, or --overwrite to put them back as they were."
            )
        service.feed_store.reset()
        games, stored, put = [], service.inject(is_stored), service.inject(restore_record)
        for record in _progress(backup_file.read(file), "Restoring", "records", in_file.total()):
            games += [record.id] if isinstance(record, SavedGame) else []
            if not (skip_existing and stored(record)):
                put(record)
                counts[_NOUNS[type(record)]] += 1
        _rebuild(service, games)
    fate = f" {'Replaced' if overwrite else 'Skipped'} {_summary(taken)} that the store had." if taken else ""
    click.echo(f"Restored {_summary(counts)}.{fate}")


@click.command()
@flags.data_dir_option
@_redis_url_option
def rebuild(data_dir: Path, redis_url: str | None) -> None:
    """Rebuild snapshots, the lobby, ratings and the outbox from the logs."""
    with _service(data_dir, redis_url, must_exist=True) as service:
        service.lobby_store.clear()
        games = service.logs.ids()
        _rebuild(service, games)
    click.echo(f"Rebuilt {_summary(Counter(game=len(games)))}, the lobby and the ratings.")


def _rebuild(service: Service, games: list[str]) -> None:
    # Deadlines that passed while these games were out of service are then not held against their seats.
    service.heartbeat.record_outage()
    rebuilt = service.inject(rebuild_game)
    broken = [game for game in _progress(games, "Rebuilding", "games") if not rebuilt(game)]
    service.inject(rebuild_ratings)()
    service.bot_store.reindex()
    service.feed_subscriptions.restore_jobs()
    for game in broken:
        click.echo(f"Warning: game {game} is kept, but its log cannot be loaded.", err=True)


def _check(service: Service, file: Path) -> tuple[Counter[str], Counter[str]]:
    """What the file holds, and how much of that the store has too."""
    in_file: Counter[str] = Counter()
    try:
        checked = _progress(_counted(backup_file.read(file), in_file), "Checking", "records")
        taken = Counter(_NOUNS[type(record)] for record in filter(service.inject(is_stored), checked))
    except (BadBackup, OSError) as error:
        raise click.ClickException(f"Nothing was restored from {file}: {error}") from None
    return in_file, taken


@contextmanager
def _service(data_dir: Path, redis_url: str | None, *, must_exist: bool) -> Iterator[Service]:
    with ExitStack() as stack:
        if redis_url:
            facts_about(redis_url)
        elif must_exist and not DataFolder(data_dir).append_only_files.exists():
            raise click.ClickException(
                f"{data_dir} holds no games. Give the server's --data-dir or --redis-url."
            )
        url = redis_url or stack.enter_context(redis_url_of(data_dir))
        try:
            yield Service(Settings(redis_url=url))
        except StorageError as error:
            raise click.ClickException(f"The Redis at {without_secrets(url)} failed: {error}") from None


def _write(file: Path, content: Iterable[bytes]) -> None:
    """Write beside `file` and then rename, so that a backup that fails leaves the one before it whole."""
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=f".{file.name}.") as folder:
            draft = Path(folder) / file.name
            draft.touch(mode=0o600)
            with gzip.open(draft, "wb", compresslevel=3) if file.suffix == ".gz" else draft.open("wb") as out:
                out.writelines(content)
            with draft.open("rb") as written:
                os.fsync(written)
            draft.replace(file)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None


def _progress(items: Iterable[T], doing: str, unit: str, total: int | None = None) -> Iterable[T]:
    return tqdm(items, doing, total, unit=f" {unit}", delay=1, mininterval=1, leave=False)


def _counted(saved: Iterable[Saved], counts: Counter[str]) -> Iterator[Saved]:
    for record in saved:
        counts[_NOUNS[type(record)]] += 1
        yield record


def _summary(counts: Counter[str]) -> str:
    parts = [f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items()]
    return ", ".join(parts) or "nothing"
