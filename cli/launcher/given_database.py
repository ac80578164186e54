"""Looks over the SQL database as a role starts. Play does not need it, so a fault is only a warning."""

from pathlib import Path

import click

from service.settings import Settings

_SQLITE = "sqlite:///"


def absolute_url(url: str) -> str:
    """Return the URL with an SQLite file's full path, since the children run in another folder."""
    return (
        f"{_SQLITE}{Path(url.removeprefix(_SQLITE)).expanduser().absolute()}"
        if url.startswith(_SQLITE)
        else url
    )


def warn_about_database(settings: Settings) -> None:
    """Create or upgrade the tables, and say so if the database is unreachable or the wrong one."""
    # A server with a private Redis starts sooner without these imports.
    from service.storage.database import Database
    from service.storage.errors import DatabaseError, StorageError
    from service.storage.redis.binding import BindingStore
    from service.storage.redis.connection import connect

    with connect(settings.redis_url) as redis:
        bindings = BindingStore(redis)
        try:
            if settings.database_url or not bindings.get().local_url:
                Database(settings.database_url, bindings).check()
        except DatabaseError as error:
            click.echo(f"Warning: {error.reason.rstrip('.')}. Meanwhile, the archive answers 503.", err=True)
        except StorageError:  # Redis has had its own warning.
            return
