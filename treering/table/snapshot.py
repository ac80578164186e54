"""A table as bytes, so that a long log need not be folded from its start. Snapshots are disposable."""

import hashlib
from functools import cache

import msgspec
from msgspec.structs import asdict, fields, replace

from treering.games.plugins import source_digest
from treering.games.protocol import AnyRules
from treering.table.table import Table
from treering.version import __version__

# Both come from the log's first event, which may hold a whole content pack.
_LEFT_OUT = ("setup", "rules")
_Snapshot = msgspec.defstruct(
    "_Snapshot", [(f.name, f.type) for f in fields(Table) if f.name not in _LEFT_OUT]
)


def encode(table: Table) -> bytes:
    kept = {name: value for name, value in asdict(table).items() if name not in _LEFT_OUT}
    return _layout(type(table.rules)) + msgspec.json.encode(kept)


def decode(snapshot: bytes, like: Table) -> Table | None:
    """Read a snapshot of the same game as `like`. None if it is damaged, or another release wrote it."""
    layout = _layout(type(like.rules))
    if not snapshot.startswith(layout):
        return None
    state_type = like.rules.state_type
    try:
        table = replace(like, **asdict(msgspec.json.decode(snapshot[len(layout) :], type=_Snapshot)))
        table.state = msgspec.convert(table.state, state_type, str_keys=True)
        table.undoable = tuple(
            replace(move, before=msgspec.convert(move.before, state_type, str_keys=True))
            for move in table.undoable
        )
    except msgspec.DecodeError:
        return None
    return table


@cache
def _layout(rules: type[AnyRules]) -> bytes:
    """A prefix that changes with the release, the shape of the state and a plugin's code."""
    shapes = [msgspec.json.schema(shape) for shape in (_Snapshot, rules.state_type)]
    layout = msgspec.json.encode([__version__, shapes]) + source_digest(rules).encode()
    return hashlib.sha256(layout).hexdigest()[:12].encode()
