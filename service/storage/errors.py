"""The errors that a store raises, whichever library is behind it."""


class StorageError(Exception):
    """A store could not be reached, or refused an operation. A write may or may not have happened."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause))
        self.reason = type(cause).__name__
        """A word for the log. The message may quote an address or a command."""


class StorageFull(StorageError):
    """The store has no room for a write. Reads still work."""


class DatabaseError(StorageError):
    """The SQL database could not be used. Play goes on without it."""

    def __init__(self, reason: str) -> None:
        super().__init__(RuntimeError(reason))
        self.reason = reason


class WrongDatabase(DatabaseError):
    """It is not the database that Redis knows, or it is from a newer release. Waiting will not help."""
