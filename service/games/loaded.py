"""A game as one request or job has read it."""

from service.games.access import Caller, Permissions
from service.games.projections import Projection
from service.storage.log_records import GameRecord
from treering.games.chance import Chance
from treering.table import commands


class LoadedGame:
    """A game at one version, with what its caller may do in it."""

    __slots__ = ("caller", "from_cache", "id", "metadata", "permissions", "projection", "record", "table")

    def __init__(
        self,
        caller: Caller,
        record: GameRecord,
        projection: Projection,
        permissions: Permissions,
        from_cache: bool = False,
    ) -> None:
        self.caller, self.record, self.projection, self.permissions = caller, record, projection, permissions
        self.id, self.metadata, self.table = record.metadata.id, record.metadata, projection.table
        self.from_cache = from_cache
        """True if Redis was not read, so this may be stale. An append would notice; a refusal would not."""

    def chance(self) -> Chance:
        """Return the source of chance for the next command."""
        return commands.next_chance(self.table, self.record.seed)
