"""One use of the database: a read, or a transaction."""

from sqlalchemy import Connection, update

from service.storage.sql import tables
from service.storage.sql.archive import ArchiveTables
from service.storage.sql.index import IndexTables


class Session:
    def __init__(self, connection: Connection, database_id: str, position: int) -> None:
        self.connection = connection
        self.id = database_id
        self.position = position
        """A number that every commit raises, so that an older copy of the database can be told."""
        self.archive = ArchiveTables(connection)
        self.index = IndexTables(connection, self._next_position)

    def advance(self) -> None:
        """Store a new position. Call it last in a transaction."""
        self.connection.execute(update(tables.state).values(position=self._next_position()))

    def change_id(self, database_id: str) -> None:
        self.connection.execute(update(tables.state).values(id=database_id))
        self.id = database_id

    def holds_games(self) -> bool:
        return bool(self.index.ids(after="", limit=1) or self.archive.ids(after="", limit=1))

    def _next_position(self) -> int:
        self.position += 1
        return self.position
