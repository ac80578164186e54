"""The options that a game is created with."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from treering.games.mariposas.pack.checks import find_faults
from treering.games.mariposas.pack.format import PACKS, Pack
from treering.games.packs import PackId
from treering.games.records import Value


class Options(Value, frozen=True):
    """The contents that Mariposas is played with."""

    pack: Annotated[PackId | Pack, Meta(description="A built-in pack's id, or a whole pack")] = "monarch-1"


def resolve_options(options: Options, seats: int) -> Options:
    PACKS.check(options.pack, partial(find_faults, seats=seats))
    return options
