"""What differs between SQLite and PostgreSQL: connecting, locking and limiting a query's time."""

import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

_LOCK_SECONDS = 5


class SQLite:
    driver = "sqlite://"

    def __init__(self, url: str) -> None:
        self._path = Path(url.removeprefix("sqlite:///"))

    def file(self) -> tuple[int, ...] | None:
        """Return what tells the file at the path from any other, or None if there is none."""
        try:
            found = self._path.stat()
        except FileNotFoundError:
            return None
        return found.st_dev, found.st_ino

    def connect(self) -> Any:
        if not self._path.exists():
            self._path.touch(mode=0o600)  # It holds seeds and secret hands.
        connection = sqlite3.connect(self._path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False)
        _use_write_ahead_log(connection)
        connection.execute("PRAGMA synchronous = FULL")
        return connection

    def limit_read(self, connection: Connection, seconds: float) -> None:
        deadline, driver = time.monotonic() + seconds, connection.connection
        driver.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)

    def begin_write(self, connection: Connection) -> None:
        connection.connection.set_progress_handler(None, 0)
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """When two processes do this to a new file at once, SQLite refuses one without its usual wait."""
    give_up = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                connection.close()
                raise
        time.sleep(0.01)


class PostgreSQL:
    driver = "postgresql+psycopg://"

    _LOCK = 0x7472656572696E67
    """The advisory lock that writers share: "treering" in ASCII."""

    def __init__(self, url: str) -> None:
        self._url = url.replace("postgresql+psycopg://", "postgresql://", 1)

    def file(self) -> tuple[int, ...] | None:
        """A server looks after its own files."""
        return ()

    def connect(self) -> Any:
        import psycopg

        limits: Any = {"connect_timeout": 2, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
        connection = psycopg.connect(self._url, autocommit=True, application_name="treering", **limits)
        # A game leaves Redis on the strength of a commit, and a writer that has stalled must lose its lock.
        connection.execute(
            "SELECT set_config('synchronous_commit', 'on', false) "
            "WHERE current_setting('synchronous_commit') = 'off'; "
            "SET statement_timeout = '2s'; SET idle_in_transaction_session_timeout = '60s'"
        )
        return connection

    def limit_read(self, connection: Connection, seconds: float) -> None:
        """The connection's `statement_timeout` does this."""

    def begin_write(self, connection: Connection) -> None:
        connection.exec_driver_sql(
            f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '{_LOCK_SECONDS}s'; "
            f"SET LOCAL statement_timeout = '10min'; SELECT pg_advisory_xact_lock({self._LOCK})"
        )


def dialect_of(url: str) -> SQLite | PostgreSQL:
    return SQLite(url) if url.startswith("sqlite:") else PostgreSQL(url)
