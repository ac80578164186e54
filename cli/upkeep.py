"""`treering backup`, `restore` and `rebuild`. They work beside a running server, or without one."""

import gzip
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import filterfalse
from pathlib import Path
from typing import Any, TypeVar

import click
from tqdm import tqdm

from cli import flags
from cli.launcher.data_folder import DataFolder
from cli.launcher.given_database import absolute_url
from cli.launcher.given_redis import facts_about, without_secrets
from cli.launcher.private_redis import redis_url_of
from cli.rules import rules_option
from service.root import Service
from service.settings import BadSetting, Settings, variable
from service.storage.errors import DatabaseError, StorageError
from service.upkeep import backup_file
from service.upkeep.backup import lines, records
from service.upkeep.backup_file import (
    BadBackup,
    Saved,
    SavedBot,
    SavedDamagedGame,
    SavedGame,
    SavedPlayer,
    SavedResult,
    SavedSubscription,
    SavedTournament,
)
from service.upkeep.rebuild import Rebuilder
from service.upkeep.restore import Restorer
from service.upkeep.tournaments import rebuild_tournaments

T = TypeVar("T")

_GAMES = (SavedGame, SavedDamagedGame)
_NOUNS = {
    SavedGame: "game",
    SavedDamagedGame: "game",
    SavedBot: "bot",
    SavedPlayer: "player",
    SavedResult: "result",
    SavedSubscription: "feed subscription",
    SavedTournament: "tournament",
}

_GAMES_CHECKED_AT_ONCE = 500


