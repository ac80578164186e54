"""Documents as JSON. A move's answer and the same viewer's streams share one rendering."""

from collections import OrderedDict

import msgspec

from service.games.loaded import LoadedGame
from service.http.large_answers import encoded_document
from treering.games.viewer import Viewer
from treering.games.voice import Language
from treering.table.document import document

_MOST_BYTES, _MOST_RENDERINGS = 32 << 20, 128


class _Recent(OrderedDict[object, msgspec.Raw]):
    """The latest renderings, within both limits. One that is over the limit by itself is kept alone."""

    _bytes = 0

    def add(self, key: object, json: msgspec.Raw) -> msgspec.Raw:
        self._bytes += len(json) - len(self.get(key, b""))
        self[key] = json
        while len(self) > _MOST_RENDERINGS or (self._bytes > _MOST_BYTES and len(self) > 1):
            self._bytes -= len(self.popitem(last=False)[1])
        return json


_recent = _Recent()


def rendered(game: LoadedGame, viewer: Viewer, language: Language | None) -> msgspec.Raw:
    """Return the game's document. The time tells apart two logs that a failover has given one version."""
    metadata, table = game.metadata, game.table
    key = (metadata, table.version, table.time, viewer, language)
    return _recent.get(key) or _recent.add(key, encoded_document(document(metadata, table, viewer, language)))
