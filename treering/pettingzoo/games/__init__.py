"""The encoding of each built-in game."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from treering.games.protocol import AnyRules
from treering.games.refusals import Fault, InvalidRequest
from treering.offline.starting import setup_for
from treering.pettingzoo.encodings import AnyEncoding
from treering.pettingzoo.games.daybreak import DaybreakEncoding
from treering.pettingzoo.games.mariposas import MariposasEncoding
from treering.pettingzoo.games.photosynthesis import PhotosynthesisEncoding
from treering.pettingzoo.games.solstice import SolsticeEncoding
from treering.table.events import GameCreated
from treering.table.table import Table

ENCODINGS: dict[str, type[AnyEncoding]] = {
    "photosynthesis": PhotosynthesisEncoding,
    "solstice": SolsticeEncoding,
    "mariposas": MariposasEncoding,
    "daybreak": DaybreakEncoding,
}


def encoding(
    kind: str, seats: int = 2, options: Mapping[str, Any] | None = None, *, version: int | None = None
) -> AnyEncoding:
    """The encoding that `env` uses when it is given the same arguments."""
    return encoding_of(setup_for(kind, seats, options), version)


def encoding_of(setup: GameCreated, version: int | None = None) -> AnyEncoding:
    if setup.kind not in ENCODINGS:
        detail = f"{setup.kind} has no encoding; those that have one are {', '.join(ENCODINGS)}"
        raise InvalidRequest(Fault("/kind", detail))
    if version not in (None, current := ENCODINGS[setup.kind].version):
        detail = f"this release has version {current} of the encoding of {setup.kind}, not {version!r}"
        raise InvalidRequest(Fault("/version", detail))
    return _shared(Table.blank(setup).rules)


@lru_cache(maxsize=16)
def _shared(rules: AnyRules) -> AnyEncoding:
    return ENCODINGS[rules.kind](rules)
