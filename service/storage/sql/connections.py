"""Connections to one database, with its tables created or upgraded before their first use."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, NullPool, create_engine, inspect, select
from sqlalchemy.exc import SQLAlchemyError

from service.storage.errors import DatabaseError, WrongDatabase
from service.storage.sql import tables
from service.storage.sql.dialects import dialect_of
from service.storage.sql.session import Session

T = TypeVar("T")

_STATE = select(tables.state, select(tables.schema).scalar_subquery())
_EMPTY = (
    "This database is empty or missing, and this Redis's games are in another. Point it at that one, "
    "or run `treering rebuild --adopt-database` to use this one from now on."
)


class Connections:
    def __init__(self, url: str) -> None:
        self._dialect = dialect_of(url)
        # SQLAlchemy's pool has locks, which gevent makes unfit for real threads. A deque needs none.
        self._idle: deque[Connection] = deque()
        self._engine = create_engine(
            self._dialect.driver,
            creator=self._dialect.connect,
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
        )

    def read(self, query: Callable[[Session], T], seconds: float, *, create: bool) -> T:
        """Run a query. With `create`, an empty database is given its tables."""
        with self._session(create) as session:
            self._dialect.limit_read(session.connection, seconds)
            return query(session)

    @contextmanager
    def transaction(self, *, create: bool) -> Iterator[Session]:
        with self._session(create) as session:
            self._dialect.begin_write(session.connection)
            yield _session_on(session.connection)
            session.connection.exec_driver_sql("COMMIT")
            self._require_same_file(session.connection)

    @contextmanager
    def _session(self, create: bool) -> Iterator[Session]:
        """Lend a connection. After any error it is closed, which rolls back what it had begun."""
        connection = None
        try:
            session = self._idle_session()
            connection = session.connection if session else self._connect(create)
            yield session or self._first_session(connection, create)
            self._idle.append(connection)
            connection = None
        except (SQLAlchemyError, sqlite3.Error, OSError) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            raise DatabaseError(f"The database failed: {cause}") from None
        finally:
            if connection:
                _discard(connection)

    def _connect(self, create: bool) -> Connection:
        # Opening a missing file would make an empty one, and delete the write-ahead log of the real one.
        if not create and self._dialect.file() is None:
            raise WrongDatabase(_EMPTY)
        connection = self._engine.connect()
        connection.info["file"] = self._dialect.file()
        return connection

    def _require_same_file(self, connection: Connection) -> None:
        """SQLite would go on writing to a file that has been moved, replaced or deleted."""
        if connection.info["file"] != self._dialect.file():
            raise WrongDatabase("The database's file has been moved, replaced or deleted.")

    def _idle_session(self) -> Session | None:
        """Return a session on a connection that still works. The server may have restarted since."""
        try:
            connection = self._idle.pop()
        except IndexError:
            return None
        try:
            self._require_same_file(connection)
            return _session_on(connection)
        except (SQLAlchemyError, WrongDatabase):
            _discard(connection)
            return None

    def _first_session(self, connection: Connection, create: bool) -> Session:
        has_tables = inspect(connection).has_table(tables.schema.name)
        if not has_tables and not create:
            raise WrongDatabase(_EMPTY)
        if not has_tables or _is_older(connection.scalar(select(tables.schema))):
            self._migrate(connection)
        return _session_on(connection)

    def _migrate(self, connection: Connection) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option(
            "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
        )
        self._dialect.begin_write(connection)
        command.upgrade(config, "head")
        connection.exec_driver_sql("COMMIT")


def _session_on(connection: Connection) -> Session:
    state = connection.execute(_STATE).first()
    if state is None:
        raise WrongDatabase("This database has lost its row in treering_state. Restore it from a backup.")
    database_id, position, revision = state
    if revision != tables.REVISION:
        raise WrongDatabase(f"This database has schema {revision}, from a newer Treering. Upgrade this one.")
    return Session(connection, database_id, position)


def _is_older(revision: str | None) -> bool:
    return revision is not None and revision.isdigit() and int(revision) < int(tables.REVISION)


def _discard(connection: Connection) -> None:
    with suppress(SQLAlchemyError):
        connection.invalidate()
        connection.close()
