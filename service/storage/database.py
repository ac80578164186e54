"""The SQL database behind the archive and the index, and the check that it is the one that Redis knows.

SQLAlchemy is slow to import and most processes never need it, so `sql/` is loaded on first use.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast

from gevent import Timeout, monkey
from gevent.threadpool import ThreadPool

from service.storage.errors import DatabaseError, WrongDatabase
from service.storage.redis.binding import Binding, BindingStore
from service.tokens import new_id

if TYPE_CHECKING:
    from service.storage.sql.connections import Connections
    from service.storage.sql.session import Session

T = TypeVar("T")

READ_SECONDS = 2.0
"""How long a read may take before its request gets a 503."""
RECHECK_SECONDS = 2.0
"""How long a process without the URL may take to notice that Redis has been bound to a database."""

_THREADS = 8
_FIRST_READ_SECONDS = 15.0
"""The first read also loads the libraries."""
_FAIL_FAST_SECONDS = 1.0
_ADOPT = "Point it at the right one, or run `treering rebuild --adopt-database` to use this one from now on"


class Database:
    def __init__(self, url: str, bindings: BindingStore) -> None:
        self._url = url
        self._bindings = bindings
        self._connections: dict[str, Connections] = {}
        self._threads: ThreadPool | None = None
        self._timed_out_at = self._checked_at = -RECHECK_SECONDS
        self._in_use = bool(url)

    def in_use(self) -> bool:
        """Whether this deployment has a database, even if this process has not been told where."""
        if not self._in_use and time.monotonic() - self._checked_at >= RECHECK_SECONDS:
            binding = self._bindings.get()
            self._in_use, self._checked_at = bool(binding.id or binding.local_url), time.monotonic()
        return self._in_use

    def may_hold_games(self) -> bool:
        """Like `in_use`, but never out of date: ask this before saying that a game does not exist."""
        if not self._in_use:
            self._checked_at = -RECHECK_SECONDS
        return self.in_use()

    def is_bound(self) -> bool:
        """Whether Redis names the database, which it does from the first write."""
        return bool(self._bindings.get().id)

    def read(self, query: Callable[["Session"], T]) -> T:
        """Run a query. Under gevent it runs in a thread, so it must not use Redis."""
        binding = self._bindings.get()  # Read first: the database is never behind what this says.

        def run() -> T:
            return self._connections_for(binding).read(
                lambda session: query(self._checked(session, binding)), READ_SECONDS, create=not binding.id
            )

        try:
            return self._in_thread(run) if monkey.is_module_patched("socket") else run()
        except WrongDatabase:
            if self._bindings.get().id == binding.id:
                raise
        return self.read(query)  # Redis has been bound meanwhile.

    @contextmanager
    def write(self) -> Iterator["Session"]:
        """Open a transaction. Only one is open at a time, over all processes. It is not for web processes."""
        binding = self._bindings.get()
        with self._connections_for(binding).transaction(create=not binding.id) as session:
            binding = self._bindings.get()  # Others may have committed while this waited for its turn.
            self._checked(session, binding)
            if not binding.id:
                self._record(session.id, 0)
            yield session
            session.advance()
        self._record(session.id, session.position)

    def adopt(self) -> None:
        """Bind Redis to this database, whichever it knew before.

        Unless it was the right one already, it gets a new id. Its history parts here from that of any other
        copy, so neither such a copy nor an export's cursor from one may pass for it.
        """
        binding = self._bindings.get()
        with self._connections_for(binding).transaction(create=True) as session:
            if session.id == binding.id and session.position >= binding.position:
                return
            session.change_id(new_id())
        self._bindings.replace(session.id, session.position)

    def check(self) -> None:
        """Create or upgrade the tables if need be. Raises `DatabaseError` if the database is unusable."""
        if self.may_hold_games():
            self.read(lambda _: None)

    def _record(self, database_id: str, position: int) -> None:
        if not self._bindings.advance(database_id, position):
            raise WrongDatabase(f"This Redis has just been bound to another database. {_ADOPT}.")

    def _checked(self, session: "Session", binding: Binding) -> "Session":
        if not binding.id:
            if self._url_for(binding) != binding.local_url and session.holds_games():
                raise WrongDatabase(f"This database holds the games of another Redis. {_ADOPT}.")
        elif session.id != binding.id:
            raise WrongDatabase(f"This database is not the one that holds this Redis's games. {_ADOPT}.")
        elif session.position < binding.position:
            raise WrongDatabase(f"This database is an older copy, which lacks some games. {_ADOPT}.")
        return session

    def _url_for(self, binding: Binding) -> str:
        if url := self._url or binding.local_url:
            return url
        raise WrongDatabase("Games are archived in a database, but TREERING_DATABASE_URL is not set here.")

    def _connections_for(self, binding: Binding) -> "Connections":
        from service.storage.sql.connections import Connections

        url = self._url_for(binding)
        return self._connections.get(url) or self._connections.setdefault(url, Connections(url))

    def _in_thread(self, run: Callable[[], T]) -> T:
        """Run a read where it cannot block other requests, and give up on it if it takes too long."""
        if time.monotonic() - self._timed_out_at < _FAIL_FAST_SECONDS and self._all_threads_busy():
            raise DatabaseError("The database does not answer.")
        if self._threads is None:
            self._threads = ThreadPool(_THREADS)
        seconds = READ_SECONDS + 0.5 if self._connections else _FIRST_READ_SECONDS
        try:
            with Timeout(seconds, TimeoutError):
                outcome: Any = self._threads.spawn(_catching, run).get()
        except TimeoutError:
            self._timed_out_at = time.monotonic()
            raise DatabaseError("The database does not answer.") from None
        if isinstance(outcome, DatabaseError):
            raise outcome
        return cast(T, outcome)

    def _all_threads_busy(self) -> bool:
        return self._threads is not None and len(self._threads) >= _THREADS


def _catching(run: Callable[[], T]) -> T | DatabaseError:
    """gevent would print the traceback of any error that a thread raises."""
    try:
        return run()
    except DatabaseError as error:
        return error