def _store_options(command: flags.Command) -> flags.Command:
    options = (
        rules_option,
        flags.data_dir_option,
        flags.launcher_option("redis_url", help="The Redis to use in place of the private one"),
        flags.launcher_option("database_url", help="The database to use in place of the data folder's"),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists")
@_store_options
def backup(file: Path, overwrite: bool, **stores: Any) -> None:
    """Save every game, bot, player, tournament and result to FILE.

    A name that ends in .gz is compressed. The file holds seeds and webhook secrets, so only you can read it.
    """
    if file.exists() and not overwrite:
        raise click.ClickException(f"{file} exists. Choose another name, or add --overwrite.")
    counts: Counter[str] = Counter()
    with _service(must_exist=True, **stores) as service:
        saved = _progress(service.inject(records)(_warn), "Saving", "records")
        _write(file, lines(_counted(_naming_damaged(saved), counts)))
    click.echo(f"Saved {_summary(counts)} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace what is in the store already")
@click.option("--skip-existing", is_flag=True, help="Leave that as it is")
@_store_options
def restore(file: Path, overwrite: bool, skip_existing: bool, **stores: Any) -> None:
    """Load a backup. Its games carry on, with the old tokens.

    The whole file is checked first, and nothing is changed if it is damaged or would overwrite something.
    """
    if overwrite and skip_existing:
        raise click.UsageError("Give --overwrite or --skip-existing, not both.")
    counts: Counter[str] = Counter()
    with _service(must_exist=False, **stores) as service:
        restorer, rebuilder = service.inject(Restorer)(), service.inject(Rebuilder)()
        in_file, taken, games = _check(service, restorer, file)
        if taken and not (overwrite or skip_existing):
            raise click.ClickException(
                f"The store already has {_summary(taken)} of this backup, so nothing was restored. "
                "Add --skip-existing to keep them, or --overwrite to put them back as they were."
            )

        def is_skipped(record: Saved) -> bool:
            return skip_existing and (
                games[record.id] if isinstance(record, _GAMES) else restorer.is_stored(record)
            )

        service.feed_store.reset()
        saved = _progress(backup_file.read(file), "Restoring", "records", in_file.total())
        restorer.restore(_counted(filterfalse(is_skipped, saved), counts), games, rebuilder)
        # A restore that was interrupted has left its games without jobs.
        rebuilder.rebuild(game_id for game_id, stored in games.items() if stored and skip_existing)
        _finish(service, rebuilder)
    fate = f" {'Replaced' if overwrite else 'Skipped'} {_summary(taken)} that the store had." if taken else ""
    click.echo(f"Restored {_summary(counts)}.{fate}")


@click.command()
@click.option("--adopt-database", is_flag=True, help="Bind Redis to this database, whichever it knew before")
@_store_options
def rebuild(adopt_database: bool, **stores: Any) -> None:
    """Rebuild snapshots, the lobby, the index, ratings and the outbox from the logs."""
    with _service(must_exist=True, adopt=adopt_database, **stores) as service:
        rebuilder = service.inject(Rebuilder)()
        count = rebuilder.rebuild(_progress(service.logs.all_ids(), "Rebuilding", "games"))
        rebuilder.prune()
        _finish(service, rebuilder)
    click.echo(f"Rebuilt {_summary(Counter(game=count))}, the lobby and the ratings.")


def _finish(service: Service, rebuilder: Rebuilder) -> None:
    rebuilder.finish()
    service.bot_store.reindex()
    service.feed_subscriptions.restore_jobs()
    service.inject(rebuild_tournaments)(_warn)
    for game_id, damage in rebuilder.damaged.items():
        _warn(f"game {game_id} is kept, but its log cannot be loaded: {damage}")


def _check(
    service: Service, restorer: Restorer, file: Path
) -> tuple[Counter[str], Counter[str], dict[str, bool]]:
    """Return what the file holds, how much of that the store has too, and whether it has each game."""
    in_file, taken, game_ids = Counter[str](), Counter[str](), []
    try:
        for record in _progress(_counted(backup_file.read(file), in_file), "Checking", "records"):
            if isinstance(record, _GAMES):
                game_ids.append(record.id)
            elif restorer.is_stored(record):
                taken[_NOUNS[type(record)]] += 1
    except (BadBackup, OSError) as error:
        raise click.ClickException(f"Nothing was restored from {file}: {error}") from None
    stored: set[str] = set()
    for start in range(0, len(game_ids), _GAMES_CHECKED_AT_ONCE):
        stored |= service.logs.existing(game_ids[start : start + _GAMES_CHECKED_AT_ONCE])
    return in_file, Counter(game=len(stored)) + taken, {game_id: game_id in stored for game_id in game_ids}


@contextmanager
def _service(
    data_dir: Path, redis_url: str | None, database_url: str | None, *, must_exist: bool, adopt: bool = False
) -> Iterator[Service]:
    """Open both stores, or stop: a command that saw only Redis would take archived games for missing."""
    folder = DataFolder(data_dir)
    with ExitStack() as stack:
        if redis_url:
            facts_about(redis_url)
        elif must_exist and not folder.append_only_files.exists():
            raise click.ClickException(
                f"{data_dir} holds no games. Give the server's --data-dir or --redis-url."
            )
        url = redis_url or stack.enter_context(redis_url_of(data_dir))
        stores = {variable("redis_url"): url, variable("database_url"): absolute_url(database_url or "")}
        try:
            service = Service(Settings.from_environment(os.environ | stores))
            binding = service.bindings.get()
            if not (redis_url or database_url) and (adopt or binding.local_url or not binding.id):
                service.bindings.set_local_url(folder.database_url)  # The folder may have been moved.
            if adopt:
                service.database.adopt()
            service.database.check()
            yield service
        except BadSetting as error:
            raise click.UsageError(str(error)) from None
        except DatabaseError as error:
            raise click.ClickException(error.reason) from None
        except StorageError as error:
            raise click.ClickException(f"The Redis at {without_secrets(url)} failed: {error}") from None


def _naming_damaged(saved: Iterable[Saved]) -> Iterator[Saved]:
    for record in saved:
        if isinstance(record, SavedDamagedGame):
            _warn(f"game {record.id} is damaged, and is saved as it is: {record.damage}")
        yield record


def _warn(warning: str) -> None:
    click.echo(f"Warning: {warning}.", err=True)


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
